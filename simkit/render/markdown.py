"""Lines and tables as Markdown, in which a user's text stays text."""

import re

from simkit.render.page import Line, Table, printable


def escaped(text: str) -> str:
    """Backticks are shown as in the terminal, since nothing tells ours from those in a card's name."""
    return re.sub(r"[\\`*_\[\]<>|#$&~]", lambda found: f"\\{found[0]}", printable(text)).replace("\n", " ")


def as_markdown(part: Line | Table) -> str:
    if isinstance(part, Table):
        rule = ["---:" if side == "right" else "---" for side in part.sides]
        rows = [[escaped(title) for title in part.titles], rule]
        rows += [[escaped(cell) for cell in row] for row in part.rows]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if part.verbatim:
        return "\n".join(f"    {line}" for line in printable(part.text).splitlines())
    return escaped(part.text.strip()) if part.tone in ("plain", "quiet") else f"**{escaped(part.text)}**"
