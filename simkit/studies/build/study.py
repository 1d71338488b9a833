from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.engine.columns import DECIDED, WHOLE_WIN, Columns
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
from simkit.studies.build.decks import Deck, challenge_by, free_name, with_deck
from simkit.studies.build.judging import beats_them_all, verdict_on
from simkit.studies.build.options import Options
from simkit.studies.build.result import BuildResult
from simkit.studies.build.search import Played, search
from simkit.studies.build.summary import BuildSummary, Built
from simkit.studies.common import challengers, duels, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.phrases import FOREGONE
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
    if len(match.role_names) > MAX_ROLES - 2:
        return f"has too many decks to add two: the limit is {MAX_ROLES}"
    return None if legal_lists(match) else "has no legal list to start from"


def legal_lists(match: Match) -> list[Deck]:
    lists = Lists(match.ruleset)
    decks = [Deck(side, cards) for side, cards in lists.by_side.items()]
    return [deck for deck in decks if lists.fault_in(deck.cards, deck.side) is None]


def tasks_at_most(question: Question) -> list[Task]:
    games = question.games * (4 + 2 * question.candidates // _CANDIDATES_PART)
    return [Task(question.match, (planning.read_blocks(games, question.match),))]


def execute(plan: Plan) -> BuildResult:
    with open_session(plan, "build", BuildResult) as session:
        return session.finish(BuildResult(study_build(session, plan.question)))


def study_build(session: Session, question: Question) -> BuildSummary:
    match = session.workload.players.ready_match(question.match, session.ctrl_c)
    fair, name = _fair_share(session, match, question.games), free_name(match, "Built")
    deck, tried = _search(session, reseeded(match, _BEST), question, question.first, question.candidates)
    best, answer = _confirmed(session, reseeded(match, _BEST), deck, name, question.games), None
    can_fill_the_table = match.players == 2 or match.game.mirrors is not False
    if match.has_rivals and can_fill_the_table and beats_them_all(best, fair, question.tolerance):
        seated = with_deck(match, deck, name)
        facing = replace(reseeded(seated, _ANSWER), cast=(seated.role_names.index(name),))
        other, more = _search(session, facing, question, legal_lists(match), question.candidates // 2)
        answer = _confirmed(session, facing, other, free_name(seated, "Answer"), question.games)
        tried += more
    verdict, reason = verdict_on(best, answer, fair, question.tolerance)
    if verdict == "sound" and not match.has_rivals and min(fair, 1 - fair) < 2 * question.tolerance:
        verdict, reason = "undecided", f"No deck can show what it is worth, since {FOREGONE}."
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


def _fair_share(session: Session, match: Match, games: int) -> float:
    """Without rivals, how often the game's own lists win."""
    if match.has_rivals:
        return 1 / match.players
    (tally,) = session.play([Task(reseeded(match, _USUAL), (planning.read_blocks(4 * games, match),))])
    return tally.sums[DECIDED] / tally.games


def _search(
    session: Session, match: Match, question: Question, first: Sequence[Deck], candidates: int
) -> tuple[Deck, int]:
    name, games = free_name(match, "Candidate"), planning.divided_up(question.games, _CANDIDATES_PART)

    def play(decks: Sequence[Deck], times: int, round_: int) -> list[Played]:
        tables = [challenge_by(reseeded(match, _SEARCHING, round_), deck, name) for deck in decks]
        tasks = [Task(table, (planning.read_blocks(times * games, table),)) for table in tables]
        return [
            Played(tally.sums[Columns(table).first_policy] / WHOLE_WIN, tally.games)
            for table, tally in zip(tables, session.play(tasks), strict=True)
        ]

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
        "lines": lists.lines(deck.cards, name),  # type: ignore[typeddict-item]
        "share": as_measure(duels.share(table, tally, table.lineup[0], ALPHA)),
        "meetings": [
            {"against": side, **as_share(each)} for side, each in shares.items() if each.value is not None
        ],
        "closest": closest,
        "in_common": in_common[closest],
    }


STUDY = Study(Options, plan, execute, BuildResult)
build = STUDY.function
