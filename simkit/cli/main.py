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
@options.judging
@click.option(
    "--precision",
    metavar="POINTS",
    help="Play until every win rate is known this closely; --games is then a limit.",
)
@options.out
@options.keep_games
@options.json
def run(as_json: bool, **arguments: Any) -> None:
    """Who wins, by seat and by policy, and how long does it take?"""
    _exit(_answer(lambda: simkit.run(**arguments), as_json, arguments["uncompiled"]))


@cli.command()
@options.rules
@click.option(
    "--change", multiple=True, metavar="KEY=VALUE", help="What the variant changes; rules=PATH too."
)
@options.play
@options.judging
@options.out
@options.json
def compare(as_json: bool, **arguments: Any) -> None:
    """What does a change do? Plays it beside the baseline, on the same deals."""
    _exit(_answer(lambda: simkit.compare(**arguments), as_json, arguments["uncompiled"]))


@cli.command()
@options.rules
@options.vary
@click.option("--metric", multiple=True, metavar="NAME", help="What to show.  [default: seats and length]")
@options.play
@options.judging
@options.out
@options.keep_games
@options.json
def sweep(as_json: bool, **arguments: Any) -> None:
    """Play every combination of some values, --games times each."""
    _exit(_answer(lambda: simkit.sweep(**arguments), as_json, arguments["uncompiled"]))


@cli.command()
@options.rules
@options.policy("Repeat it for each policy that takes part.  [default: the game's styles]")
@options.games("Games for each pairing or rung.  [default: 20000]")
@click.option("--ladder", is_flag=True, help="Is it just luck? Plays ever stronger policies against default.")
@click.option(
    "--iterations", metavar="N,N,...", help="The ladder's budgets for search.  [default: 32,64,128]"
)
@click.option(
    "--search-games", metavar="N", help="Games for each of them.  [default: fewer in a longer game]"
)
@options.deals
@options.tolerance
@options.out
@options.json
def tournament(as_json: bool, **arguments: Any) -> None:
    """Is one strategy dominant? Plays each alone at a table of each other."""
    _answer(lambda: simkit.tournament(**arguments), as_json)


@cli.command()
@options.at_each_size("Numbers of players to train at.  [default: the game's]")
@options.policy("The policy to train, with its starting values.  [default: default]")
@options.policy(
    "An opponent; repeat it for more. `self` is the trainee.  [default: default, self]", "--against"
)
@click.option("--pin", multiple=True, metavar="PARAMETER", help="Leave this parameter as it is.")
@options.games("Games to train on; more confirm the result.  [default: 500000]")
@click.option("--generations", metavar="N", default="40", show_default=True, help="Rounds of 32 candidates.")
@click.option(
    "--step",
    metavar="PART",
    default="0.3",
    show_default=True,
    help="How far from each value to look at first.",
)
@options.deals
@options.out
@options.json
def train(as_json: bool, **arguments: Any) -> None:
    """Fit a policy's parameters, and confirm the gain on fresh games."""
    _answer(lambda: simkit.train(**arguments), as_json)


@cli.command()
@options.rules
@click.option("--card", multiple=True, metavar="NAME", help="Study only this card. Repeat it for more.")
@options.games("Games for each card.  [default: 10000, or 50000 with --card]")
@options.policy("How every seat plays.  [default: default]")
@options.deals
@options.tolerance
@options.out
@options.json
def cards(as_json: bool, **arguments: Any) -> None:
    """Which cards are too strong, too weak or never used?"""
    _answer(lambda: simkit.cards(**arguments), as_json)


@cli.command()
@options.at_each_size("The goals must hold at each of these.  [default: the game's]")
@options.vary
@click.option(
    "--goal", multiple=True, metavar="CONDITION", help="fair-seats, or a range such as length=45..50."
)
@options.games("Games to confirm each finalist with.  [default: 40000]")
@options.policy("How every seat plays.  [default: default]")
@options.policy("Check the answer under this too.  [default: a noisy one, and a style]", "--confirm-with")
@options.deals
@options.tolerance
@options.target
@options.out
@options.json
def tune(as_json: bool, **arguments: Any) -> None:
    """Find the smallest change to the rules that meets some goals."""
    _answer(lambda: simkit.tune(**arguments), as_json)


