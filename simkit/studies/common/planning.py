"""Reads the shared options, for a study's plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from simkit.engine.match import Contender, Match
from simkit.engine.outside import OutsidePolicy
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Count
from simkit.inputs.matches import read_contenders, read_match
from simkit.inputs.settings import Setting
from simkit.inputs.values import normal, real_number, whole_number
from simkit.inputs.variants import Variants
from simkit.kit.paths import output_path
from simkit.runner.pool import cores
from simkit.studies.common.coaching import Coach, refuse_what_cannot_learn
from simkit.studies.common.options import KeepingGames, Lineup, Machines, Playing, Precision, Saving
from simkit.studies.common.playing import Workload, build_for, compiled_build

DEFAULT_GAMES = 100_000
MIN_DEALS = 100  # by default, where roles make a block long
MAX_GAMES = 10**13
MAX_THREADS = 1024


@dataclass(frozen=True, kw_only=True)
class PlayingPlan:
    """The base of the plan of any study that plays games."""

    workload: Workload  # about all that it will play, which is what a dry run measures
    out: Path | None = None


def match_of(options: Lineup) -> Match:
    return read_match(
        options.game,
        options.players,
        options.policy,
        options.set,
        options.fixed_seats,
        options.seed,
        rules=options.rules,
        add=options.add,
        plugin=options.plugin,
        role=options.role,
    )


def contenders_of(options: Playing) -> tuple[Match, list[Contender]]:
    """A match in which every seat plays the first policy, and all the policies that were named."""
    return read_contenders(
        options.game,
        options.players,
        options.policy,
        options.set,
        options.seed,
        rules=options.rules,
        add=options.add,
        plugin=options.plugin,
        role=options.role,
    )


def uniform_match_of(options: Playing, command: str) -> Match:
    """For a study in which every seat must play the same policy."""
    match, named = contenders_of(options)
    if len(named) > 1:
        raise InputError(f"{command} takes one --policy, which every seat plays", key="policy")
    return match


def variants_of(options: Playing, fixed_seats: bool = False) -> Variants:
    return Variants(
        options.game,
        players=options.players,
        policy=options.policy,
        settings=options.set,
        fixed_seats=fixed_seats,
        seed=options.seed,
        rules=options.rules,
        add=options.add,
        plugin=options.plugin,
        role=options.role,
    )


def rules_as_given(variants: Variants, keys: Iterable[str], matches: Sequence[Match]) -> list[Match]:
    """The `varied_from` of some matches that were made by changing these keys.

    Players need not relearn where only the policies or the size of the table change.
    """
    if all(normal(key).partition(".")[0] in ("players", "policy") for key in keys):
        return []
    found = []
    for players, match in {match.players: match for match in reversed(matches)}.items():
        try:
            given = variants.match([Setting("players", players, "players")])
            found.append(replace(match, ruleset=given.ruleset))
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


def workload_of(tasks: Sequence[Task], options: Machines, varied_from: Sequence[Match] = ()) -> Workload:
    """Call it last in a plan: it plays a few games uncompiled, to find faults in the game's code early.

    `varied_from` is for a study of variants. It has the rules as given, at each size of table. Learned
    players learn those first, and then each variant's.
    """
    uncompiled = isinstance(options, Lineup) and options.uncompiled
    if options.threads is None:
        threads = cores()
    else:
        threads = whole_number(options.threads, "--threads", 1, MAX_THREADS)
    if options.cluster is not None and uncompiled:
        raise InputError("give --cluster or --uncompiled, not both", key="uncompiled")
    matches = [match for task in tasks for match in task.matches]
    for match in matches:
        refuse_what_cannot_learn(match)
    if any(
        isinstance(each.policy, OutsidePolicy)
        for match in matches
        for seat in match.contenders
        for each in seat.with_inner()
    ):
        if options.cluster is not None:
            raise InputError("a policy that is a Python object cannot go to a cluster", key="cluster")
        threads = 1  # it may keep things between calls, and Python runs one thread at a time anyway
    build = build_for(tasks, uncompiled, isinstance(options, Playing) and options.unchecked, threads)
    # In plain Python, learning would take days.
    for_learning = compiled_build(build.game, unchecked=False) if uncompiled else build
    if varied_from:
        coach = Coach(
            for_learning, threads, [*varied_from, *matches], are_variants=True, cluster=options.cluster
        )
    else:
        coach = Coach(for_learning, threads, matches, cluster=options.cluster)
    return Workload(tasks, build, 1 if uncompiled else threads, coach, options.cluster)
