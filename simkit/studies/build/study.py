from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.engine.columns import WHOLE_WIN, Columns
from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.deck_lists import Lists, has_lists
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.roles import role_named
from simkit.inputs.values import read_tolerance, whole_number
from simkit.kit.records import MAX_ROLES
from simkit.stats.intervals import ALPHA
from simkit.stats.moments import win_rate_of
from simkit.studies.build.decks import Deck, challenge_by, side_of, with_deck
from simkit.studies.build.judging import beats_them_all, verdict_on, verdict_without_rivals
from simkit.studies.build.options import Options
from simkit.studies.build.result import BuildResult
from simkit.studies.build.search import Played, search
from simkit.studies.build.summary import BuildSummary, Built
from simkit.studies.common import challengers, duels, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session, reseeded
from simkit.studies.common.summary import as_measure, as_share

DEFAULT_GAMES = 20_000
DEFAULT_CANDIDATES = 400
MAX_CANDIDATES = 20_000
_CANDIDATES_PART = 50  # of the games
_BEST, _ANSWER, _USUAL = range(3)  # each has deals of its own
_SEARCHING, _CONFIRMING = range(2)


@dataclass(frozen=True, kw_only=True)
class Question:
    match: Match
    first: list[Deck]  # that the search starts from
    candidates: int
    games: int
    tolerance: float


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    question: Question


