"""A game played a move at a time from Python, and what each seat may be told of it.

position.py is the public class, and dealer.py holds the compiled code that its copies share. views.py gives
what a seat sees, telling.py the words for moves and events, and discretion.py those that a seat may read.
python_policy.py and zoo.py offer positions to Python objects and to PettingZoo.
"""
