"""Turns what an author wrote into the game that the engine plays.

assembly.py adds the private fields and functions that zones, sealed choices and secret roles need, and
game_faults.py checks the declaration. The rest turn rules that are written top to bottom into `setup`,
`legal` and `apply`.

A search copies a position millions of times, so where the rules have got to must be part of the state.
Each function that asks a question, or calls one that does, is a *routine*.

    source.py     finds a function's syntax tree, and what its names refer to
    blocks.py     cuts it into blocks, at each question and at each call of another routine
    liveness.py   says which locals are still needed after each of those
    values.py     says what each local holds, since the state must have a field for it
    routines.py   gathers the routines, and lays out their frames in the state
    options.py    writes the code that lists a question's options
    ordering.py   sorts the blocks, so that the code runs forwards wherever it can
    writing.py    writes a function for each routine, which goes on from where it last stopped
    machine.py    joins those into the three functions that the engine calls

The generated code keeps the author's statements with their line numbers, so errors point at them.
"""
