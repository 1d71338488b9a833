"""`cards`: which cards are too strong, too weak or never used?"""
