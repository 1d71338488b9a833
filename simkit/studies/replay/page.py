"""What `replay` prints."""

from itertools import groupby

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import capitalised, counted, listed, short
from simkit.studies.common import notices
from simkit.studies.replay.summary import ReplaySummary

_FIRST_LINES, _LAST_LINES = 2000, 100


def replay_page(summary: ReplaySummary) -> Page:
    title = f"{summary['title']}: game {summary['index']} of seed {summary['seed']}"
    position = summary["final_position"]
    return paragraphs(
        [Line(f"{title}, {counted(summary['players'], 'players')}", "strong"), *notices.caveats(summary)],
        [Line(story(summary), verbatim=True)],
        [Line(position, verbatim=True)] if position else [],
        [final_scores(summary)],
        [Line(ending(summary), "strong"), *notices.assumptions(summary), *notices.who_played([summary])],
    )


def story(summary: ReplaySummary) -> str:
    """A line for each step, with the turn's number beside the first of each turn."""
    unit = summary["unit"].removesuffix("s").capitalize()
    width = max(len("Set-up"), len(f"{unit} {summary['length']}")) + 2
    told = [step for step in summary["steps"] if step["text"]]
    lines = []
    for turn, steps in groupby(told, lambda step: step["turn"]):
        label = f"{unit} {turn}" if turn else "Set-up"
        for step in steps:
            lines.append(label.ljust(width) + step["text"])
            label = ""
    if len(lines) > _FIRST_LINES + 2 * _LAST_LINES:
        gap = f"... {len(lines) - _FIRST_LINES - _LAST_LINES:,} lines are left out here. --json has them all."
        lines = [*lines[:_FIRST_LINES], gap, *lines[-_LAST_LINES:]]
    return "\n".join(lines)


def final_scores(summary: ReplaySummary) -> Table:
    rows = []
    for seat in summary["seats"]:
        who = f"{seat['seat']} ({seat['role']})" if "role" in seat else str(seat["seat"])
        rows.append([who, short(seat["policy"]), str(seat["score"])])
    return Table(["Seat", "Policy", f">{capitalised(summary['score_unit'])}"], rows)


def ending(summary: ReplaySummary) -> str:
    after = f"after {counted(summary['length'], summary['unit'])}"
    if summary["outcome"] == "truncated":
        return f"The game is cut off {after}."
    winners = [seat for seat in summary["seats"] if seat["won"]]
    if not winners:
        return f"Nobody wins, {after}."
    names = listed([str(seat["seat"]) for seat in winners])
    who = f"Seat {names} wins" if len(winners) == 1 else f"Seats {names} share the win"
    if any(seat["score"] == winners[0]["score"] and not seat["won"] for seat in summary["seats"]):
        return f"{who} {after}, ahead of a seat with the same score."
    return f"{who} {after}."