@cli.command()
@options.rules
@click.option(
    "--effort", metavar="LEVEL", default="standard", show_default=True, help="quick, standard or deep."
)
@click.option(
    "--section",
    multiple=True,
    metavar="NAME",
    help=(
        "Only these: seats, length, scores, strategies, skill, cards, supplies, tension, luck,"
        " assumptions, sample."
    ),
)
@click.option("--pace", metavar="SECONDS", help="How long people take for a turn.  [default: the game's]")
@options.games("Games for one table; a section plays several.  [default: by --effort]")
@options.policy("How every seat plays.  [default: default]")
@options.deals
@options.tolerance
@options.target
@click.option("-o", "--out", metavar="DIR", help="Where to save it.  [default: results/GAME-report]")
@options.json
def report(as_json: bool, **arguments: Any) -> None:
    """What is off, and how sure are we? Writes a page to read or send."""
    _answer(lambda: simkit.report(**arguments), as_json)


@cli.command()
@click.argument("folder", metavar="DIR")
@click.option("--figure", multiple=True, metavar="NAME", help="Draw only this one. Repeat it for more.")
@click.option("--format", multiple=True, metavar="KIND", help="pdf, svg, png or eps.  [default: pdf]")
@click.option("--style", multiple=True, metavar="STYLE", help="A Matplotlib style, or an .mplstyle file.")
@click.option("--width", metavar="LENGTH", default="170mm", show_default=True, help="In mm, cm, in or pt.")
@click.option("-o", "--out", metavar="DIR", help="Where to put them.  [default: DIR/figures]")
@options.json
def plot(as_json: bool, **arguments: Any) -> None:
    """Redraw a saved result's figures for a paper, without playing."""
    _answer(lambda: simkit.plot(**arguments), as_json)


@cli.command()
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Check the file, and give the cells, games and estimated time.")
@click.option("-o", "--out", metavar="DIR", help="Where to save it.  [default: results/NAME]")
@options.machines
@options.json
def experiment(as_json: bool, **arguments: Any) -> None:
    """Run a TOML file of steps, or repeat one from its manifest.json."""
    _exit(_answer(lambda: simkit.experiment(**arguments), as_json))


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
    _exit(_answer(lambda: simkit.check(**arguments), as_json))


@cli.command()
@click.argument("name")
@click.option("--policy-for", metavar="GAME", help="Write a policy for this game.")
@click.option("--from", "from_game", metavar="GAME", help="Write an editable copy of this shipped game.")
@options.plugin
@options.json
def new(as_json: bool, **arguments: Any) -> None:
    """Write a small card game, or a policy, to start from."""
    _answer(lambda: simkit.new(**arguments), as_json)


def _exit(result: Any) -> None:
    summary = result._summary
    statuses = {each["status"] for each in summary.get("requirements", ())}
    if not summary.get("passed", True):
        sys.exit(FAILED)
    if "failed" in statuses:
        sys.exit(REQUIREMENT_FAILED)
    sys.exit(REQUIREMENT_UNDECIDED if "undecided" in statuses else 0)


def _answer(study: Callable[[], Any], as_json: bool, debugging: bool = False) -> Any:
    """Print a study's result, or turn its error into a message and an exit code."""
    try:
        result = study()
        _print(result, as_json)
    except (simkit.InputError, simkit.RunError) as error:
        if debugging and error.__cause__:
            raise
        from simkit.render.page import printable

        click.echo(f"Error: {printable(str(error))}", err=True)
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
            given = click.get_current_context().params
            if given.get("out") and "threads" in given and not given.get("keep_games"):
                click.echo("The same command goes on from the games saved in --out.", err=True)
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
