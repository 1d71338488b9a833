"""`sweep`: how do the figures change over a grid of rules?"""
