"""The `simkit` command."""

import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

import simkit
from simkit.cli import options

FAILED, BAD_INPUT, REQUIREMENT_FAILED, REQUIREMENT_UNDECIDED, INTERRUPTED = 1, 2, 3, 4, 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(simkit.__version__, prog_name="simkit")
def cli() -> None:
    """Monte Carlo balance analysis for tabletop games.

    Start with `simkit list`, then `simkit run GAME`.
    """


@cli.command("list")
@options.plugin
@options.json
def list_games(as_json: bool, plugin: tuple[str, ...]) -> None:
    """List the games."""
    _answer(lambda: simkit.list(plugin=plugin), as_json)


@cli.command()
@options.rules
@options.json
def describe(as_json: bool, **arguments: Any) -> None:
    """Show a game's settings, policies, metrics and assumptions."""
    _answer(lambda: simkit.describe(**arguments), as_json)


@cli.command()
@options.rules
@options.play
@click.option(
    "--tolerance",
    metavar="POINTS",
    default="2",
    show_default=True,
    help="How far from the fair share a seat may be and still count as fair.",
)
@click.option("--target", metavar="PERCENT", help="How often a co-operative game should be won.")
@click.option(
    "--precision",
    metavar="POINTS",
    help="Play until every win rate is known this closely; --games is then a limit.",
)
@click.option(
    "--require",
    multiple=True,
    metavar="CONDITION",
    help="fair-seats, fair-roles, or a range such as length=45..50. Exits 3 if it fails, 4 if undecided.",
)
@click.option("--out", metavar="DIR", help="Save the summary, tables and figures there.")
@click.option("--keep-games", is_flag=True, help="With --out, also save a row for each seat of each game.")
@options.json
def run(as_json: bool, **arguments: Any) -> None:
    """Who wins, by seat and by policy, and how long does it take?"""
    result = _answer(lambda: simkit.run(**arguments), as_json, arguments["uncompiled"])
    statuses = {each["status"] for each in result.to_dict()["requirements"]}
    sys.exit(
        REQUIREMENT_FAILED
        if "failed" in statuses
        else REQUIREMENT_UNDECIDED
        if "undecided" in statuses
        else 0
    )


@cli.command()
@options.rules
@click.option("--index", metavar="N", help="The game's number in the run.  [default: 0]")
@click.option(
    "--find", metavar="OUTCOME", help="longest, shortest, shared, no-winner or truncated, among --games."
)
@options.play
@options.json
def replay(as_json: bool, **arguments: Any) -> None:
    """Tell one game of a run, move by move. Give the flags that the run had."""
    _answer(lambda: simkit.replay(**arguments), as_json, arguments["uncompiled"])


@cli.command()
@click.argument("game")
@click.option("-o", "--out", required=True, metavar="PATH", help="An .xlsx workbook, or else a folder.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
@options.sources
@options.json
def export(as_json: bool, **arguments: Any) -> None:
    """Write a game's settings and tables, to edit and give back with --rules."""
    _answer(lambda: simkit.export(**arguments), as_json)


@cli.command()
@options.rules
@options.json
def check(as_json: bool, **arguments: Any) -> None:
    """Say how rule files were read, and test a game or policy of your own."""
    sys.exit(0 if _answer(lambda: simkit.check(**arguments), as_json).to_dict()["passed"] else FAILED)


@cli.command()
@click.argument("name")
@click.option("--policy-for", metavar="GAME", help="Write a policy for this game.")
@click.option("--from", "from_game", metavar="GAME", help="Write an editable copy of this shipped game.")
@options.plugin
@options.json
def new(as_json: bool, **arguments: Any) -> None:
    """Write a small card game, or a policy, to start from."""
    _answer(lambda: simkit.new(**arguments), as_json)


def _answer(study: Callable[[], Any], as_json: bool, debugging: bool = False) -> Any:
    """Print a study's result, or turn its error into a message and an exit code."""
    try:
        result = study()
        _print(result, as_json)
    except (simkit.InputError, simkit.RunError) as error:
        if debugging and error.__cause__:
            raise
        from simkit.render.page import harmless

        click.echo(f"Error: {harmless(str(error))}", err=True)
        sys.exit(BAD_INPUT if isinstance(error, simkit.InputError) else FAILED)
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise  # click ends quietly
        click.echo(f"Error: {error}", err=True)
        os._exit(FAILED)  # an ordinary exit would try the same write again
    except KeyboardInterrupt as interrupt:
        with suppress(KeyboardInterrupt, OSError):
            if partial := getattr(interrupt, "result", None):
                _print(partial, as_json)
            click.echo("Interrupted." if partial else "Interrupted, with no result to report.", err=True)
        # Not sys.exit(): a thread may still be inside the compiler, which must not be torn down under it.
        os._exit(INTERRUPTED)
    return result


def _print(result: Any, as_json: bool) -> None:
    from simkit.render.page import Line, show

    if as_json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        saved = getattr(result, "out", None)
        show([*result._page(), *[Line(f"Saved in {saved}", verbatim=True)] * bool(saved)])
    sys.stdout.flush()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a card's name may not fit the terminal's encoding
    cli(prog_name="simkit")
