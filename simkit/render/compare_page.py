"""What `compare` prints."""

import re

from simkit.render import run_page, words
from simkit.render.check_page import changes_table
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, counted, percent, with_interval

MAX_SHOWN = 25
MAX_CHANGES_SHOWN = 30


def is_headline(row: Summary) -> bool:
    return bool(row["metric"] in ("length", "won") or row["metric"].endswith(".win_rate"))


def distinct(summary: Summary) -> list[Summary]:
    """Without the figures that only repeat another."""
    sides = (summary["baseline"], summary["variant"])
    all_won = not any(side["outcomes"]["no_winner"] or side["outcomes"]["truncated"] for side in sides)
    return [
        row
        for row in summary["differences"]
        if not (all_won and re.fullmatch(r"(seat\d|role\.\w+|policy\..+)\.share", row["metric"]))
        and not (len(sides[0]["policies"]) == 1 and row["metric"].startswith("policy."))
    ]


def finding(summary: Summary) -> str:
    labels = [row["label"] for row in distinct(summary)]
    moved = [row for row in distinct(summary) if row["label"] == "moved"]
    open_ = f", and {labels.count('undecided')} undecided" * ("undecided" in labels)
    if not moved:
        return f"No figure clearly moved: {labels.count('negligible')} negligible{open_}"
    return f"{len(moved)} of {len(labels)} figures moved{open_}; {moved[0]['metric']} moved most"


def _cells(row: Summary) -> list[str]:
    scale, unit = (100, "%") if row["is_rate"] else (1, "")
    low, high = (None if row[end] is None else scale * row[end] for end in ("low", "high"))
    change, interval = with_interval(scale * row["difference"], low, high)
    decimals = len(change.partition(".")[2])
    sides = (f"{scale * row[side]:,.{decimals}f}{unit}" for side in ("baseline", "variant"))
    sign = "+" * (row["difference"] > 0)
    return [row["metric"], *sides, f"{sign}{change}{' points' * row['is_rate']}", interval, row["label"]]


def compare_page(summary: Summary) -> Page:
    before, after, rows = summary["baseline"], summary["variant"], distinct(summary)
    changes, size = summary["changes"], counted(before["blocks"], "deals")
    table = [counted(before["players"], "players"), words.lineup(before), *words.changes(before)]
    page: Page = [
        Line(
            f"{before['title']}: a variant against the baseline on the same {size}, seed {before['seed']}",
            "strong",
        ),
        Line(f"Baseline: {', '.join(table)}"),
        *words.stand_in_warning(summary),
        *words.file_notes(after),
        *run_page.partial_warning(summary),
        Line(),
        changes_table(changes[:MAX_CHANGES_SHOWN])
        if changes
        else Line("The variant is the same as the baseline."),
        *[Line(f"And {len(changes) - MAX_CHANGES_SHOWN} more changes.")] * (len(changes) > MAX_CHANGES_SHOWN),
        Line(),
    ]
    notable = [row for row in rows if row["label"] == "moved"][:MAX_SHOWN]
    shown = [row for row in rows if row in notable or is_headline(row)]
    page.append(
        Table(
            ["Metric", ">Baseline", ">Variant", ">Difference", ">95% interval", "Label"],
            list(map(_cells, shown)),
        )
    )
    page += [
        Line(f"This is {len(shown)} of {len(rows)} figures; --json and --out have them all.", "quiet"),
        Line(),
        Line(f"{finding(summary)}.", "strong"),
    ]
    points = before["tolerance"] * 100
    margin = f"{points:g} points for a rate, and {points / 50:g} standard deviations otherwise"
    page.append(Line(f"To have moved, a figure must clearly differ by more than {margin}."))
    for name, side in (("Baseline", before), ("Variant", after)):
        page += [Line(f"{name}, {on}: {word}. {reason}") for on, word, reason in words.verdicts(side)]
        if cut := side["outcomes"]["truncated"]:
            page.append(
                Line(f"{percent(cut)} of its games were cut off, and count as far as they got.", "unsure")
            )
    page += [*run_page.requirements(summary["requirements"]), Line()]
    if saved := [max(0, row["variance_saved"]) for row in shown if row["variance_saved"] is not None]:
        part = " to ".join(dict.fromkeys(f"{end:.0%}" for end in (min(saved), max(saved))))
        page.append(Line(f"Playing the same deals removed {part} of these figures' variance.", "quiet"))
    return [*page, *run_page.footer(summary)]
