"""`new`: a game or a policy to start from."""
