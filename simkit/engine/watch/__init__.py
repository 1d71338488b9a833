"""Figures that only some studies need, worked out in NumPy from each game's row and trace.

Each watch gives moments: sums over blocks of the products of a few whole numbers. They merge exactly,
like the rest of a tally, and stats/moments.py turns them into estimates.
"""

VERSION = 3  # raise it when any moment changes its meaning, so that no checkpoint of the old one is used
