"""Finds out whether a co-operative table that falls short of its target could have done better."""

from dataclasses import replace

from simkit.engine.builtin_policies import RANDOM, contender_of
from simkit.engine.columns import DECIDED, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.runner import playing
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session
from simkit.studies.run.judging import verdicts_of

_MOST_GAMES = 2000


def with_play_tested(session: Session, match: Match, criteria: Criteria, tally: Tally) -> Criteria:
    """A player is known to be as good as any only where random moves give the very same games.

    That a stronger player finds nothing would prove too little, since it may be blind in the same way.
    """
    if match.game.kind != "cooperative" or tally.sums[DECIDED] == 0 or len(match.contenders) > 1:
        return criteria
    verdict, _ = verdicts_of(match, Columns(match), criteria, tally, criteria.alpha)
    if not verdict.falls_short or match.lineup[0].policy is RANDOM:
        return criteria
    at_random = replace(match, lineup=(contender_of(match.game, "random"),) * match.players)
    stops = (min(tally.blocks, read_blocks(_MOST_GAMES, match)),)
    tasks = [Task(match, stops), Task(at_random, stops)]
    ours, theirs = playing.play(replace(session.workload, tasks=tasks), session.ctrl_c).tallies
    if ours is None or theirs is None or ours.sums[DECIDED] == 0:
        return criteria
    return replace(criteria, is_all_luck=ours.digest(match.players) == theirs.digest(match.players))
