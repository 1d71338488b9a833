"""The policy `learned`.

policy.py seats a network at a table, lookahead.py spares it blunders, and shipped.py finds the networks that
come with a game.
"""
