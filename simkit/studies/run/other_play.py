"""Tests a table's verdicts against other play: less practice, mixed learners, a search, or random moves."""

from dataclasses import replace

from simkit.engine.builtin_policies import RANDOM, contender_of
from simkit.engine.columns import DECIDED, Columns
from simkit.engine.learned.policy import is_learned
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.inputs.policies import with_values
from simkit.kit.settings import Value
from simkit.render.words import duration
from simkit.runner import playing
from simkit.runner.budgets import WORK_IN_A_SECOND
from simkit.stats.trend import Shift, shift_of
from simkit.stats.verdict import Caveat
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.planning import read_blocks, to_two_figures
from simkit.studies.common.session import Session
from simkit.studies.run import skill_levels
from simkit.studies.run.judging import shares_judged, verdicts_of
from simkit.studies.run.skill_levels import Played

_MOST_GAMES = 2000
_DOUBLINGS = 2  # of the practice, for which a trend is carried on


def with_play_tested(
    session: Session, match: Match, criteria: Criteria, tally: Tally, in_full: bool = False
) -> Criteria:
    """With `in_full`, it also plays the levels of skill that are only for showing."""
    criteria = replace(criteria, is_all_luck=_is_all_luck(session, match, criteria, tally))
    seated = session.as_played(match)
    levels = skill_levels.play(session, seated, tally, in_full)
    if session.ctrl_c.pressed and is_learned(match.lineup[0]):
        untested = Caveat("Ctrl-C came before it was tested against other play.", overturns=True)
        return replace(criteria, caveat=untested, caveat_on_roles=untested)
    if not levels:
        return criteria
    main, on_roles = verdicts_of(match, Columns(match), criteria, tally, criteria.alpha)
    caveat = _caveat(main.word, levels, criteria, of_roles=False)
    of_roles = caveat if match.game.kind == "teams" else None
    if match.game.kind == "competitive" and len(match.role_seatings) > 1:
        of_roles = _caveat(on_roles.word, levels, criteria, of_roles=True)
    rows = [skill_levels.row_of(each, criteria) for each in levels] if in_full else []
    return replace(criteria, caveat=caveat, caveat_on_roles=of_roles, by_skill=rows)


def _caveat(word: str, levels: list[Played], criteria: Criteria, of_roles: bool) -> Caveat | None:
    """The first thing that overturns the verdict, or else which way the figures are heading."""
    by_level = {each.level: each for each in levels}
    ours, alpha = by_level["expert"], criteria.alpha

    def shift_to(other: Played, steps: float) -> Shift | None:
        now, fair = shares_judged(ours.match, Columns(ours.match), criteria, ours.tally, alpha, of_roles)
        there, _ = shares_judged(other.match, Columns(other.match), criteria, other.tally, alpha, of_roles)
        return shift_of(word, now, there, steps, fair, criteria.tolerance)

    def who(shift: Shift) -> str:
        noun = {"competitive": "role " if of_roles else "seat ", "teams": "team "}.get(
            ours.match.game.kind, ""
        )
        return noun + shift.name

    if "search" in by_level and (shift := shift_to(by_level["search"], -1)) and shift.overturns:
        text = f"a search beats these players, and when all search, {who(shift)} wins {shift.other:.1%}."
        return Caveat(text, overturns=True)
    if "mixed" in by_level and (shift := shift_to(by_level["mixed"], -1)) and shift.overturns:
        text = f"at tables of learners who never met in practice, {who(shift)} wins {shift.other:.1%}."
        return Caveat(
            f"{text} So it may be only a habit that each learner shares with itself.", overturns=True
        )
    if "practised" in by_level and (shift := shift_to(by_level["practised"], _DOUBLINGS)):
        heading = "up" if shift.now > shift.other else "down"
        text = (
            f"{who(shift)} is still heading {heading} with skill, from {shift.other:.1%} with less practice"
            f" to {shift.now:.1%} now."
        )
        if shift.overturns or word == "undecided":
            return Caveat(f"{text} {_cost_of_more_practice(ours.match)}", shift.overturns)
    return None


def _cost_of_more_practice(match: Match) -> str:
    player = match.lineup[0]
    networks, start = player.networks, dict(player.values)["start"]
    decisions = to_two_figures(2 * max(each.history.decisions for each in networks))
    seconds = decisions * sum(each.history.work for each in networks) / WORK_IN_A_SECOND
    wait = duration(max(10, to_two_figures(seconds)))
    values: dict[str, Value | Contender] = {"decisions": decisions}
    if dict(player.values)["games"]:
        values = {"games": to_two_figures(2 * max(each.history.games for each in networks))}
    if isinstance(start, Contender) and start.policy is not RANDOM:
        values["start"] = start
    longer = with_values(player, values, match.ruleset).label
    return f"Twice the practice takes roughly {wait} on two cores: `--policy {longer}`."


def _is_all_luck(session: Session, match: Match, criteria: Criteria, tally: Tally) -> bool:
    """For a co-operative table that falls short of its target: whether random moves give the very same games.

    That a stronger player finds nothing would prove too little, since it may be blind in the same way.
    """
    if match.game.kind != "cooperative" or tally.sums[DECIDED] == 0 or len(match.contenders) > 1:
        return False
    verdict, _ = verdicts_of(match, Columns(match), criteria, tally, criteria.alpha)
    if not verdict.falls_short or match.lineup[0].policy is RANDOM:
        return False
    at_random = replace(match, lineup=(contender_of(match.game, "random"),) * match.players)
    stops = (min(tally.blocks, read_blocks(_MOST_GAMES, match)),)
    tasks = [Task(match, stops), Task(at_random, stops)]
    ours, theirs = playing.play(replace(session.workload, tasks=tasks), session.ctrl_c).tallies
    if ours is None or theirs is None or ours.sums[DECIDED] == 0:
        return False
    return ours.digest(match.players) == theirs.digest(match.players)
