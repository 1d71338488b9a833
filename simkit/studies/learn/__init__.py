"""`learn`: how well can the game be played, by a player that has only the rules?"""
