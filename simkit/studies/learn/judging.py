"""Tries a learned player on fresh games: against other policies, and against its earlier selves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from simkit.engine.builtin_policies import RANDOM
from simkit.engine.columns import DECIDED, Columns
from simkit.engine.match import Contender, Match
from simkit.engine.network.weights import Network
from simkit.engine.search import search
from simkit.engine.task import Task
from simkit.engine.training.learner import COMMON_WINS
from simkit.stats.differences import difference
from simkit.stats.intervals import ALPHA, MIN_BLOCKS, Estimate
from simkit.studies.common import aims, duels
from simkit.studies.common.planning import divided_up, to_two_figures
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.summary import as_measure
from simkit.studies.learn.summary import CurveRow, RivalRow

MOST_GAMES, FEWEST_GAMES = 20_000, 400  # against one policy
_SHARE_OF_PRACTICE = 0.05  # the games against one policy, between those limits
_SEARCH_WORK = 3e7  # the decisions that a search may imagine in all its games
_LEAST_GAIN = 0.02
_AGAINST, _CURVE, _LATE = range(3)  # each has deals of its own


def games_to_judge(player: Contender) -> int:
    games = to_two_figures(_SHARE_OF_PRACTICE * player.networks[0].history.games)
    return max(FEWEST_GAMES, min(games, MOST_GAMES))


def _task(match: Match, games: int) -> Task:
    return Task(match, (max(MIN_BLOCKS, divided_up(games, len(match.seatings))),))


def _games_against(rival: Contender, player: Contender, match: Match) -> int:
    games, history = games_to_judge(player), player.networks[0].history
    if rival.policy.choose is not search:
        return games
    decisions = history.decisions / history.games
    # Each iteration plays out what is left of the game, and random play takes longer than good play.
    for_a_game = int(str(dict(rival.values)["iterations"])) * decisions**2 * match.players
    return min(games, to_two_figures(_SEARCH_WORK / for_a_game))


def against(
    session: Session, match: Match, player: Contender, rivals: Sequence[Contender], met: Contender | None
) -> list[RivalRow]:
    """Without rivals, the learned player has a row of its own, first."""
    has_rivals = match.has_rivals
    tables = list(rivals) if has_rivals else [player, *rivals]
    tasks = []
    for number, rival in enumerate(tables):
        duel = duels.duel(reseeded(match, _AGAINST, number), player if has_rivals else rival, rival)
        tasks.append(_task(duel, _games_against(rival, player, match)))
    return [
        {
            **duels.standing(task.match, tally, task.match.lineup[0], ALPHA, ALPHA),
            "policy": rival.label,
            "met_in_practice": has_rivals and rival == met,
        }
        for rival, task, tally in zip(tables, tasks, session.play(tasks), strict=True)
    ]


def yardstick(
    match: Match, player: Contender, rivals: Sequence[Contender], rows: Sequence[RivalRow]
) -> Contender:
    """The strongest quick rival; or the finished player itself, if none but chance can give it a game."""
    if not match.has_rivals:
        return player
    key: Literal["mean_score", "win_rate"] = "mean_score" if aims.aim_at(match) == "points" else "win_rate"
    quick = {
        rival: row[key]
        for rival, row in zip(rivals, rows, strict=True)
        if rival.policy.choose is not search and rival.policy is not RANDOM
    }
    return min(quick, key=quick.__getitem__, default=player)


def _earlier(player: Contender, network: Network) -> Contender:
    return replace(player, label="learned (earlier)", networks=(network,))


def curve(
    session: Session, match: Match, player: Contender, selves: Sequence[Network], table: Contender
) -> list[CurveRow]:
    """All on the same deals, so that the line is smooth."""
    fresh, games = reseeded(match, _CURVE), games_to_judge(player) // 4
    tasks = [_task(duels.duel(fresh, _earlier(player, network), table), games) for network in selves]
    return [
        {
            "decisions": network.history.decisions,
            "games": network.history.games,
            **as_measure(aims.merit(task.match, tally, task.match.lineup[0], ALPHA)),
        }
        for network, task, tally in zip(selves, tasks, session.play(tasks), strict=True)
    ]


def late_gain(
    session: Session, match: Match, player: Contender, halfway: Network
) -> tuple[Estimate, Literal["improving", "settled", "undecided"]]:
    """What the finished player gets at a table of its halfway self, less what that self gets there."""
    fresh, earlier, aim = reseeded(match, _LATE), _earlier(player, halfway), aims.aim_at(match)
    twin = replace(earlier, label=player.label)  # so that both sides have the same seatings
    before, after = (duels.duel(fresh, lone, earlier) for lone in (twin, player))
    (tally,) = session.play([replace(_task(before, games_to_judge(player)), variant=after)])
    name = {"wins": f"policy.{player.label}.win_rate", "points": f"policy.{player.label}.mean_score"}.get(
        aim, "length"
    )
    change = difference(tally, Columns(before).by_name[name], Columns(after).by_name[name], is_exact=False)
    assert change is not None
    bounds = change.bounds(ALPHA)
    assert bounds is not None
    gain = (
        Estimate(-change.value, (-bounds[1], -bounds[0]))
        if aim == "turns"
        else Estimate(change.value, bounds)
    )
    least = _LEAST_GAIN * (1 if aim == "wins" else aims.unit_of(match, [tally]))
    assert gain.bounds is not None
    # Two players that hardly ever win, or do not finish, are level without having learned the game.
    assert tally.variant is not None
    seldom_wins = (
        aim != "points" and not match.has_rivals and tally.variant.sums[DECIDED] < COMMON_WINS * tally.games
    )
    if gain.bounds[1] < least and not seldom_wins and tally.most_cut_off < _LEAST_GAIN:
        return gain, "settled"
    return gain, "improving" if gain.bounds[0] > 0 else "undecided"
