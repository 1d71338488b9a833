"""Turns summaries into terminal text, HTML, CSV and figures. Users' text stays text in all of them."""
