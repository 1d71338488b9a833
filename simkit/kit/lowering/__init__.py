"""Turns what an author wrote into the game that the engine plays.

assembly.py adds the private fields and functions that zones, sealed choices and secret roles need, and
game_faults.py checks the declaration. The rest make Python functions of the code that kit/translation/
writes.

    entries.py    says what the engine passes to each of the author's functions, and has them translated
    finishing.py  finishes the functions that ask nothing
    jumps.py      rewrites labels as `if`, `break` and `continue`
    emitting.py   compiles statements, with the author's line numbers

A search copies a position millions of times, so where the rules have got to must be part of the state.
Each function that asks a question, or calls one that does, is a *routine*.

    blocks.py     cuts it into blocks, at each question and at each call of another routine
    routines.py   gathers the routines, and lays out their frames in the state
    ordering.py   sorts the blocks, so that the code runs forwards wherever it can
    writing.py    writes a function for each routine, which goes on from where it last stopped
    machine.py    joins those into the three functions that the engine calls
"""
