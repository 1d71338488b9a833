"""`compare`: what does a change do?"""
