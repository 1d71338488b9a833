"""Small tools that the kit is built on. An author meets none of them, but for `not_inlined`."""
