"""`export`: a game's rules, as files to edit."""
