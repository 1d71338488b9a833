"""Numbers and lists in words, the same way in every output."""

from collections.abc import Sequence
from math import floor, log10
from typing import Any

_TIME_UNITS = ((86_400, "days"), (3600, "h"), (60, "min"))


def counted(count: int, plural: str) -> str:
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def players(counts: int | Sequence[int]) -> str:
    """As in "1 player", or "2, 3 and 4 players"."""
    *smaller, largest = [counts] if isinstance(counts, int) else counts
    return listed([*map(str, smaller), counted(largest, "players")])


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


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


def with_reach(value: float | None, low: float | None, high: float | None, rate: bool = False) -> str:
    """A value and the longer side of its interval, as in 41.2% ±0.6, for a table with little room."""
    text, _ = with_interval(value, low, high, rate)
    if value is None or low is None or high is None:
        return text
    reach = max(high - value, value - low) * (100 if rate else 1)
    return f"{text} ±{reach:.{decimals_in(text)}f}"


def decimals_in(number: str) -> int:
    return len(number.removesuffix("%").partition(".")[2])


def percent(rate: float) -> str:
    """Never rounds something rare to 0%, or something nearly sure to 100%."""
    rarity = min(rate, 1 - rate)
    decimals = max(1, -floor(log10(100 * rarity))) if rarity > 0 else 0
    return f"{rate:.{decimals}%}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    for size, unit in _TIME_UNITS:
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return "under 0.1 s" if 0 < seconds < 0.05 else f"{seconds:,.1f} s"


def in_points(value: float | None, low: float | None, high: float | None) -> tuple[str, str]:
    """A difference of rates and its interval, in percentage points."""
    points, least, most = (None if each is None else 100 * each for each in (value, low, high))
    size, interval = with_interval(points, least, most)
    sign = "+" if value and value > 0 else ""
    return sign + size, interval


def short(policy: str, most: int = 60) -> str:
    """A trained policy's label has dozens of parameters."""
    return policy if len(policy) <= most else f"{policy[:most].rpartition(',')[0] or policy[:most]},…"
