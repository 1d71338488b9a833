"""`places`: what happens where on the map, and what is each starting place worth?"""
