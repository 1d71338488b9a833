"""The verdict at one table, and whether another table's disagrees with it."""

from collections.abc import Sequence

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.stats.breakdown import turns_by_seat
from simkit.stats.intervals import ALPHA, estimate
from simkit.stats.verdict import furthest_gap
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.session import Session
from simkit.studies.common.summary import as_measure
from simkit.studies.report.summary import RolesVerdict, TableVerdict
from simkit.studies.run.judging import shares_judged, verdicts_of
from simkit.studies.run.other_play import with_play_tested


def verdict_at(match: Match, criteria: Criteria, tally: Tally, alpha: float = ALPHA) -> TableVerdict:
    columns = Columns(match)
    verdict, on_roles = verdicts_of(match, columns, criteria, tally, alpha)
    shares, fair = shares_judged(match, columns, criteria, tally, alpha)
    roles: RolesVerdict | None = None
    if match.game.kind == "competitive" and match.role_names:
        gap = furthest_gap(*shares_judged(match, columns, criteria, tally, alpha, of_roles=True))
        roles = {"verdict": on_roles.word, "verdict_reason": on_roles.reason, "gap": as_measure(gap)}
    return {
        "players": match.players,
        "policy": match.lineup[0].label,
        "games": tally.games,
        "verdict": verdict.word,
        "verdict_reason": verdict.reason,
        "falls_short": verdict.falls_short,
        "fair": fair,
        "shares": [
            {"name": name, "share": share.value, "low": share.low, "high": share.high}
            for name, share in shares.items()
        ],
        "gap": as_measure(furthest_gap(shares, fair)),
        "roles": roles,
        "length": estimate(tally, columns.by_name["length"]).number,
        "no_winner": estimate(tally, columns.by_name["no_winner"]).number,
        "turns": [each.number for each in turns_by_seat(match, tally, alpha)],
    }


def play_and_judge(session: Session, tasks: Sequence[Task], criteria: Criteria) -> list[TableVerdict]:
    """The verdicts hold for all the tables at once."""
    return [
        verdict_at(
            task.match, with_play_tested(session, task.match, criteria, tally), tally, ALPHA / len(tasks)
        )
        for task, tally in zip(tasks, session.play(tasks), strict=True)
    ]


def gap_of(judged: TableVerdict | RolesVerdict) -> float:
    """It is 0 if no game had a winner."""
    return judged["gap"]["value"] or 0


def disagree(usual: TableVerdict, other: TableVerdict) -> bool:
    """Firm verdicts differ, or whoever was most favoured, or least, is now clearly on the other side."""
    opposites = {"balanced", "imbalanced"}
    words = {"imbalanced" if each.get("falls_short") else each["verdict"] for each in (usual, other)}
    if words == opposites:
        return True
    if (
        usual["roles"]
        and other["roles"]
        and {usual["roles"]["verdict"], other["roles"]["verdict"]} == opposites
    ):
        return True
    if words != {"imbalanced"}:
        return False
    gaps = [(row["share"] or 0) - usual["fair"] for row in usual["shares"]]
    furthest = max(range(len(gaps)), key=lambda place: abs(gaps[place]))
    now = other["shares"][furthest]
    if gaps[furthest] > 0:
        return now["high"] is not None and now["high"] < usual["fair"]
    return now["low"] is not None and now["low"] > usual["fair"]
