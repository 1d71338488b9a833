"""`run`: who wins, by seat and by policy, and how long does it take?"""
