"""A page is a list of lines and tables, which can be shown in a terminal or in a notebook."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO
from typing import Literal, TypeAlias

from rich import box, table
from rich.console import Console
from rich.text import Text

Tone: TypeAlias = Literal["plain", "strong", "quiet", "good", "bad", "unsure"]
_STYLES = {
    "plain": "",
    "strong": "bold",
    "quiet": "dim",
    "good": "bold green",
    "bad": "bold red",
    "unsure": "bold yellow",
}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
WIDTH = 110  # of text that is not going to a terminal


@dataclass(frozen=True)
class Line:
    text: str = ""
    tone: Tone = "plain"
    verbatim: bool = False  # never wrapped: a board, or a command to copy


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]  # one that starts with > is aligned right
    rows: Sequence[Sequence[str]]

    @property
    def titles(self) -> list[str]:
        return [heading.removeprefix(">") for heading in self.headings]

    @property
    def sides(self) -> list[Literal["left", "right"]]:
        return ["right" if heading.startswith(">") else "left" for heading in self.headings]


Page: TypeAlias = list[Line | Table]


def paragraphs(*sections: Page) -> Page:
    """The sections that are not empty, with a blank line between them."""
    page: Page = []
    for section in sections:
        if page and section:
            page.append(Line())
        page += section
    return page


def printable(text: str) -> str:
    """The text with anything that could steer a terminal spelt out."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def show(page: Page, console: Console | None = None) -> None:
    console = console or Console()
    if not console.is_terminal:
        console.width = WIDTH
    with console.capture() as captured:
        for part in page:
            if isinstance(part, Line):
                console.print(Text(printable(part.text), _STYLES[part.tone]), soft_wrap=part.verbatim)
            else:
                console.print(_rich_table(part))
    console.file.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))


def _rich_table(part: Table) -> table.Table:
    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title, side in zip(part.titles, part.sides, strict=True):
        drawn.add_column(Text(printable(title)), justify=side, overflow="fold")
    for row in part.rows:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    return drawn


def as_text(page: Page) -> str:
    written = StringIO()
    show(page, Console(file=written, force_terminal=False, force_jupyter=False))
    return written.getvalue().rstrip("\n")
