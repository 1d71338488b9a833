"""Short checks, for the faults in code that we do not ship which no guard would see.

They run in plain Python, which needs no compiling, unless the rules have too much to do for that. After an
edit they are tried compiled first, which is then quicker, since all else has been compiled before.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from simkit.engine import cache
from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance import CHECKS
from simkit.engine.conformance.budget import BudgetedBuild, OverBudget
from simkit.engine.conformance.play import same
from simkit.engine.conformance.secrets import sealed_choices_tell_nothing
from simkit.engine.conformance.suite import Suite
from simkit.engine.identity import digest, game_code, policy_code, task_key
from simkit.engine.learned.policy import is_learned
from simkit.engine.learned.shipped import hand_written_part
from simkit.engine.match import Contender, Match
from simkit.engine.outside import OutsidePolicy
from simkit.engine.search import search
from simkit.engine.simulator import Simulator
from simkit.engine.task import Task
from simkit.errors import RunError
from simkit.kit import Game, Sealed
from simkit.kit.internal.walking import places_in

VERSION = 5  # raise it when the checks grow stricter, so that what passed before is tried again
GAMES = 3
DECISIONS = 300


def take_a_first_look(match: Match, added: Sequence[str] | None, compiled: Build | None = None) -> None:
    """Raises RunError for the commonest mistakes. What has passed is not tried again until it changes.

    `added` names the user's policies in a shipped game, and is None for a game of their own.
    `compiled` is a checked build to try first.
    """
    build = Build(match.game, Mode.UNCOMPILED)
    used = {each.policy.name: each.policy for each in match.all_policies()}
    policies = [
        name
        for name in used
        if (added is None or name in added) and not isinstance(used[name], OutsidePolicy)
    ]
    if policies:
        code = [*game_code(build), *(policy_code(used[name], build) for name in policies), match.players]
        _once(task_key(Task(replace(match, seed=0), ()), build), build, partial(_play, match), compiled)
        _once(code, build, partial(_run_short_checks, match, policies, added is None), compiled)
    if any(policy.choose is search for policy in used.values()):
        refuse_an_unfair_redeal(match)


def refuse_an_unfair_redeal(match: Match) -> None:
    """Raises RunError if a redeal would keep a secret. Such a game is sound for players who never redeal."""
    if any(places_in(match.game.state, Sealed)):
        build = Build(match.game, Mode.UNCOMPILED)
        key = ["redeal", *game_code(build), match.players, bytes(match.ruleset.record()._memory)]
        _once(key, build, partial(_run_check, "secrets", sealed_choices_tell_nothing, match, ["random"]))


def _once(key: object, build: Build, check: Callable[[Build], None], compiled: Build | None = None) -> None:
    with cache.locked_folder(digest([VERSION, key])) as folder:
        if not (folder / "passed").exists():
            _try(check, build, compiled)
            (folder / "passed").touch()


def _try(check: Callable[[Build], None], build: Build, compiled: Build | None) -> None:
    if compiled:
        with suppress(RunError):  # Python says more clearly what is wrong
            return check(compiled)
    try:
        check(BudgetedBuild(build.game))
    except OverBudget:
        # Compiled, it is quick, and the guards tell a long loop from an endless one.
        check(build.in_mode(Mode.CHECKED))
    return None


def _play(match: Match, build: Build) -> None:
    game, ruleset = match.game, match.ruleset
    cap = {"max_decisions": min(DECISIONS, int(ruleset.values["max_decisions"]))}
    capped = replace(ruleset, given=tuple(sorted((dict(ruleset.given) | cap).items())))
    lineup = tuple(_stand_in_for(each, game) for each in match.lineup)
    simulator = Simulator(replace(match, ruleset=capped, lineup=lineup, fixed_seats=True), build)
    rules = bytes(simulator.rules._memory)
    first, again = (simulator.play(0, GAMES, keep_rows=True) for _ in range(2))
    if rules != bytes(simulator.rules._memory):
        raise RunError(
            f"{game.name} writes to its rules, which all games share; keep what changes in the state"
        )
    if first and again and not same(first, again):
        raise RunError(
            f"{game.name} plays differently each time; take all chance from ctx.chance and me.stream"
        )


def _stand_in_for(contender: Contender, game: Game) -> Contender:
    """A search is too slow in Python, and a learner has not learned yet. An outside policy cannot peek."""
    if (
        contender.policy.choose is search
        or is_learned(contender)
        or isinstance(contender.policy, OutsidePolicy)
    ):
        return contender_of(game, "random")
    return replace(contender, policy=hand_written_part(contender.policy))


def _run_short_checks(match: Match, policies: list[str], is_own_game: bool, build: Build) -> None:
    checks = {name: ["random"] for name in ("resample", "secrets", "meanings") if is_own_game}
    checks["no-peeking"] = policies
    for name, only in checks.items():
        _run_check(name, CHECKS[name], match, only, build)


def _run_check(
    name: str, check: Callable[[Suite], Iterator[str]], match: Match, only: list[str], build: Build
) -> None:
    suite = Suite(
        match.game,
        80,
        base=match.ruleset,
        only=only,
        player_counts=[match.players],
        is_short=True,
        build=build,
    )
    # A crash is left to raise its own error, since it says nothing of the check that met it.
    if found := dict.fromkeys(check(suite)):
        raise RunError(f"{match.game.name} fails the check {name!r}: {'; '.join(found)}")
