"""What `learn` prints."""

from math import ceil

from simkit.render.page import Line, Page, Table, Tone, paragraphs
from simkit.render.shell import quoted
from simkit.render.words import counted, in_points, short, with_interval, with_reach
from simkit.studies.common import notices
from simkit.studies.common.summary import has_rivals
from simkit.studies.learn.summary import LearnSummary, RivalRow

_VERDICTS = {
    "improving": "It was still improving",
    "settled": "It had levelled off",
    "undecided": "It is not clear whether it was still improving",
}
_TONES: dict[str, Tone] = {"improving": "unsure", "settled": "good", "undecided": "unsure"}


def learn_page(summary: LearnSummary) -> Page:
    return paragraphs(
        _heading(summary), _against(summary), _answer(summary), notices.footer(summary, summary["timing"])
    )


def finding(summary: LearnSummary) -> str:
    if summary["kept_to_the_bot"]:
        return f"It found nothing better than {short(summary['start'] or '')}, so it plays just as that does"
    gain = summary["late_gain"]
    if summary["aim"] == "wins":
        size, interval = in_points(gain["value"], gain["low"], gain["high"])
        lead = f"{size} points of win rate"
    else:
        size, interval = with_interval(gain["value"], gain["low"], gain["high"])
        lead = f"{size} {summary['unit'] if summary['aim'] == 'turns' else summary['score_unit']}"
    verdict = _VERDICTS[summary["verdict"]]
    return f"{verdict}: its lead over a player with half the practice is {lead} ({interval})"


def _heading(summary: LearnSummary) -> Page:
    start = f"on top of {short(summary['start'])}" if summary["start"] else "from the rules alone"
    players, games = counted(summary["players"], "players"), counted(summary["practice_games"], "games")
    decisions = counted(summary["practice_decisions"], "decisions")
    return [
        Line(f"{summary['title']}: a player learned {start}", "strong"),
        Line(f"{players}, {games} of practice ({decisions}), seed {summary['seed']}"),
        *notices.caveats(summary),
    ]


def _against(summary: LearnSummary) -> Page:
    first = "Alone at a table of" if has_rivals(summary) else "Every seat plays"
    headings = [first, ">Games", ">Wins", ">95% interval", f">Mean {summary['score_unit']}"]
    if summary["aim"] == "turns":
        headings.append(f">Mean {summary['unit']}")
    page: Page = [Table(headings, [_cells(row, summary) for row in summary["against"]])]
    if has_rivals(summary):
        page.append(
            Line(f"These games are fresh. An equal player would win {summary['against'][0]['fair']:.1%}.")
        )
    if any(row["met_in_practice"] for row in summary["against"]):
        page.append(Line("* It met this policy in some of its practice, so may know its habits.", "quiet"))
    return page


def _cells(row: RivalRow, summary: LearnSummary) -> list[str]:
    cells = [
        short(row["policy"]) + (" *" if row["met_in_practice"] else ""),
        f"{row['games']:,}",
        *with_interval(row["win_rate"], row["low"], row["high"], rate=True),
        with_reach(row["mean_score"], row["score_low"], row["score_high"]),
    ]
    return [*cells, f"{row['length']:.1f}"] if summary["aim"] == "turns" else cells


def _answer(summary: LearnSummary) -> Page:
    page: Page = [Line(f"{finding(summary)}.", _TONES[summary["verdict"]])]
    if summary["verdict"] == "improving":
        millions = ceil(4 * summary["practice_decisions"] / 10**6)
        page.append(Line(f"More practice should make it stronger: try --decisions {millions}M."))
    elif summary["verdict"] == "settled":
        page.append(Line("That does not make it perfect: a learner can stall and then gain again.", "quiet"))
    if summary["policy"] == "learned":
        return [*page, Line("It was not saved. Give --out DIR to keep it.")]
    return [
        *page,
        Line("Give it to any command:"),
        Line(f"--policy {quoted(summary['policy'])}", verbatim=True),
    ]
