"""HTML from Jinja templates, in which a user's text stays text."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from simkit.render.page import Line, Page, printable


def environment(*folders: Path) -> Environment:
    """One that finds the templates in these folders, and those beside this file."""
    made = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["printable"] = printable
    made.tests["line"] = lambda part: isinstance(part, Line)
    return made


@cache
def template(name: str) -> Template:
    return environment().get_template(name)


def as_html(page: Page) -> str:
    """For a notebook."""
    return template("notebook.html").render(page=page)
