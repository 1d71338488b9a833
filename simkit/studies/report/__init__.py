"""`report`: what is off, and how sure are we?"""
