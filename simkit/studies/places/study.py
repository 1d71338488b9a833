from dataclasses import dataclass, replace

from simkit.engine.columns import DECIDED, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.settings import apply_setting
from simkit.inputs.values import read_tolerance
from simkit.kit import Game, Metric
from simkit.kit.board_sheets import boards_of
from simkit.kit.starting_places import RANDOM_STARTS, starts_of
from simkit.stats.intervals import ALPHA, Estimate, estimate
from simkit.stats.moments import keys_after, win_rate_of
from simkit.stats.verdict import Verdict, judge_shares, judge_spread, seat_shares
from simkit.studies.common import challengers, duels, planning, saving
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session, reseeded
from simkit.studies.common.summary import as_measure, as_share
from simkit.studies.places.layout import map_of
from simkit.studies.places.options import Options
from simkit.studies.places.result import PlacesResult
from simkit.studies.places.summary import MetricRow, PlacesSummary, StartRow, figure_name

DEFAULT_GAMES = 50_000
_NO_STARTS = Verdict("undecided", "The game declares no starting places with kit.starts().")


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    tolerance: float


def plan(options: Options) -> Plan:
    match = uniform_match_of(planning.inputs_of(options), "places")
    if not boards_of(match.game.rules):
        raise InputError(f"{match.game.name} has no board: a game declares one with kit.board()", key="game")
    tasks = tasks_for(match, planning.read_games(options.games, DEFAULT_GAMES))
    return Plan(
        tolerance=read_tolerance(options.tolerance),
        out=planning.read_out(options),
        workload=planning.workload_of(tasks, options),
    )


def tasks_for(match: Match, games: int) -> list[Task]:
    """The game as it is, and then, if it has starts, the same with those dealt out at random."""
    as_given = Task(match, (planning.read_blocks(games, match),))
    if not starts_of(match.game.state):
        return [as_given]
    # All the seatings of a deal have the same starts, so more deals with fewer seatings say more.
    shuffled = replace(reseeded(match, 0), draws_roles=challengers.can_be_challenged(match))
    if not match.ruleset.values[RANDOM_STARTS]:
        shuffled = replace(shuffled, ruleset=apply_setting(match.ruleset, RANDOM_STARTS, True))
    return [as_given, Task(shuffled, (planning.read_blocks(games, shuffled),), watch="starts")]


def metrics_on_a_map(game: Game) -> list[tuple[str, Metric]]:
    """Each with its name, which for a metric by seat has the seat's number too."""
    found = []
    for metric in game.metrics:
        if metric.by_item and metric.event.item in boards_of(game.rules):
            prefixes = [f"seat{seat + 1}." for seat in range(game.players[1])] if metric.by_seat else [""]
            found += [(prefix + metric.name, metric) for prefix in prefixes]
    return found


def figure_names(game: Game) -> list[str]:
    return ["starts", "starts-map", *(figure_name(name) for name, _ in metrics_on_a_map(game))]


def execute(plan: Plan) -> PlacesResult:
    tasks = list(plan.workload.tasks)
    figures = figure_names(tasks[0].match.game)
    with open_session(plan, "places", PlacesResult, lambda: saving.file_names((), figures)) as session:
        return session.finish(PlacesResult(study_places(session, tasks, plan.tolerance)))


def study_places(session: Session, tasks: list[Task], tolerance: float) -> PlacesSummary:
    match, (as_given, *shuffled) = tasks[0].match, session.play(tasks)
    if match.has_rivals:
        fair = duels.fair_share(match, shuffled[0] if shuffled else as_given)
    else:
        fair = as_given.sums[DECIDED] / as_given.games
    starts, seats, verdict = list[StartRow](), list[Estimate](), _NO_STARTS
    for tally in shuffled:
        starts, verdict = _starts(match, tally, fair, tolerance)
        seats = seat_shares(tally, Columns(match), match.players, ALPHA) if match.has_rivals else []
    return {
        **session.summary("places", match),
        "tolerance": tolerance,
        "fair": fair,
        "verdict": verdict.word,
        "verdict_reason": verdict.reason,
        "maps": [map_of(match.ruleset, board) for board in boards_of(match.game.rules)],
        "metrics": _metrics(match, as_given),
        "starts": sorted(starts, key=lambda row: -(row["win_rate"] or 0)),
        "seats": [{"seat": seat, **as_share(share)} for seat, share in enumerate(seats, 1)],
    }


def _metrics(match: Match, tally: Tally) -> list[MetricRow]:
    columns, rows = Columns(match).by_name, list[MetricRow]()
    for name, metric in metrics_on_a_map(match.game):
        board = str(metric.event.item)
        for place in match.ruleset.names(board):
            if column := columns.get(f"{name}.{place}"):  # which an empty seat lacks
                rows.append(
                    {
                        "board": board,
                        "metric": name,
                        "place": place,
                        **as_measure(estimate(tally, column)),
                        "is_rate": column.kind == "rate",
                        "help": column.help,
                    }
                )
    return rows


def _starts(match: Match, tally: Tally, fair: float, tolerance: float) -> tuple[list[StartRow], Verdict]:
    (declared,) = starts_of(match.game.state).values()
    places, used = getattr(match.ruleset.record(), declared.board), keys_after(tally, "start wins")
    rows: list[StartRow] = []
    shares: dict[str, Estimate] = {}
    for (number,) in used:
        name, rate = (
            match.ruleset.names(declared.board)[number],
            win_rate_of(tally, f"start wins {number}", ALPHA),
        )
        key = f"start {'share' if match.has_rivals else 'wins'} {number}"
        shares[name] = win_rate_of(tally, key, ALPHA / len(used))
        rows.append(
            {
                "board": declared.board,
                "place": name,
                "seat": None if match.ruleset.values[RANDOM_STARTS] else places[number]._start,
                "win_rate": rate.value,
                "low": rate.low,
                "high": rate.high,
                **as_share(shares[name]),
            }
        )
    if match.has_rivals:
        return rows, judge_shares(match, tally, "start", shares, fair, tolerance)
    if len(used) == match.players:
        return rows, Verdict("undecided", "The table wins together, and every start is in every game.")
    return rows, duels.unless_foregone(judge_spread("start", shares, tolerance), match, tally, tolerance)


STUDY = Study(Options, plan, execute, PlacesResult)
places = STUDY.function
