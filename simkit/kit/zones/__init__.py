"""Decks, hands, discards, rows and bags, with a record of what each seat knows of them.

zone.py        what a zone holds, and how it is declared
verbs.py       the ways to move and show cards
counts.py      picks from a zone's counts, and pours them, a block at a time
knowledge.py   what each verb teaches a seat, and makes it unsure of
redeal.py      deals again all that a seat does not know
directory.py   finds a state's zones, and readies them for a new game
"""
