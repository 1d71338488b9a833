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
machines = _together(
    click.option("--threads", metavar="N", help="Threads to play on.  [default: every core]"),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
)


def at_each_size(help: str) -> Callable[[F], F]:
    """In place of `rules`, for a command that takes several numbers of players."""
    return _together(click.argument("game"), click.option("--players", metavar="N,N,...", help=help), sources)


def games(help: str) -> Callable[[F], F]:
    return click.option("--games", metavar="N", help=help)


def policy(help: str, flag: str = "--policy") -> Callable[[F], F]:
    return click.option(flag, multiple=True, metavar="NAME[:KEY=VALUE,...]", help=help)


deals = _together(
    click.option(
        "--seed", metavar="N", default="0", show_default=True, help="The same seed gives the same games."
    ),
    click.option(
        "--role", multiple=True, metavar="NAME", help="In a game with roles, give one for each player."
    ),
    machines,
)
play = _together(
    games("Games to play, such as 50000, 1e6 or 2M.  [default: 100000]"),
    policy("How a seat plays. Repeat it for a mixed table; the last fills the remaining seats."),
    click.option(
        "--fixed-seats",
        is_flag=True,
        help="Keep the policies and roles in the order given, not in every seating.",
    ),
    deals,
    click.option("--uncompiled", is_flag=True, help="Play the same games in plain Python, for debugging."),
)
tolerance = click.option(
    "--tolerance",
    metavar="POINTS",
    default="2",
    show_default=True,
    help="A gap in win rate of up to this many percentage points does not matter.",
)
target = click.option("--target", metavar="PERCENT", help="How often a co-operative game should be won.")
vary = click.option("--vary", multiple=True, metavar="KEY=VALUES", help="As in KEY=2,3,4 or KEY=24..48:4.")
judging = _together(
    tolerance,
    target,
    click.option(
        "--require",
        multiple=True,
        metavar="CONDITION",
        help="fair-seats, fair-roles, or a range such as length=45..50. Exits 3 if it fails, 4 if undecided.",
    ),
)
out = click.option(
    "-o", "--out", metavar="DIR", help="Save the result there, with checkpoints to resume from."
)
keep_games = click.option(
    "--keep-games", is_flag=True, help="With --out, also save a row for each seat of each game."
)
json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
