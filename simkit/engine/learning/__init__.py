"""`learned`: a small network that learns any game by playing it. docs/learning.md explains the method.

What it is:     network.py holds the weights by name, and saving.py is their file.
What it sees:   readings.py lists what a seat may read of a state, and survey.py notes the values that occur.
How it plays:   wiring.py lays a network out in the records of records.py. Then looking.py and thinking.py
                make each decision, with the arithmetic of vectors.py. policy.py seats it at a table.
How it learns:  practice.py plays games, rewards.py says what they were worth, gradients.py turns that into
                changes of the weights, and learner.py sets the course.
"""
