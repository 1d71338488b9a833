"""What `train` prints."""

from simkit.render.page import Line, Page, Table, Tone, paragraphs
from simkit.render.shell import quoted
from simkit.render.words import counted, in_points, listed, short, written
from simkit.studies.common import notices
from simkit.studies.common.summary import mean_score_of
from simkit.studies.train.summary import TrainSummary

_VERDICTS = {"stronger": "Stronger", "weaker": "Weaker, so keep the old values", "undecided": "No clear gain"}
_TONES: dict[str, Tone] = {"stronger": "good", "weaker": "bad", "undecided": "unsure"}


def train_page(summary: TrainSummary) -> Page:
    return paragraphs(
        _heading(summary),
        _parameters(summary),
        _confirmation(summary),
        _answer(summary),
        notices.footer(summary, summary["timing"]),
    )


def finding(summary: TrainSummary) -> str:
    gain = summary["gain"]
    if gain["value"] is None:
        return "The training was stopped before any gain was confirmed"
    size, interval = in_points(gain["value"], gain["low"], gain["high"])
    return f"{_VERDICTS[summary['verdict']]}: {size} points of win rate on fresh games ({interval})"


def _heading(summary: TrainSummary) -> Page:
    counts = listed([str(count) for count in summary["player_counts"]])
    size = f"{counted(summary['generations'], 'generations')}, {counted(summary['games'], 'games')}"
    return [
        Line(f"{summary['title']}: training {short(summary['start'])}", "strong"),
        Line(f"Players: {counts}; {size}, seed {summary['seed']}"),
        *notices.caveats(summary),
    ]


def _parameters(summary: TrainSummary) -> Page:
    rows = [
        [each["parameter"], written(each["start"]), "pinned" if each["pinned"] else written(each["trained"])]
        for each in summary["parameters"]
    ]
    return [Table(["Parameter", ">Start", ">Trained"], rows)]


def _confirmation(summary: TrainSummary) -> Page:
    if not summary["confirmation"]:
        return []
    rows = [
        [
            str(each["players"]),
            short(each["against"] or "-", 28),
            f"{each['before']:.1%}",
            f"{each['win_rate']:.1%}",
            *in_points(each["gain"], each["gain_low"], each["gain_high"]),
            mean_score_of(each),
        ]
        for each in summary["confirmation"]
    ]
    headings = [">Players", "At a table of", ">Won before", ">Wins now", ">Gain", ">95% interval"]
    page: Page = [Table([*headings, f">Mean {summary['score_unit']}"], rows)]
    if any(each["against"] == "self" for each in summary["confirmation"]):
        page.append(
            Line("`self` is the trained policy, so before is how the old one does against it.", "quiet")
        )
    return page


def _answer(summary: TrainSummary) -> Page:
    page: Page = [Line(f"{finding(summary)}.", _TONES[summary["verdict"]])]
    if summary["verdict"] != "weaker":
        page.append(Line("Give it to any command as below, or with --out DIR as --policy @DIR:"))
        page.append(Line(f"--policy {quoted(summary['policy'])}", verbatim=True))
    return page
