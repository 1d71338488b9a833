"""Which settings matter most?"""
