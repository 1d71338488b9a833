"""The one reader of card sheets, for a game's own tables and for the files that users lay over them."""
