"""`matchups`: which side beats which?"""
