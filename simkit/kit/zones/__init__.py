"""Decks, hands, discards, rows and bags, with a record of what each seat knows of them.

zone.py        what a zone holds, and how it is declared
verbs.py       the ways to move and show cards
counts.py      picks from a zone's counts, and pours them, a block at a time
moving.py      the steps that the verbs are made of
knowledge.py   which cards a seat is sure of, for policies
pools.py       where each card that it cannot see may be, for a redeal
witnessing.py  what seeing a card does to both
redeal.py      deals again all that a seat does not know
directory.py   finds a state's zones, and readies them for a new game
"""
