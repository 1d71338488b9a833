"""Trains a network by self-play, with an actor-critic method. docs/learning.md explains it.

lineups.py seats a table, self_play.py plays a batch of games there, rewards.py says what they were worth, and
gradients.py turns that into a change of the weights. iteration.py repeats those four. learner.py goes from
one iteration to the next, with all that it must remember in progress.py. In between, growth.py adds rows for
what the network has newly met, duels.py shows whether it still improves, and engines.py tries whole plans.
"""
