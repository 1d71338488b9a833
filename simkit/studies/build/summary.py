from typing import Literal, TypeAlias, TypedDict

from simkit.studies.common.summary import Measure, PlayedSummary, Share

BuildVerdict: TypeAlias = Literal["broken", "strong", "sound", "undecided"]


class CardLine(TypedDict):
    """A line of a sheet of deck lists."""

    deck: str
    card: str
    copies: int


class Meeting(Share):
    """The intervals hold for all the sides at once."""

    against: str


class Built(TypedDict):
    """Its figures are from fresh games, which played no part in choosing it."""

    side: str  # whose list the search came from
    lines: list[CardLine]
    share: Measure  # of the games with a winner; without rivals, of all
    meetings: list[Meeting]
    closest: str  # the list, of those that it met, with which it has most cards in common
    in_common: int


class BuildSummary(PlayedSummary):
    tolerance: float
    fair: float
    table: str  # that holds the lists
    candidates: int  # that were tried
    verdict: BuildVerdict
    verdict_reason: str
    best: Built
    answer: Built | None  # the best that was found against it


def size_of(built: Built) -> int:
    return sum(line["copies"] for line in built["lines"])
