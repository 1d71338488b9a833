"""Numbers and matches in words, the same way in every output."""

import shlex
from collections.abc import Mapping, Sequence
from math import floor, log10
from pathlib import Path
from typing import Any, TypeAlias

from simkit.kit.ruleset import STAND_IN
from simkit.render.page import Line, Page

Summary: TypeAlias = Mapping[str, Any]
FOREGONE = "the table nearly always wins, or nearly always loses"


def counted(count: int, plural: str) -> str:
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def span(low: object, high: object) -> str:
    return str(low) if low == high else f"{low} to {high}"


def written(value: Any) -> str:
    """A value as it would be typed after `--set KEY=`."""
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")


def with_interval(
    value: float | None, low: float | None, high: float | None, rate: bool = False
) -> tuple[str, str]:
    """A value and its interval, to as many decimals as the interval's width makes worth reading."""
    if value is None:
        return "-", "-"
    scale, unit = (100, "%") if rate else (1, "")
    width = scale * (high - low) if low is not None and high is not None else 0
    decimals = min(6, max(1, -floor(log10(width / 2)))) if width > 0 else 1

    def number(fraction: float) -> str:
        return f"{scale * fraction:,.{decimals}f}{unit}"

    return number(value), "-" if low is None or high is None else f"{number(low)} to {number(high)}"


def percent(rate: float) -> str:
    """Never rounds something rare to 0%, or something nearly sure to 100%."""
    rarity = min(rate, 1 - rate)
    decimals = max(1, -floor(log10(100 * rarity))) if rarity > 0 else 0
    return f"{rate:.{decimals}%}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    size, unit = next(
        each for each in ((86_400, "days"), (3600, "h"), (60, "min"), (0, "s")) if seconds >= 2 * each[0]
    )
    return f"{seconds / (size or 1):,.1f} {unit}"


def in_points(value: float | None, low: float | None, high: float | None) -> tuple[str, str]:
    """A difference of rates and its interval, in percentage points."""
    points, least, most = (None if each is None else 100 * each for each in (value, low, high))
    size, interval = with_interval(points, least, most)
    return "+" * bool(value and value > 0) + size, interval


def short(policy: str, most: int = 60) -> str:
    """A trained policy's label has dozens of parameters."""
    return policy if len(policy) <= most else f"{policy[:most].rpartition(',')[0] or policy[:most]},…"


def lineup(summary: Summary) -> str:
    labels = list(dict.fromkeys(summary["lineup"]))
    if len(labels) == 1:
        return f"every seat plays {short(labels[0])}"
    if summary["fixed_seats"]:
        return f"fixed seats: {', '.join(map(short, summary['lineup']))}"
    return " against ".join(f"{summary['lineup'].count(label)} {short(label)}" for label in labels)


def settings(summary: Summary) -> list[str]:
    return [f"{key}={written(value)}" for key, value in summary["settings_given"].items()]


def changes(summary: Summary) -> list[str]:
    """All that sets these rules apart from the game's own."""
    files = [Path(each["path"]).name for each in summary["files"] if each["flag"] != "plugin"]
    return [f"rules from {listed(files)}"] * bool(files) + settings(summary)


def quoted(word: str) -> str:
    return shlex.quote(word)


def fair_win_rate(summary: Summary) -> float:
    """What each seat would win, were all equal."""
    return float(sum(each["win_rate"] * each["seats"] for each in summary["policies"]) / summary["players"])


def verdicts(summary: Summary) -> list[tuple[str, str, str]]:
    """Each of a run's verdicts: what it is on, the word, and the reason."""
    main = {"competitive": "seats", "teams": "teams", "cooperative": "difficulty"}[summary["kind"]]
    found = [(main, summary["verdict"], summary["verdict_reason"])]
    if main == "seats" and "roles" in summary:
        found.append(("roles", summary["role_verdict"], summary["role_verdict_reason"]))
    return found


def file_notes(summary: Summary) -> Page:
    return [Line(f"Note: {note}", "unsure") for note in summary["file_notes"]]


def replay_command(summary: Summary, index: int) -> str:
    return command(summary, "replay", "--index", str(index))


def command(summary: Summary, name: str, *more: str) -> str:
    """One that plays the summary's match."""
    policies = list(summary["lineup"])
    while len(policies) > 1 and policies[-1] == policies[-2]:
        policies.pop()
    words = ["simkit", name, summary["game"], "--players", str(summary["players"])]
    words += [word for label in policies if policies != ["default"] for word in ("--policy", label)]
    words += [word for each in summary["files"] for word in (f"--{each['flag']}", each["path"])]
    words += [word for role in summary["cast"] or () for word in ("--role", role)]
    words += ["--fixed-seats"] * summary["fixed_seats"]
    words += [word for setting in settings(summary) for word in ("--set", setting)]
    words += ["--seed", str(summary["seed"])] * bool(summary["seed"])
    return shlex.join([*words, *more])


def assumed(summary: Summary) -> list[str]:
    """The short name of each assumption, which is its text up to the colon."""
    return [assumption.partition(":")[0] for assumption in summary["assumptions"]]


def assumed_in_short(summary: Summary) -> list[str]:
    """For a figure's footer."""
    names = assumed(summary)
    return [f"assumes {listed([*names[:2], *[f'{len(names) - 2} more'] * (len(names) > 2)])}"] * bool(names)


def stand_ins(assumptions: Sequence[str]) -> str:
    """A sentence that names the tables that are assumed as a whole, or nothing."""
    tables = [each.partition(STAND_IN)[0] for each in assumptions if STAND_IN in each]
    return f"Assumed stand-ins, not the published game's: {listed(tables)}." if tables else ""


def stand_in_warning(summary: Summary) -> Page:
    return [Line(text, "unsure")] if (text := stand_ins(summary["assumptions"])) else []


def assumptions(summary: Summary, in_full: bool = False) -> Page:
    if in_full or len(summary["assumptions"]) <= 2:
        return [Line(f"Assumed: {assumption}", "quiet") for assumption in summary["assumptions"]]
    explain = f"`simkit describe {summary['game']}` explains them."
    return [Line(f"Assumed: {', '.join(assumed(summary))}. {explain}", "quiet")]
