"""How long each game took, from a column of durations or from the times when it began and ended."""

import re

from simkit.errors import InputError
from simkit.studies.playtests import cells
from simkit.studies.playtests.headings import words_of
from simkit.studies.playtests.sheet import Column, Sheet

_MINUTES_IN = {"hours": 60.0, "minutes": 1.0, "seconds": 1 / 60}
_UNITS = {
    "hours": r"h|hrs?|hours?|hh? mm(?: ss)?",
    "minutes": r"m|mins?|minutes?|mm? ss",
    "seconds": r"s|secs?|seconds?",
}
_COLONS = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?")
_WITH_UNIT = re.compile(r"([\d.,]+) ?(hours?|hrs?|h|minutes?|mins?|m|'|seconds?|secs?|s|\")\.?,? ?(?:and )?")
_TIME_OF_DAY = re.compile(r"(?:.*[ t])??(\d\d?)(?:[:.h]([0-5]\d)(?::(\d\d))?)? ?(?:([ap])\.?m\.?)?")
_TOO_MANY_HOURS = 10  # so 35:20 is minutes and seconds
_USUAL_HOURS = 2  # so 1:15 is hours and minutes


def is_a_duration(text: str) -> bool:
    """Whether it can only be a time, and not a count of turns."""
    return bool(_COLONS.fullmatch(text) or _WITH_UNIT.match(text.lower().lstrip("~ ")))


def is_a_time_of_day(text: str) -> bool:
    found = _TIME_OF_DAY.fullmatch(text.lower())
    return bool(found and (found[2] or found[4]) and int(found[1]) <= 24)


def unit_in(heading: str) -> str | None:
    words = words_of(heading, with_brackets=True)
    spelled = [unit for unit, pattern in _UNITS.items() if re.search(rf"\b(?:{pattern})$", words)]
    return spelled[0] if spelled else None


class Timer:
    """Reads the minutes of a row. `reading` says how, for the user."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._column = sheet, sheet.column("minutes")
        self._unit = self._before_the_colon = "minutes"
        self._is_padded, self.reading = False, "the minutes"
        if self._column:
            self._find_units(self._column)

    def _find_units(self, column: Column) -> None:
        stated = unit_in(column.heading)
        self._unit = stated or "minutes"
        self.reading = f"the time taken, in {self._unit}"
        texts = self._sheet.texts(column)
        clocks = [found for text in texts if (found := _COLONS.fullmatch(text))]
        # A spreadsheet makes 35:20:00 of 35:20.
        self._is_padded = all(each[3] == "00" for each in clocks) and any(
            int(each[1]) >= _TOO_MANY_HOURS for each in clocks
        )
        pairs = [found for found in clocks if found[3] is None or self._is_padded]
        firsts = [int(found[1]) for found in pairs]
        if not firsts:
            return
        is_spelled_out = re.search(r"[hm]:[ms]", column.heading.lower())
        if stated == "hours" or is_spelled_out:
            self._before_the_colon = stated or "hours"
        elif max(firsts) < _TOO_MANY_HOURS and min(firsts) <= _USUAL_HOURS and len(pairs) < len(texts):
            self._before_the_colon = "hours"  # as when 1:15 stands among 45 and 50
        elif stated == "minutes" or (max(firsts) >= _TOO_MANY_HOURS and min(firsts) > _USUAL_HOURS):
            self._before_the_colon = "minutes"
        elif max(firsts) < _TOO_MANY_HOURS and min(firsts) <= _USUAL_HOURS:
            self._before_the_colon = "hours"
        else:
            raise self._sheet.fault(
                self._sheet.header,
                column,
                f"{pairs[firsts.index(min(firsts))][0]} may be hours and minutes, or minutes and seconds."
                " Rename the column 'Duration (h:mm)' or 'Duration (mm:ss)'",
            )
        after = "minutes" if self._before_the_colon == "hours" else "seconds"
        self.reading = f"the time taken ({pairs[0][0]} is {self._before_the_colon} and {after})"

    def minutes(self, row: int) -> float | None:
        sheet = self._sheet
        if stated := sheet.read(row, self._column, self._duration):
            return stated
        if not (sheet.column("start") and sheet.column("end")):
            return None
        start, end = (sheet.read(row, sheet.column(each), _time_of_day) for each in ("start", "end"))
        if start is None or end is None:
            return None
        # From 11:30 to 1:00 passes noon or midnight, and from 23:30 to 1:00 passes midnight.
        minutes = (end - start) % (60 * (12 if end < start < 13 * 60 else 24))
        if minutes > 60 * _TOO_MANY_HOURS:
            message = f"this game would have taken {minutes / 60:.0f} hours; write both times as in 19:30"
            raise sheet.fault(row, sheet.column("end"), message)
        return minutes or None

    def _duration(self, text: str) -> float:
        if clock := _COLONS.fullmatch(text):
            first, second, third = (int(part or 0) for part in clock.groups())
            if clock[3] is None or self._is_padded:
                return (first + second / 60) * _MINUTES_IN[self._before_the_colon]
            if first >= _TOO_MANY_HOURS and third == 0:
                return first + second / 60
            return 60 * first + second + third / 60
        return _in_words(text.lower(), self._unit)


def _in_words(text: str, usual_unit: str) -> float:
    """As in "45", "45 min", "1h15" or "1 hour 5 minutes"."""
    minutes, unit = 0.0, usual_unit
    rest = re.sub(r"^(?:~|about |approx\.? )\s*", "", text)
    while part := _WITH_UNIT.match(rest):
        given = {"h": "hours", "m": "minutes", "'": "minutes"}.get(part[2][0], "seconds")
        minutes += cells.amount(part[1]) * _MINUTES_IN[given]
        rest, unit = rest[part.end() :], "minutes" if given == "hours" else "seconds"
    try:
        return minutes + (cells.amount(rest) * _MINUTES_IN[unit] if rest else 0)
    except InputError:
        raise InputError(f"this must be a time such as 45, 45 min or 1h15, not {text!r}") from None


def _time_of_day(text: str) -> float:
    """In minutes since midnight."""
    found = _TIME_OF_DAY.fullmatch(text.lower())
    if not found or not is_a_time_of_day(text):
        raise InputError(f"this must be a time of day such as 19:30 or 7:30 pm, not {text!r}")
    hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    return 60 * hour + int(found[2] or 0) + int(found[3] or 0) / 60
