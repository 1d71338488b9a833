"""Do real games look like the simulated ones?"""
