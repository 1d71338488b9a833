"""Turns what users type into validated values, or into an InputError that names the cause."""
