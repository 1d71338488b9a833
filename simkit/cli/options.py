"""Flags that several commands share. Values stay text, so that Python callers get the same checks."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


plugin = click.option(
    "--plugin", multiple=True, metavar="FILE.py", help="Run this file, for the games and policies in it."
)
players = click.option("--players", metavar="N", help="Number of players.  [default: the game's]")
sources = _together(
    click.option(
        "--rules",
        multiple=True,
        metavar="PATH",
        help="A workbook, folder, TOML or CSV file. Later ones go on top.",
    ),
    click.option("--add", multiple=True, metavar="TABLE=PATH", help="Add or change rows of a table."),
    click.option("--set", multiple=True, metavar="KEY=VALUE", help="Change a setting. Repeat it for more."),
    plugin,
)
rules = _together(click.argument("game"), players, sources)
play = _together(
    click.option("--games", metavar="N", help="Games to play, such as 50000, 1e6 or 2M.  [default: 100000]"),
    click.option(
        "--seed", metavar="N", default="0", show_default=True, help="The same seed gives the same games."
    ),
    click.option(
        "--policy",
        multiple=True,
        metavar="NAME[:KEY=VALUE,...]",
        help="How a seat plays. Repeat it for a mixed table; the last fills the remaining seats.",
    ),
    click.option(
        "--role", multiple=True, metavar="NAME", help="In a game with roles, give one for each player."
    ),
    click.option(
        "--fixed-seats",
        is_flag=True,
        help="Keep the policies and roles in the order given, not in every seating.",
    ),
    click.option("--threads", metavar="N", help="Threads to play on.  [default: every core]"),
    click.option("--uncompiled", is_flag=True, help="Play the same games in plain Python, for debugging."),
)
json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
