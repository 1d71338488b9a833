"""A few games in plain Python before a game that we do not ship gets the fast build, which checks nothing."""

from dataclasses import replace

from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance.play import same
from simkit.engine.conformance.suite import line_at_fault
from simkit.engine.match import Match
from simkit.engine.search import search
from simkit.engine.workspace import Workspace
from simkit.errors import RunError

GAMES = 3
DECISIONS = 300


def take_a_first_look(match: Match) -> None:
    """Raises RunError for the commonest mistakes. It is no substitute for the whole suite."""
    game, ruleset = match.game, match.ruleset
    cap = {"max_decisions": min(DECISIONS, int(ruleset.values["max_decisions"]))}
    capped = replace(ruleset, given=tuple(sorted((dict(ruleset.given) | cap).items())))
    lineup = tuple(
        contender_of(game, "random") if each.policy.choose is search else each for each in match.lineup
    )
    workspace = Workspace(Match(capped, lineup, True, match.seed), Build(game, Mode.UNCOMPILED))
    rules = bytes(workspace.rules._memory)
    try:
        first, again = (workspace.play(0, GAMES, keep_rows=True) for _ in range(2))
    except RunError as error:
        raise RunError(f"{error}{line_at_fault(error)}") from error.__cause__
    if rules != bytes(workspace.rules._memory):
        raise RunError(
            f"{game.name} writes to its rules, which all games share; keep what changes in the state"
        )
    if first and again and not same(first, again):
        raise RunError(
            f"{game.name} plays differently each time; take all chance from ctx.chance and me.stream"
        )
