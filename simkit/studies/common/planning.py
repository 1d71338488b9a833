"""Reads the shared options, for a study's plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Count, Policies
from simkit.inputs.matches import MatchInputs, listed_policies, read_game
from simkit.inputs.settings import Setting
from simkit.inputs.values import normal, real_number, whole_number
from simkit.inputs.variants import variant_of
from simkit.kit.internal.paths import output_path
from simkit.runner.machines import Machines, cores
from simkit.runner.workload import Workload, workload_for
from simkit.studies.common.options import KeepingGames, Lineup, Playing, Precision, Rules, Saving, Where

DEFAULT_GAMES = 100_000
MIN_DEALS = 100  # by default, where roles make a block long
MAX_GAMES = 10**13
MAX_THREADS = 1024


@dataclass(frozen=True, kw_only=True)
class PlayingPlan:
    """The base of the plan of any study that plays games."""

    workload: Workload  # about all that it will play, which is what a dry run measures
    out: Path | None = None


def rule_inputs_of(options: Rules, policies: Policies = None) -> MatchInputs:
    """Runs the plug-ins, so a plan calls it once. Any Policy object in `policies` joins the game."""
    return MatchInputs(
        read_game(options.game, options.plugin, policies),
        players=options.players,
        settings=options.set,
        rules=options.rules,
        add=options.add,
        plugin=options.plugin,
    )


def inputs_of(options: Playing, against: Policies = None) -> MatchInputs:
    """As rule_inputs_of(), and who plays. `against` is for a study that names further policies."""
    return replace(
        rule_inputs_of(options, [*listed_policies(options.policy), *listed_policies(against)]),
        policy=options.policy,
        fixed_seats=isinstance(options, Lineup) and options.fixed_seats,
        seed=options.seed,
        role=options.role,
    )


def rules_as_given(inputs: MatchInputs, keys: Iterable[str], matches: Sequence[Match]) -> list[Match]:
    """The `varied_from` of some matches that were made by changing these keys.

    Players need not relearn where only the policies or the size of the table change.
    """
    if all(normal(key).partition(".")[0] in ("players", "policy") for key in keys):
        return []
    found = []
    for players, match in {match.players: match for match in reversed(matches)}.items():
        try:
            given = variant_of(inputs, [Setting("players", players, "players")])
            found.append(replace(given, lineup=match.lineup))
        except InputError:
            found.append(match)  # the rules need one of the changes to be playable
    return found


def read_games(games: Count, default: int, most: int = MAX_GAMES) -> int:
    if games is None:
        return default
    with blaming("games"):
        return whole_number(games, "--games", 1, most)


def read_blocks(games: Count, match: Match, default: int = DEFAULT_GAMES) -> int:
    """How many blocks hold that many games. A block is one deal, played in every seating."""
    count = read_games(games, max(default, MIN_DEALS * len(match.role_seatings)))
    return divided_up(count, len(match.seatings))


def read_precision(options: Precision) -> float | None:
    if options.precision is None:
        return None
    with blaming("precision"):
        return real_number(options.precision, "--precision (percentage points)", 0.001, 100) / 100


def divided_up(count: int, parts: int) -> int:
    """Division that rounds up, exactly."""
    return (count + parts - 1) // parts


def to_two_figures(count: float) -> int:
    """A round number of games, which looks chosen and does not change with every small edit of a game."""
    return int(float(f"{count:.2g}"))


def read_out(options: Saving) -> Path | None:
    if options.out is not None:
        return output_path(options.out)
    if isinstance(options, KeepingGames) and options.keeps:
        raise InputError(
            f"--keep-{options.keeps} needs --out, to say where the rows go", key=f"keep_{options.keeps}"
        )
    return None


def workload_of(tasks: Sequence[Task], options: Where, varied_from: Sequence[Match] = ()) -> Workload:
    """Call it last in a plan, since it plays a few games to find faults in the game's code."""
    threads = (
        cores() if options.threads is None else whole_number(options.threads, "--threads", 1, MAX_THREADS)
    )
    return workload_for(
        tasks,
        Machines(threads, options.cluster),
        uncompiled=isinstance(options, Lineup) and options.uncompiled,
        unchecked=isinstance(options, Playing) and options.unchecked,
        varied_from=varied_from,
    )
