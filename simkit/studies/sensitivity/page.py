"""What `sensitivity` prints."""

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, in_points, listed, with_interval, with_reach, written
from simkit.stats.differences import FEW_CUT_OFF
from simkit.studies.common import notices, phrases
from simkit.studies.sensitivity.summary import ChangeRow, SensitivitySummary, by_setting


def sensitivity_page(summary: SensitivitySummary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    usual = summary["baseline"]
    heading: Page = [
        Line(f"{summary['title']}: what moves {summary['metric']}, {size}, seed {summary['seed']}", "strong"),
        Line(f"Play: {phrases.lineup(summary)}"),
        *notices.caveats(summary),
        Line(
            "As the rules are, it is"
            f" {with_reach(usual['value'], usual['low'], usual['high'], summary['is_rate'])}."
        ),
    ]
    settings = by_setting(summary)
    clear = {key: rows for key, rows in settings.items() if any(row["is_clear"] for row in rows)}
    cells = [
        [key, written(row["usual"]), written(row["tried"]), *_change(row, summary)]
        for key, rows in clear.items()
        for row in rows
    ]
    change = ">Change (points)" if summary["is_rate"] else ">Change"
    table: Page = [Table(["Setting", ">From", ">To", change, ">Interval"], cells)] if cells else []
    if unclear := [key for key in settings if key not in clear]:
        table.append(Line(f"No clear effect in these games: {listed(unclear)}."))
    if summary["refused"]:
        table.append(Line(f"These cannot be played: {listed(summary['refused'])}."))
    table.append(
        Line("Each setting moved by itself. The 95% intervals hold for all the rows at once.", "quiet")
    )
    return paragraphs(
        heading, table, [Line(f"{finding(summary)}.", "strong")], notices.footer(summary, summary["timing"])
    )


def _change(row: ChangeRow, summary: SensitivitySummary) -> tuple[str, str]:
    if summary["is_rate"]:
        return in_points(row["value"], row["low"], row["high"])
    size, interval = with_interval(row["value"], row["low"], row["high"])
    return (f"+{size}" if (row["value"] or 0) > 0 else size), interval


def finding(summary: SensitivitySummary) -> str:
    clear = [row for row in summary["changes"] if row["is_clear"]]
    if not clear and summary.get("games_cut_off", {"most": 0})["most"] > FEW_CUT_OFF:
        return f"No setting clearly moves {summary['metric']}, but the games that were cut off could hide one"
    if not clear:
        return f"No setting clearly moves {summary['metric']}"
    top = max(clear, key=lambda row: abs(row["value"] or 0))
    size = _change(top, summary)[0] + (" points" if summary["is_rate"] else "")
    return (
        f"{top['setting']} moves {summary['metric']} most: by {size},"
        f" from {written(top['usual'])} to {written(top['tried'])}"
    )
