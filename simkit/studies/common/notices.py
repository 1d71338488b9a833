"""The lines that many studies' pages share: warnings at the top, and requirements and the footer below."""

from collections.abc import Iterable, Sequence

from simkit.render.page import Line, Page, Tone
from simkit.render.words import capitalised, counted, duration, short, with_interval
from simkit.runner.playing import Timing
from simkit.studies.common import phrases
from simkit.studies.common.summary import Envelope, GameSummary, MatchSummary, Requirement

TONES: dict[str, Tone] = {
    "balanced": "good",
    "met": "good",
    "imbalanced": "bad",
    "failed": "bad",
    "undecided": "unsure",
}


def caveats(summary: MatchSummary) -> Page:
    """What a reader must know before the figures."""
    page: Page = []
    if changes := phrases.changes(summary):
        page.append(Line(f"Settings: {', '.join(changes)}"))
    page += [*stand_in_warning(summary), *file_notes(summary["file_notes"]), *partial_warning(summary)]
    return [*page, *play_warnings([summary])]


def play_warnings(matches: Sequence[MatchSummary]) -> Page:
    """Of games that were cut off, and of players who have not practised these rules."""
    page: Page = []
    if text := phrases.cut_off(matches):
        advice = (
            "Nobody wins such a game, and it counts only as far as it got. Raise max_turns or max_decisions."
        )
        page.append(Line(f"{capitalised(text)}. {advice}", "unsure"))
    players = [each for match in matches for each in match.get("played_by", [])]
    for policy in dict.fromkeys(each["policy"] for each in players if each.get("has_other_rules")):
        text = (
            f"`{short(policy)}` learned other rules than these, so it may miss what a change has made good."
        )
        page.append(Line(text, "unsure"))
    for label, after in {each["policy"]: each["after"] for each in players if "after" in each}.items():
        text = (
            f"The rules have had a small edit, so `{short(label)}` went on from the players stored before it."
            f" Its parameter after={after} repeats that, and after=0 has it learn from nothing."
        )
        page.append(Line(text, "quiet"))
    return page


def stand_in_warning(summary: Envelope) -> Page:
    text = phrases.stand_ins(summary["assumptions"])
    return [Line(text, "unsure")] if text else []


def file_notes(notes: Iterable[str]) -> Page:
    return [Line(f"Note: {note}", "unsure") for note in notes]


def partial_warning(summary: Envelope) -> Page:
    if summary["complete"]:
        return []
    return [Line("PARTIAL: the run was interrupted. These figures cover the games finished.", "unsure")]


def requirement(judged: Requirement) -> Line:
    condition = judged["condition"]
    if "step" in judged:
        condition += f" in {judged['step']}"
    if "cell" in judged:
        condition += f" with {phrases.describe_cell(judged['cell'])}"
    text = f"Required {condition}: {judged['status']}"
    value, interval = with_interval(judged["value"], judged["low"], judged["high"])
    if judged["value"] is not None:
        text += f" ({value})" if judged["low"] is None else f" ({value}, interval {interval})"
    return Line(text, TONES[judged["status"]])


def assumptions(summary: GameSummary, in_full: bool = False) -> Page:
    if in_full or len(summary["assumptions"]) <= 2:
        return [Line(f"Assumed: {assumption}", "quiet") for assumption in summary["assumptions"]]
    explain = f"`simkit describe {summary['game']}` explains them."
    return [Line(f"Assumed: {', '.join(phrases.assumed(summary))}. {explain}", "quiet")]


def who_played(matches: Sequence[MatchSummary]) -> Page:
    return [Line(text, "quiet") for text in phrases.who_played(matches)]


def footer(summary: MatchSummary, timing: Timing) -> Page:
    return footer_of_several(summary, [summary], timing)


def footer_of_several(summary: GameSummary, matches: Sequence[MatchSummary], timing: Timing) -> Page:
    work = []
    if timing["seconds"]:
        decimals = 0 if timing["games_per_second"] >= 10 else 2
        speed = f"{timing['games_per_second']:,.{decimals}f} games a second"
        work.append(
            f"Played in {duration(timing['seconds'])} on {counted(timing['threads'], 'threads')}: {speed}."
        )
    if timing["games_resumed"]:
        work.append(f"{counted(timing['games_resumed'], 'games')} came from checkpoints.")
    return [
        *assumptions(summary),
        *who_played(matches),
        Line(f"{_what_intervals_cover(matches)} Other ways of playing may give other results.", "quiet"),
        Line(" ".join(work), "quiet"),
    ]


def _what_intervals_cover(matches: Sequence[MatchSummary]) -> str:
    learners = [each.get("learners", 0) for match in matches for each in match.get("played_by", [])]
    if max(learners, default=0) > 1:
        return "Intervals cover sampling noise, and the differences between the learners."
    if any(learners):
        return "Intervals cover sampling noise only, and not how another training run would differ."
    return "Intervals cover sampling noise only."
