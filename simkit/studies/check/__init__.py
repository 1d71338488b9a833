"""`check`: were my rule files read as I meant, and are my game and my policies sound?"""
