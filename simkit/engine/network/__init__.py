"""The small network that `learned` plays with. docs/learning.md explains the method.

What it is:     weights.py holds its rows by name, saving.py turns them into JSON and back, and history.py
                tells which rules it learned. migration.py follows a game's inputs when they move.
What it reads:  state_features.py lists what a seat may read of a state, and features.py gathers that, and
                the names of the moves, for a table.
What it knows of things: facts.py has what the sheets say of each, traits.py what the state says, and
                things.py which things each move names. thing_layout.py gives those their rows, in the
                records of thing_records.py. At a decision, measuring.py works out the traits that may have
                changed, and describing.py adds up their rows.
How it decides: layout.py lays a network out in the records of records.py. encoding.py keeps the first layer
                up to date, and forward.py is the forward pass.
"""
