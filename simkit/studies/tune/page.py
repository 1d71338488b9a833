"""What `tune` prints."""

from collections.abc import Sequence

from simkit.render.page import Line, Page, Table, Tone, paragraphs
from simkit.render.shell import quoted
from simkit.render.words import counted, listed, short, with_reach
from simkit.studies.common import notices, phrases
from simkit.studies.tune.summary import Entry, GoalRow, TuneSummary, entries, is_about_fairness, name_of

RULES_FILE = "rules.toml"
_TONES: dict[str, Tone] = {"met": "good", "failed": "bad"}
_OF_FAIRNESS = {"fair-seats": "furthest from fair", "fair-roles": "role furthest from fair"}


def tune_page(summary: TuneSummary) -> Page:
    games = counted(summary["best"]["results"][-1]["games"], "games")
    finalists: Page = [
        _table(summary, "Rules", [(name_of(entry), entry) for entry in entries(summary)]),
        Line(
            f"The best comes first, then its nearest rivals. Each played {games} that the search never saw.",
            "quiet",
        ),
    ]
    others = [(short(entry["policy"]), entry) for entry in summary["other_policies"]]
    return paragraphs(
        _heading(summary),
        finalists,
        [_table(summary, "The best, played by", others)] if others else [],
        [Line(f"{finding(summary)}.", _TONES.get(summary["verdict"], "unsure")), *_how_to_use_it(summary)],
        notices.footer(summary, summary["timing"]),
    )


def measured(goal: GoalRow) -> str:
    """What a goal's figure is."""
    return _OF_FAIRNESS.get(goal["goal"], goal["goal"].rpartition("=")[0])


def finding(summary: TuneSummary, name: str | None = None) -> str:
    """`name` is what to call the best change, in place of its settings."""
    best = summary["best"]
    name = name if name and best["change"] else name_of(best)
    goals = "the goals" if len(summary["goals"]) > 1 else "the goal"
    if summary["verdict"] == "failed":
        closest = name if best["change"] else "the rules as they are"
        return f"Nothing that was tried meets {goals}. The closest: {closest}"
    if summary["verdict"] == "undecided":
        unclear = f"It is not clear that anything meets {goals}; more games may settle it."
        return f"{unclear} The closest: {name}"
    if best["change"]:
        answer = f"{name} is the smallest change found that meets {goals}"
    else:
        answer = f"The rules as they are meet {goals}"
    if failed := _other_policies_with(summary, "failed"):
        return f"{answer}, but it depends on play: not under {failed}"
    if unsure := _other_policies_with(summary, "undecided"):
        return f"{answer}; under {unsure} that is not clear"
    return answer


def _other_policies_with(summary: TuneSummary, status: str) -> str:
    return listed([short(each["policy"]) for each in summary["other_policies"] if each["status"] == status])


def _heading(summary: TuneSummary) -> Page:
    counts = listed([str(count) for count in summary["player_counts"]])
    size = f"{counted(summary['candidates'], 'candidates')}, {counted(summary['games'], 'games')}"
    page: Page = [
        Line(
            f"{summary['title']}: tuning {listed(list(summary['vary']))} for {listed(summary['goals'])}",
            "strong",
        ),
        Line(f"Players: {counts}; {phrases.lineup(summary)}; {size}, seed {summary['seed']}"),
        *notices.caveats(summary),
    ]
    if refused := summary["refused"]:
        page.append(Line(f"{len(refused):,} more cannot be played, as {refused[0]}", "unsure"))
    return page


def _table(summary: TuneSummary, first_heading: str, named: Sequence[tuple[str, Entry]]) -> Table:
    headings = []
    for goal in summary["best"]["goals"]:
        heading = f">{measured(goal)}"
        if is_about_fairness(goal):
            heading += " (points)"
        if len(summary["player_counts"]) > 1:
            heading += f", {counted(goal['players'], 'players')}"
        headings.append(heading)
    rows = [[name, *map(_figure, entry["goals"]), entry["status"]] for name, entry in named]
    return Table([first_heading, *headings, "Goals"], rows)


def _figure(goal: GoalRow) -> str:
    text = with_reach(goal["value"], goal["low"], goal["high"], goal["is_rate"])
    return text.replace("%", "") if is_about_fairness(goal) else text


def _how_to_use_it(summary: TuneSummary) -> Page:
    best = summary["best"]
    if not best["change"] or best["status"] == "failed":
        return []
    advice = f"Give it to any command as below, or give --rules the {RULES_FILE} that --out saves"
    if any(each["flag"] != "plugin" for each in summary["files"]):
        advice += ", on top of your own files"
    flags = [f"--set {quoted(setting)}" for setting in phrases.settings(best["settings"])]
    return [Line(f"{advice}:"), Line(" ".join(flags), verbatim=True)]
