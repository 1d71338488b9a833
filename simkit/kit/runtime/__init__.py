"""What translated rules call while a game is played.

primitives.py   the few steps that Python and machine code take in different ways
heap.py         each thread's scratch memory, which every step of a game starts afresh
containers.py   lists and dicts in that memory
sets.py         sets, likewise
records.py      makes a record keep its identity when it is moved
images.py       packs containers into the state over a question, and unpacks them
memo.py         keeps constants, and the results of functions that depend only on the rules
numbers.py      arithmetic whose machine instructions differ from Python
host.py         calls back into Python, for text and for print()
questions.py    lists options, and keeps the frames of recursive functions
"""
