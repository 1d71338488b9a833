"""What `tune` prints."""

import shlex
from typing import Any

from simkit.render import run_page, words
from simkit.render.page import Line, Page, Table, Tone
from simkit.render.sweep_page import describe_cell
from simkit.render.words import Summary, counted, listed, short, with_interval, written

RULES_FILE = "rules.toml"
_TONES: dict[str, Tone] = {"met": "good", "failed": "bad"}


def figure_names(goals: int) -> list[str]:
    return [f"goal-{number}" for number in range(1, goals + 1)]


def entries(summary: Summary) -> list[Summary]:
    """The best first, and the rules as they are last."""
    return [summary["best"], *summary["near_ties"], *[summary["unchanged"]] * bool(summary["best"]["change"])]


def flat_rows(summary: Summary) -> list[dict[str, Any]]:
    return [
        {"rules": name_of(entry), "change": entry["change"], "policy": entry["policy"], **goal}
        for entry in (*entries(summary), *summary["other_policies"])
        for goal in entry["goals"]
    ]


def name_of(entry: Summary) -> str:
    return describe_cell(entry["settings"]) if entry["change"] else "as they are"


def measured(goal: Summary) -> str:
    """What a goal's figure is."""
    return {"fair-seats": "furthest from fair", "fair-roles": "role furthest from fair"}.get(
        goal["goal"], str(goal["goal"].rpartition("=")[0])
    )


def finding(summary: Summary) -> str:
    best, goals = summary["best"], "the goal" + "s" * (len(summary["goals"]) > 1)
    if summary["verdict"] == "failed":
        closest = name_of(best) if best["change"] else "the rules as they are"
        return f"Nothing that was tried meets {goals}. The closest: {closest}"
    what = (
        f"{name_of(best)} is the smallest change found that meets"
        if best["change"]
        else "The rules as they are meet"
    )
    if summary["verdict"] == "undecided":
        return (
            f"It is not clear that anything meets {goals}; more games may settle it. The closest:"
            f" {name_of(best)}"
        )
    failed, unsure = (
        listed([short(each["policy"]) for each in summary["other_policies"] if each["status"] == status])
        for status in ("failed", "undecided")
    )
    caveat = (
        f", but it depends on play: not under {failed}"
        if failed
        else f"; under {unsure} that is not clear" * bool(unsure)
    )
    return f"{what} {goals}{caveat}"


def _figure(goal: Summary) -> str:
    scale, is_gap = 100 if goal["is_rate"] else 1, goal["goal"].startswith("fair-")
    value, _ = with_interval(goal["value"], goal["low"], goal["high"], goal["is_rate"])
    if goal["low"] is not None:
        reach = scale * max(goal["high"] - goal["value"], goal["value"] - goal["low"])
        value += f" ±{reach:.{len(value.removesuffix('%').partition('.')[2])}f}"
    return value.replace("%", "") if is_gap else value


def _table(summary: Summary, listed_entries: list[Summary], first: list[str], cells: Any) -> Table:
    several = len(summary["player_counts"]) > 1
    headings = [
        f">{measured(goal)}{' (points)' * goal['goal'].startswith('fair-')}"
        + f", {goal['players']} players" * several
        for goal in summary["best"]["goals"]
    ]
    rows = [[*cells(entry), *map(_figure, entry["goals"]), entry["status"]] for entry in listed_entries]
    return Table([*first, *headings, "Goals"], rows)


def tune_page(summary: Summary) -> Page:
    best, counts = summary["best"], listed(list(map(str, summary["player_counts"])))
    page: Page = [
        Line(
            f"{summary['title']}: tuning {listed(list(summary['vary']))} for {listed(summary['goals'])}",
            "strong",
        ),
        Line(
            f"Players: {counts}; {words.lineup(summary)}; {counted(summary['candidates'], 'candidates')},"
            f" {counted(summary['games'], 'games')}, seed {summary['seed']}"
        ),
        *run_page.caveats(summary),
        *(
            Line(f"{len(summary['refused']):,} more cannot be played, as {first}", "unsure")
            for first in summary["refused"][:1]
        ),
        Line(),
        _table(summary, entries(summary), ["Rules"], lambda entry: [name_of(entry)]),
        Line(
            "The best comes first, then its nearest rivals."
            f" Each played {counted(best['results'][-1]['games'], 'games')}"
            " that the search never saw.",
            "quiet",
        ),
        Line(),
    ]
    if summary["other_policies"]:
        under = _table(
            summary,
            summary["other_policies"],
            ["The best, played by"],
            lambda entry: [short(entry["policy"])],
        )
        page += [under, Line()]
    page.append(Line(f"{finding(summary)}.", _TONES.get(summary["verdict"], "unsure")))
    if best["change"] and best["status"] != "failed":
        flags = shlex.join(
            word for key, value in best["settings"].items() for word in ("--set", f"{key}={written(value)}")
        )
        on_top = ", on top of your own files" * any(each["flag"] != "plugin" for each in summary["files"])
        page += [
            Line(
                f"Give it to any command as below, or give --rules the {RULES_FILE} that --out saves{on_top}:"
            )
        ]
        page += [Line(flags, verbatim=True)]
    return [*page, Line(), *run_page.footer(summary)]
