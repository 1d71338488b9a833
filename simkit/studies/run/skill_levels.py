"""Plays a learned player's table again at other levels of skill."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from simkit.engine.build import Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.columns import Columns
from simkit.engine.learned.policy import is_learned
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, RunError
from simkit.inputs.policies import read_policy
from simkit.runner import playing
from simkit.runner.best_bot import announce_left_out, quick_bots
from simkit.runner.players import has_no_budget, with_value
from simkit.stats.intervals import ALPHA, MIN_BLOCKS, Estimate, estimate
from simkit.studies.common import aims, duels
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.planning import divided_up
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.skill import Level, SkillRow
from simkit.studies.common.summary import as_measure
from simkit.studies.run.judging import has_a_verdict, shares_judged

SEARCH = "search:iterations=200,rollout=random"
GAMES_TO_SHOW, GAMES_TO_JUDGE = 2000, 10_000  # at one level
GAMES_OF_SEARCH = 400
LONGEST_FOR_SEARCH = 40  # decisions in a game. The time of a search goes with their square.
_EARLIER: tuple[Level, ...] = ("beginner", "competent", "practised")
_DEALS = 27  # any number, for deals that are not the run's own


class Played(NamedTuple):
    level: Level
    match: Match
    tally: Tally


def play(session: Session, match: Match, tally: Tally, in_full: bool) -> list[Played]:
    """From the least skill up. It is empty unless one learned policy has every seat of a compiled game."""
    player = match.lineup[0]
    has_selves = bool(player.networks) and all(each.earlier_selves for each in player.networks)
    if not (has_a_verdict(match) and len(match.contenders) == 1 and is_learned(player) and has_selves):
        return []
    if tally.blocks < MIN_BLOCKS or session.ctrl_c.pressed or session.workload.build.mode is Mode.UNCOMPILED:
        return []
    found: list[Played | None] = []

    def at(level: Level, policy: Contender, games: int) -> Played | None:
        table = reseeded(replace(match, lineup=(policy,) * match.players), _DEALS)
        played = _tally_of(session, table, min(games, tally.games))
        return Played(level, table, played) if played else None

    if in_full:
        found.append(at("random", contender_of(match.game, "random"), GAMES_TO_SHOW))
        for bot in quick_bots(match.game):
            try:
                found.append(at("bot", bot, GAMES_TO_SHOW))
            except (InputError, RunError) as error:
                announce_left_out(bot, error)
    for place, level in enumerate(_EARLIER):
        earlier = replace(player, networks=tuple(each.earlier_selves[place] for each in player.networks))
        if level == "practised" or in_full:
            found.append(at(level, earlier, GAMES_TO_JUDGE if level == "practised" else GAMES_TO_SHOW))
    found.append(Played("expert", match, tally))
    if match.has_rivals and len(player.networks) > 1 and not dict(player.values)["mixed"]:
        found.append(at("mixed", with_value(player, "mixed", True), GAMES_TO_JUDGE))
    if in_full and (search := _a_stronger_search(session, match, tally.games)):
        found.append(at("search", search, GAMES_OF_SEARCH))
    return [] if session.ctrl_c.pressed else [each for each in found if each]


def _tally_of(session: Session, match: Match, games: int) -> Tally | None:
    """These games are not counted among the study's own."""
    task = Task(match, (max(MIN_BLOCKS, divided_up(games, len(match.seatings))),))
    return playing.play(replace(session.workload, tasks=[task]), session.ctrl_c).tallies[0]


def _a_stronger_search(session: Session, match: Match, games: int) -> Contender | None:
    """It is tried only in short games, and only if simkit chose the players' budget."""
    player = match.lineup[0]
    history = player.networks[0].history
    # A learner has about three quarters of the seats in its practice.
    is_short = history.decisions / history.games <= 0.75 * LONGEST_FOR_SEARCH
    if not (is_short and match.has_rivals and has_no_budget(player)):
        return None
    search = read_policy(SEARCH, match.ruleset)
    duel = duels.duel(reseeded(replace(match, fixed_seats=False), _DEALS), search, player)
    try:
        tally = _tally_of(session, duel, min(games, GAMES_OF_SEARCH))
    except RunError as error:
        announce_left_out(search, error)
        return None
    lead = tally and aims.gap(aims.merit(duel, tally, search, ALPHA), aims.merit(duel, tally, player, ALPHA))
    return search if lead and lead[0] > 0 else None


def row_of(played: Played, criteria: Criteria) -> SkillRow:
    level, match, tally = played
    columns, policy = Columns(match), match.lineup[0]
    shares, _ = shares_judged(match, columns, criteria, tally, criteria.alpha)
    of_roles: dict[str, Estimate] = {}
    if match.game.kind == "competitive" and len(match.role_seatings) > 1:
        of_roles, _ = shares_judged(match, columns, criteria, tally, criteria.alpha, of_roles=True)
    practice: Sequence[int] = [each.history.decisions for each in policy.networks]
    return {
        "level": level,
        "policy": policy.label,
        "practice_decisions": round(fmean(practice)) if practice else None,
        "games": tally.games,
        "shares": {name: as_measure(share) for name, share in shares.items()},
        "role_shares": {name: as_measure(share) for name, share in of_roles.items()},
        "length": estimate(tally, columns.by_name["length"]).number,
        "mean_score": duels.mean_score(match, tally, policy, ALPHA).number,
        "cut_off": tally.cut_off,
    }
