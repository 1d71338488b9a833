"""Translates ordinary Python into simple code, in which every name is a number or a record.

It reads each function once for each set of types of its arguments, and writes statements as it goes. A line
that it cannot take is noted as a fault, and reading goes on. kit/lowering/ then makes Python functions of
those statements, and kit/runtime/ has what they call.

Start with program.py, which drives it, and with body.py, which the files for each piece of Python all work
through.

    What it knows     source, types, values, scopes, code
    How it writes     emitter, variables, control, body
    Python's syntax   statements, expressions, comprehensions, patterns, calls, loops, operators, comparisons
    Python's values   conversion, constants, containers, records, sequences, texts
    Built-in things   functions and methods, which mostly point to library.py; natives, for the kit's own
    Questions         asking, answers, repeats, liveness
"""
