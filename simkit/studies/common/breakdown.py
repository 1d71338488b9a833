"""A game's own metrics by policy, and for winners against losers: their rows, and their tables."""

from typing import TypedDict

from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.watch.breakdown import LOSERS, WINNERS
from simkit.render.page import Line, Page, Table
from simkit.render.words import counted, short, with_reach
from simkit.stats.breakdown import estimator_of, games_broken_down, of_group
from simkit.studies.common.summary import Measure, as_measure

MAX_SHOWN = 8


class GroupRow(Measure):
    """One metric, for one player of a group."""

    metric: str
    group: str  # "winners", "losers", or a policy
    is_policy: bool
    is_rate: bool


class Breakdown(TypedDict):
    games: int  # the first of those played
    rows: list[GroupRow]


def breakdown_of(match: Match, tally: Tally, alpha: float) -> Breakdown:
    groups = {WINNERS: WINNERS, LOSERS: LOSERS}
    groups |= {str(number): each.label for number, each in enumerate(match.contenders)}
    rows: list[GroupRow] = [
        {
            "metric": split.name,
            "group": name,
            "is_policy": key.isdigit(),
            **as_measure(found),
            "is_rate": estimator_of(split) == "rate",
        }
        for key, name in groups.items()
        for split, found in of_group(match, tally, key, alpha).items()
    ]
    return {"games": games_broken_down(tally), "rows": rows}


def clear_differences(breakdown: Breakdown, of_policies: bool) -> list[list[GroupRow]]:
    """A row for each group, for each metric on which some two of their intervals are apart. Widest first."""
    by_metric: dict[str, list[GroupRow]] = {}
    for row in breakdown["rows"]:
        if row["is_policy"] == of_policies:
            by_metric.setdefault(row["metric"], []).append(row)
    gaps = {metric: _gap(rows) for metric, rows in by_metric.items()}
    return [by_metric[metric] for metric in sorted(gaps, key=lambda name: -gaps[name]) if gaps[metric] > 1]


def _gap(rows: list[GroupRow]) -> float:
    """Between the highest and the lowest, as a multiple of the width of their intervals."""
    known = sorted(
        (row["value"], row["high"] - row["low"])
        for row in rows
        if row["value"] is not None and row["low"] is not None and row["high"] is not None
    )
    if len(known) < 2:
        return 0.0
    (lowest, its_width), *_, (highest, other_width) = known
    return (highest - lowest) / (its_width + other_width) if highest > lowest else 0.0


def differences_table(breakdown: Breakdown, of_policies: bool, most: int = MAX_SHOWN) -> Page:
    differences = clear_differences(breakdown, of_policies)
    if not differences:
        return []
    heading = "Where the policies differ most" if of_policies else "Where winners differ most"
    groups = [
        f">{short(row['group'], 30) if of_policies else row['group'].capitalize()}" for row in differences[0]
    ]
    cells = [
        [
            rows[0]["metric"],
            *(with_reach(row["value"], row["low"], row["high"], row["is_rate"]) for row in rows),
        ]
        for rows in differences[:most]
    ]
    note = f"For one player, in the first {counted(breakdown['games'], 'games')}."
    if not of_policies:
        note += " Winners may do a thing because they are ahead, so this shows no cause."
    if len(differences) > most:
        note += f" {len(differences) - most} more differ, in --json and --out."
    return [Table([heading, *groups], cells), Line(note, "quiet")]
