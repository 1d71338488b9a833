"""The studio: a front end in the browser, beside the command line.

It is not called `studio`, since `simkit.studio` is the function that starts it.
"""
