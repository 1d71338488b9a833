"""`learned`: a small network that learns any game by playing it. docs/learning.md explains the method.

What it is:     network.py holds the weights by name, and saving.py turns them into JSON and back.
What it sees:   readings.py lists what a seat may read of a state, senses.py gathers that for a table, and
                survey.py gives the network rows for the values that occur.
How it plays:   wiring.py lays a network out in the records of records.py. Then looking.py and thinking.py
                make each decision, with the arithmetic of vectors.py. policy.py seats it at a table,
                foresight.py spares it blunders, and shipped.py finds the networks that come with a game.
How it learns:  practice.py plays games, rewards.py says what they were worth, and gradients.py turns that
                into changes of the weights. stage.py repeats those three, and learner.py goes from one
                stage to the next, with all that it must remember in progress.py.
"""
