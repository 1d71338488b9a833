"""Trains a network by self-play, with an actor-critic method. docs/learning.md explains it.

self_play.py plays a batch of games, rewards.py says what they were worth, and gradients.py turns that into a
change of the weights. iteration.py repeats those three. learner.py goes from one iteration to the next, with
all that it must remember in progress.py, and growth.py adds rows for what the network has newly met.
"""
