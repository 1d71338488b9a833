"""`turns`: how do the score and the metrics develop as a game goes on?"""
