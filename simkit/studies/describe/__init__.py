"""`describe`: which settings, policies, metrics and assumptions does a game have?"""
