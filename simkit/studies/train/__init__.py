"""`train`: how well can a policy be made to play?"""
