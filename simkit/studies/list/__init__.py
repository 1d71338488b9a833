"""`list`: which games are there?"""
