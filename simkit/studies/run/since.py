"""What a save did to a run's result, for `run --watch`."""

from typing import NamedTuple

from simkit.engine.match import Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.sources import code_digest, policy_digest
from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, with_reach
from simkit.studies.common.changes import changes_between, changes_table
from simkit.studies.run.summary import RunSummary, verdicts

_MOST_METRICS = 8


class Figure(NamedTuple):
    value: float | None
    low: float | None
    high: float | None
    is_rate: bool = True


class Code(NamedTuple):
    """Digests, which must be taken before a file is saved again."""

    rules: str
    policies: dict[str, str]  # by name


class Version(NamedTuple):
    ruleset: Ruleset
    code: Code
    summary: RunSummary


def code_in(match: Match) -> Code:
    policies = [each.policy for contender in match.contenders for each in contender.with_inner()]
    return Code(code_digest(match.game), {policy.name: policy_digest(policy) for policy in policies})


def page_since(before: Version, now: Version) -> Page:
    edits: Page = [Line("Since the last result", "strong")]
    if before.code.rules != now.code.rules:
        edits.append(Line("The code of the rules has changed."))
    for name, digest in now.code.policies.items():
        if before.code.policies.get(name, digest) != digest:
            edits.append(Line(f"The code of `{name}` has changed."))
    if changes := changes_between(before.ruleset, now.ruleset):
        edits.append(changes_table(changes))
    if before.summary["digest"] == now.summary["digest"]:
        return [*edits, Line("Every figure is as it was.")]
    words = {subject: word for subject, word, _ in verdicts(before.summary)}
    judged: Page = [
        Line(f"The verdict on the {subject} was {words[subject]}, and is now {word}.", "strong")
        for subject, word, _ in verdicts(now.summary)
        if words.get(subject, word) != word
    ]
    return paragraphs(edits, _figures(before.summary, now.summary), judged)


def page_so_far(before: Version, early: Version) -> Page:
    """It gives no verdict, which the rest of the games might change."""
    heading = f"So far, from the first {early.summary['games']:,} games"
    return [Line(heading, "strong"), *_figures(before.summary, early.summary)]


def _figures(before: RunSummary, now: RunSummary) -> Page:
    headlines, scores, all_metrics = _headlines(now), _scores(now), _metrics(now)
    old, new = _headlines(before) | _scores(before) | _metrics(before), headlines | scores | all_metrics
    moved = {name: _distance(old[name], figure) for name, figure in new.items() if name in old}
    metrics = sorted((name for name in all_metrics if moved.get(name)), key=lambda name: -moved[name])
    shown = [name for name in headlines if name in old] + [name for name in scores if moved.get(name)]
    rows = []
    for name in [*shown, *metrics[:_MOST_METRICS]]:
        way = "up" if (new[name].value or 0) > (old[name].value or 0) else "down"
        rows.append([name, with_reach(*old[name]), with_reach(*new[name]), way if moved[name] else ""])
    left_out = len(metrics) - _MOST_METRICS
    more = f" So did {counted(left_out, 'more metrics')}." if left_out > 0 else ""
    note = f"A figure has moved if its two intervals do not meet.{more}"
    return [Table(["Figure", ">Before", ">Now", "Moved"], rows), Line(note, "quiet")]


def _headlines(summary: RunSummary) -> dict[str, Figure]:
    figures = {}
    if "won" in summary:
        won = summary["won"]
        figures["Games won"] = Figure(won["value"], won["low"], won["high"])
    elif len(summary["policies"]) > 1:
        for policy in summary["policies"]:
            figures[f"Wins of {policy['policy']}"] = Figure(policy["win_rate"], policy["low"], policy["high"])
    else:
        for seat in summary["seats"]:
            figures[f"Seat {seat['seat']}'s share"] = Figure(
                seat["share"], seat["share_low"], seat["share_high"]
            )
    for role in summary.get("roles", []):
        figures[f"Wins of {role['role']}"] = Figure(role["win_rate"], role["low"], role["high"])
    length = summary["length"]
    return figures | {
        f"Length in {length['unit']}": Figure(length["mean"], length["low"], length["high"], False)
    }


def _scores(summary: RunSummary) -> dict[str, Figure]:
    return {
        f"Seat {seat['seat']}'s mean {summary['score_unit']}": Figure(
            seat["mean_score"], seat["score_low"], seat["score_high"], False
        )
        for seat in summary["seats"]
    }


def _metrics(summary: RunSummary) -> dict[str, Figure]:
    return {
        row["metric"]: Figure(row["value"], row["low"], row["high"], row["is_rate"])
        for row in summary["metrics"]
    }


def _distance(old: Figure, new: Figure) -> float:
    """Between their intervals, as a part of the larger figure. It is 0 if they meet, or if one has none."""
    if old.low is None or old.high is None or new.low is None or new.high is None:
        return 0.0
    gap = max(new.low - old.high, old.low - new.high)
    return gap / max(abs(old.low), abs(old.high), abs(new.low), abs(new.high)) if gap > 0 else 0.0