def plan(options: Options) -> Plan:
    match = uniform_match_of(planning.inputs_of(options), "build")
    if lack := what_it_lacks(match):
        raise InputError(f"{match.game.name} {lack}", key="game")
    first = legal_lists(match)
    if options.side is not None:
        with blaming("side"):
            side = match.role_names[role_named(match, options.side)]
        if not (first := [deck for deck in first if deck.side == side]):
            raise InputError(f"the list of {side} is not legal, so nothing can be built from it", key="side")
    with blaming("candidates"):
        given = DEFAULT_CANDIDATES if options.candidates is None else options.candidates
        candidates = whole_number(given, "--candidates", 1, MAX_CANDIDATES)
    question = Question(
        match=match,
        first=first,
        candidates=candidates,
        games=planning.read_games(options.games, DEFAULT_GAMES, planning.MAX_GAMES // MAX_CANDIDATES),
        tolerance=read_tolerance(options.tolerance),
    )
    workload = planning.workload_of(tasks_at_most(question), options)
    return Plan(question=question, out=planning.read_out(options), workload=workload)


def what_it_lacks(match: Match) -> str | None:
    if not has_lists(match.game) or not challengers.can_be_challenged(match) or match.game.kind == "teams":
        return "has no decks to build: a game declares them with kit.deck_lists(), and gives those as `roles`"
    if Lists(match.ruleset).declared.size is None:
        return "does not say which decks are legal: give its kit.deck_lists() a size="
    if Lists(match.ruleset).declared.sides and len(set(match.cast)) < 2:
        return "needs a second side, for the first to meet"
    if len(match.role_names) > MAX_ROLES - 2:
        return f"has too many decks to add two: the limit is {MAX_ROLES}"
    return None if legal_lists(match) else "has no legal list to start from"


def legal_lists(match: Match) -> list[Deck]:
    lists = Lists(match.ruleset)
    decks = [Deck(side, cards) for side, cards in lists.by_side.items()]
    return [deck for deck in decks if lists.fault_in(deck.cards, deck.side) is None]


def tasks_at_most(question: Question) -> list[Task]:
    own_lists = 0 if question.match.has_rivals else len(question.match.role_names)
    games = question.games * (4 + own_lists + 2 * question.candidates // _CANDIDATES_PART)
    return [Task(question.match, (planning.read_blocks(games, question.match),))]


def execute(plan: Plan) -> BuildResult:
    with open_session(plan, "build", BuildResult) as session:
        return session.finish(BuildResult(study_build(session, plan.question)))


def study_build(session: Session, question: Question) -> BuildSummary:
    match = session.workload.players.ready_match(question.match, session.ctrl_c)
    fair = _level_to_beat(session, match, question.games)
    deck, tried = _search(session, reseeded(match, _BEST), question, question.first, question.candidates)
    best, answer = _confirmed(session, reseeded(match, _BEST), deck, "Built", question.games), None
    can_fill_the_table = match.players == 2 or match.game.mirrors is not False
    if match.has_rivals and can_fill_the_table and beats_them_all(best, fair, question.tolerance):
        side = side_of(match, deck, "Built")
        seated = with_deck(match, deck, side)
        facing = replace(reseeded(seated, _ANSWER), cast=(seated.role_names.index(side),))
        if first := [each for each in legal_lists(match) if each.side != side]:
            other, more = _search(session, facing, question, first, question.candidates // 2)
            answer = _confirmed(session, facing, other, "Answer", question.games)
            tried += more
    if match.has_rivals:
        verdict, reason = verdict_on(best, answer, fair, question.tolerance)
    else:
        verdict, reason = verdict_without_rivals(best, fair, question.tolerance)
    return {
        **session.summary("build", question.match),
        "tolerance": question.tolerance,
        "fair": fair,
        "table": Lists(match.ruleset).table,
        "candidates": tried,
        "verdict": verdict,
        "verdict_reason": reason,
        "best": best,
        "answer": answer,
    }


def _level_to_beat(session: Session, match: Match, games: int) -> float:
    """With rivals, a fair share. Without, what the best of the game's own lists wins in that place."""
    if match.has_rivals:
        return 1 / match.players
    own = [Deck(side, cards) for side, cards in Lists(match.ruleset).by_side.items()]
    return max(each.wins / each.games for each in _played(session, reseeded(match, _USUAL), own, games))


def _played(session: Session, match: Match, decks: Sequence[Deck], games: int) -> list[Played]:
    tables = [challenge_by(match, deck, "Candidate") for deck in decks]
    tasks = [Task(table, (planning.read_blocks(games, table),)) for table in tables]
    return [
        Played(tally.sums[Columns(table).first_policy] / WHOLE_WIN, tally.games)
        for table, tally in zip(tables, session.play(tasks), strict=True)
    ]


def _search(
    session: Session, match: Match, question: Question, first: Sequence[Deck], candidates: int
) -> tuple[Deck, int]:
    games = planning.divided_up(question.games, _CANDIDATES_PART)

    def play(decks: Sequence[Deck], times: int, round_: int) -> list[Played]:
        return _played(session, reseeded(match, _SEARCHING, round_), decks, times * games)

    return search(Lists(question.match.ruleset), first, candidates, play, match.seed)


def _confirmed(session: Session, match: Match, deck: Deck, name: str, games: int) -> Built:
    table, lists = challenge_by(reseeded(match, _CONFIRMING), deck, name), Lists(match.ruleset)
    (tally,) = session.play([Task(table, (planning.read_blocks(games, table),), watch="sides")])
    met = {table.role_names[role]: role for role in table.cast}
    key = f"meeting {'share' if table.has_rivals else 'wins'} {table.challenger}"
    shares = {side: win_rate_of(tally, f"{key} {role}", ALPHA / len(met)) for side, role in met.items()}
    in_common = {side: (Counter(deck.cards) & Counter(lists.by_side[side])).total() for side in met}
    closest = max(in_common, key=in_common.__getitem__)
    return {
        "side": deck.side,
        "lines": lists.lines(deck.cards, table.role_names[table.challenger]),  # type: ignore[typeddict-item]
        "share": as_measure(duels.share(table, tally, table.lineup[0], ALPHA)),
        "meetings": [
            {"against": side, **as_share(each)} for side, each in shares.items() if each.value is not None
        ],
        "closest": closest,
        "in_common": in_common[closest],
    }


STUDY = Study(Options, plan, execute, BuildResult)
build = STUDY.function
