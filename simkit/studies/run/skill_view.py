"""The headline figures by level of skill, as tables of text and as rows."""

from collections.abc import Sequence
from typing import Literal

from simkit.render.page import Line, Page, Table
from simkit.render.words import capitalised, percent, short
from simkit.studies.common.phrases import to_three_figures
from simkit.studies.common.skill import SkillRow
from simkit.studies.run.summary import RunSummary

Key = Literal["shares", "role_shares"]
MOST_SHOWN = 6  # seats or roles; of more, those that win most and least


def name_of(row: SkillRow) -> str:
    if row["level"] in ("random", "bot", "search"):
        return short(row["policy"], 24) if row["level"] != "search" else "a search"
    return "experts, mixed" if row["level"] == "mixed" else row["level"]


def headings_of(summary: RunSummary, key: Key) -> dict[str, str]:
    """For each share that is shown."""
    shares = next(row[key] for row in summary["by_skill"] if row["level"] == "expert")
    ranked = sorted(shares, key=lambda name: shares[name]["value"] or 0)
    shown = {*ranked[: MOST_SHOWN // 2], *ranked[-MOST_SHOWN // 2 :]}
    if summary["kind"] == "cooperative":
        return dict.fromkeys(shares, "Wins")
    are_seats = summary["kind"] == "competitive" and key == "shares"
    return {name: f"Seat {name}" if are_seats else capitalised(name) for name in shares if name in shown}


def skill_tables(summary: RunSummary) -> list[Page]:
    rows = summary.get("by_skill")
    if not rows:
        return []
    unit = summary["length"]["unit"]
    headings = ["Everyone plays", ">Practice", *_share_headings(summary, "shares"), f">{capitalised(unit)}"]
    shows_score = summary["kind"] == "cooperative" and any(row["mean_score"] for row in rows)
    cells = []
    for row in rows:
        practice = row["practice_decisions"]
        line = [name_of(row), f"{to_three_figures(practice):,}" if practice else ""]
        line += [*_share_cells(summary, row, "shares"), f"{row['length']:,.1f}"]
        cells.append([*line, f"{row['mean_score']:,.1f}"] if shows_score else line)
    pages: list[Page] = [[Table([*headings, ">Score"] if shows_score else headings, cells)]]
    if rows[0]["role_shares"]:
        cells = [[name_of(row), *_share_cells(summary, row, "role_shares")] for row in rows]
        pages.append([Table(["Everyone plays", *_share_headings(summary, "role_shares")], cells)])
    pages[-1].append(Line(_note(rows), "quiet"))
    return pages


def _share_headings(summary: RunSummary, key: Key) -> list[str]:
    return [*(f">{each}" for each in headings_of(summary, key).values()), ">± points"]


def _share_cells(summary: RunSummary, row: SkillRow, key: Key) -> list[str]:
    cells, reaches = [], []
    for name in headings_of(summary, key):
        share = row[key][name]
        value, low, high = share["value"], share["low"], share["high"]
        cells.append("-" if value is None else f"{value:.1%}")
        if value is not None and low is not None and high is not None:
            reaches.append(max(high - value, value - low))
    return [*cells, f"{100 * max(reaches):.1f}" if reaches else "-"]


def _note(rows: Sequence[SkillRow]) -> str:
    text = "Beginner to expert are the learners after so many decisions of practice, and not people."
    if any(row["level"] == "mixed" for row in rows):
        text += " Mixed experts never met in practice."
    for row in rows:
        if row["level"] != "expert" and row["cut_off"] >= 0.01:
            text += f" Under {name_of(row)}, {percent(row['cut_off'])} of games were cut off."
    return text


def flat_rows(rows: Sequence[SkillRow]) -> list[dict[str, object]]:
    """One for each level and share."""
    keys: dict[Key, str] = {"shares": "main", "role_shares": "roles"}
    return [
        {
            "level": row["level"],
            "policy": row["policy"],
            "practice_decisions": row["practice_decisions"],
            "games": row["games"],
            "verdict_on": verdict_on,
            "name": name,
            "share": share["value"],
            "low": share["low"],
            "high": share["high"],
            "length": row["length"],
            "mean_score": row["mean_score"],
        }
        for row in rows
        for key, verdict_on in keys.items()
        for name, share in row[key].items()
    ]
