"""Compiled and generic: the play loop, search, the conformance checks and the compile cache."""
