"""`experiment`: a file of steps, all checked before any is played, and repeatable from its manifest."""
