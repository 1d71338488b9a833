"""`build`: what is the best legal deck or team, and does it break the game?"""
