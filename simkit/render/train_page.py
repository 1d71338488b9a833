"""What `train` prints."""

from simkit.render import run_page, words
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, counted, in_points, short, written


def finding(summary: Summary) -> str:
    gain = summary["gain"]
    if gain["value"] is None:
        return "The training was stopped before any gain was confirmed"
    size, interval = in_points(gain["value"], gain["low"], gain["high"])
    verdict = {
        "stronger": "Stronger",
        "weaker": "Weaker, so keep the old values",
        "undecided": "No clear gain",
    }
    return f"{verdict[summary['verdict']]}: {size} points of win rate on fresh games ({interval})"


def train_page(summary: Summary) -> Page:
    counts = words.listed(list(map(str, summary["player_counts"])))
    size = f"{counted(summary['generations'], 'generations')}, {counted(summary['games'], 'games')}"
    parameters = [
        [each["parameter"], written(each["start"]), "pinned" if each["pinned"] else written(each["trained"])]
        for each in summary["parameters"]
    ]
    checks = [
        [
            str(each["players"]),
            short(each["against"] or "-", 28),
            f"{each['before']:.1%}",
            f"{each['win_rate']:.1%}",
            *in_points(each["gain"], each["gain_low"], each["gain_high"]),
        ]
        for each in summary["confirmation"]
    ]
    headings = [
        ">Players",
        "At a table of",
        ">Won before",
        ">Wins now",
        ">Gain",
        ">95% interval",
    ]
    advice = [
        Line("Give it to any command as below, or with --out DIR as --policy @DIR:"),
        Line(f"--policy {words.quoted(summary['policy'])}", verbatim=True),
    ]
    note = "`self` is the trained policy, so before is how the old one does against it."
    return [
        Line(f"{summary['title']}: training {short(summary['start'])}", "strong"),
        Line(f"Players: {counts}; {size}, seed {summary['seed']}"),
        *run_page.caveats(summary),
        Line(),
        Table(["Parameter", ">Start", ">Trained"], parameters),
        Line(),
        *[Table(headings, checks)] * bool(checks),
        *[Line(note, "quiet")] * any(each["against"] == "self" for each in summary["confirmation"]),
        Line(),
        Line(f"{finding(summary)}.", {"stronger": "good", "weaker": "bad"}.get(summary["verdict"], "unsure")),  # type: ignore[arg-type]
        *advice * (summary["verdict"] != "weaker"),
        Line(),
        *run_page.footer(summary),
    ]
