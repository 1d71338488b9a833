"""The parts of `report`: sections.py plays each section's games, and findings.py says what stands out."""
