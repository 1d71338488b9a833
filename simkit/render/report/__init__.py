"""The report: its opening, its sections' text and charts, and the HTML and Markdown that hold them."""
