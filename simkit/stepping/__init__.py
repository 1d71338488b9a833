"""A game played a move at a time from Python, and what each seat may be told of it.

position.py is the public class, and stepper.py holds the compiled code that its copies share. views.py gives
what a seat sees, and telling.py the words for moves and events. playthrough.py is a game with people in it,
made of moments.py. visibility.py says what each seat reads in its log, and leaks.py checks that on
lookalikes.py.
python_policy.py offers positions to Python objects, and zoo.py, with observations.py, to PettingZoo.
example.py is a game that a test arranges by hand, with named_cards.py and scripted_chance.py.
"""
