"""What `simkit new` copies. They are real modules, so that they are linted and typed."""
