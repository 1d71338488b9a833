"""`tournament`: is one strategy dominant, and is the game just luck?"""
