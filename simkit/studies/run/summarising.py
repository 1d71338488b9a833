"""Makes a run's summary from its tally."""

from collections.abc import Mapping
from itertools import permutations

from simkit import games
from simkit.engine.columns import OUTCOMES, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.runner.playing import Timing
from simkit.stats import stopping
from simkit.stats.breakdown import turns_by_seat
from simkit.stats.conditions import Effects, Judgement, judge
from simkit.stats.intervals import Estimate, estimate, quantile, standard_deviation
from simkit.stats.verdict import role_shares, seat_shares
from simkit.studies.common.breakdown import breakdown_of
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.summary import (
    Requirement,
    as_mean_score,
    as_measure,
    as_share,
    as_win_rate,
    match_summary,
    rules_as_played,
    timed,
)
from simkit.studies.run.judging import by_condition, verdicts_of
from simkit.studies.run.summary import (
    BrokenDown,
    Counts,
    Length,
    MatchupRow,
    MetricRow,
    OfSides,
    OutcomeRow,
    PolicyRow,
    Precision,
    RoleRow,
    RunSummary,
    SeatRow,
    TurnsTaken,
)


def summarise(
    match: Match,
    criteria: Criteria,
    tally: Tally,
    complete: bool,
    effects: Effects | None = None,
    timing: Timing | None = None,
) -> RunSummary:
    """`effects` are those of any cards that the criteria's conditions name."""
    columns = Columns(match)
    alpha = criteria.alpha
    found = {name: estimate(tally, column, alpha) for name, column in columns.by_name.items()}
    verdict, role_verdict = verdicts_of(match, columns, criteria, tally, alpha)
    verdicts = by_condition(verdict, role_verdict)

    of_sides: OfSides = {}
    if match.role_names:
        of_sides["roles"] = _roles(found, role_shares(tally, columns, alpha))
        of_sides["matchups"] = _matchups(found, match)
        of_sides["role_verdict"] = role_verdict.word
        of_sides["role_verdict_reason"] = role_verdict.reason
    if "won" in found:
        of_sides["won"] = {**as_measure(found["won"]), "target": criteria.target}

    turns = turns_by_seat(match, tally, alpha)
    broken_down: BrokenDown = {"breakdown": breakdown_of(match, tally, alpha)} if turns else {}
    if turns and not games.includes(match.game):
        broken_down["rules"] = rules_as_played(match.ruleset)
    if criteria.by_skill:
        broken_down["by_skill"] = list(criteria.by_skill)
    return {
        **match_summary("run", match, complete),
        "games": tally.games,
        "games_cut_off": {"share": tally.cut_off, "most": tally.cut_off},
        "blocks": tally.blocks,
        "seatings": tally.seatings,
        "tolerance": criteria.tolerance,
        "precision": _precision(criteria, tally, columns),
        "verdict": verdict.word,
        "verdict_reason": verdict.reason,
        "games_needed": verdict.games_needed,
        "seats": _seats(found, seat_shares(tally, columns, match.players, alpha), turns),
        "policies": _policies(found, match),
        **of_sides,
        "outcomes": {name: found[name].number for name in OUTCOMES},
        "length": _length(found["length"], tally, match.game.unit),
        "metrics": _metrics(found, columns),
        **broken_down,
        "curves": [
            {"metric": each.name, "axis": each.curve, "per": each.per}
            for each in match.game.metrics
            if each.curve
        ],
        "notable_games": notable_games(tally),
        "requirements": [
            _requirement(each) for each in judge(criteria.conditions, tally, verdicts, alpha, effects)
        ],
        "digest": tally.digest(match.players),
        **timed(timing),
    }


