"""`tune`: what is the smallest change that meets my goals?"""