def counts_of(match: Match, criteria: Criteria, tally: Tally) -> Counts:
    columns = Columns(match).by_name
    outcomes: list[OutcomeRow] = []
    for index, name in enumerate(OUTCOMES):
        rate = estimate(tally, columns[name], criteria.alpha)
        games = tally.sums[index]
        outcomes.append(
            {"outcome": name, "games": games, "rate": rate.number, "low": rate.low, "high": rate.high}
        )
    return {
        "outcomes": outcomes,
        "lengths": [{"length": length, "games": games} for length, games in sorted(tally.lengths.items())],
        "scores": [
            {"score": score, "winners": tally.winning_scores[score], "others": tally.other_scores[score]}
            for score in sorted(tally.winning_scores + tally.other_scores)
        ],
    }


def notable_games(tally: Tally) -> dict[str, int | None]:
    """The game that `replay --find` tells for each outcome: the first, where several qualify."""
    firsts = {name: tally.first_with.get(name) for name in OUTCOMES[1:]}
    return {"longest": tally.longest[1], "shortest": tally.shortest[1], **firsts}


def _requirement(judged: Judgement) -> Requirement:
    found = judged.estimate
    return {
        "condition": judged.condition.text,
        "status": judged.status,
        "value": found.value,
        "low": found.low,
        "high": found.high,
    }


def _precision(criteria: Criteria, tally: Tally, columns: Columns) -> Precision | None:
    if criteria.precision is None:
        return None
    return {
        "target": criteria.precision,
        "reached": stopping.is_precise(tally, columns, criteria.precision, criteria.alpha),
    }


def _seats(found: Mapping[str, Estimate], shares: list[Estimate], turns: list[Estimate]) -> list[SeatRow]:
    rows: list[SeatRow] = []
    for seat, share in enumerate(shares, 1):
        score = found[f"seat{seat}.mean_score"]
        taken: TurnsTaken = {"turns": turns[seat - 1].number} if turns else {}
        rows.append(
            {
                "seat": seat,
                **as_win_rate(found[f"seat{seat}.win_rate"]),
                **as_mean_score(score),
                **as_share(share),
                **taken,
            }
        )
    return rows


def _policies(found: Mapping[str, Estimate], match: Match) -> list[PolicyRow]:
    return [
        {
            "policy": each.label,
            **as_win_rate(found[f"policy.{each.label}.win_rate"]),
            "seats": match.lineup.count(each),
            **as_mean_score(found[f"policy.{each.label}.mean_score"]),
        }
        for each in match.contenders
    ]


def _roles(found: Mapping[str, Estimate], shares: Mapping[str, Estimate]) -> list[RoleRow]:
    rows: list[RoleRow] = []
    for role, share in shares.items():
        rate = found[f"role.{role}.win_rate"]
        rows.append(
            {"role": role, "win_rate": rate.value, "low": rate.low, "high": rate.high, **as_share(share)}
        )
    return rows


def _matchups(found: Mapping[str, Estimate], match: Match) -> list[MatchupRow]:
    rows: list[MatchupRow] = []
    for role, other in permutations(match.role_names, 2):
        if share := found.get(f"role.{role}.against.{other}"):
            rows.append(
                {"role": role, "against": other, "share": share.value, "low": share.low, "high": share.high}
            )
    return rows


def _metrics(found: Mapping[str, Estimate], columns: Columns) -> list[MetricRow]:
    """The game's own."""
    return [
        {
            "metric": name,
            **as_measure(found[name]),
            "family": column.family,
            "is_rate": column.kind == "rate",
            "help": column.help,
        }
        for name, column in columns.by_name.items()
        if column.index >= columns.first_metric
    ]


def _length(mean: Estimate, tally: Tally, unit: str) -> Length:
    return {
        "unit": unit,
        "mean": mean.number,
        "low": mean.low,
        "high": mean.high,
        "sd": standard_deviation(tally.lengths),
        "p5": quantile(tally.lengths, 5),
        "p50": quantile(tally.lengths, 50),
        "p95": quantile(tally.lengths, 95),
        "min": tally.shortest[0],
        "max": tally.longest[0],
    }
