from simkit.studies.common.summary import Interval, Measure, PlayedSummary, Share, has_rivals, share_bounds


class Rate(Interval):
    win_rate: float | None  # None if no game had it


class SideRow(Rate, Share):
    """Against the other sides. The intervals of the shares hold for all the sides at once."""

    side: str


class Cell(Rate, Share):
    """One side, in the games where another seat has `against`. The shares' intervals hold for all at once."""

    side: str
    against: str
    going_first: Measure | None  # with two players: its win rate from seat 1


class SeatRow(Share):
    seat: int


class TeamRow(Rate):
    """Its interval holds for all the teams at once."""

    team: list[str]


class MatchupsSummary(PlayedSummary):
    tolerance: float
    fair: float  # what each side would win, were all equal
    verdict: str
    verdict_reason: str
    sides: list[SideRow]  # the best first
    cells: list[Cell]
    seats: list[SeatRow]  # apart from the sides
    teams: list[TeamRow]  # of a co-operative game, the best first
    always_meet: bool  # whether every side is in every game
    has_fixed_starts: bool  # whether a seat always starts in the same place


LOPSIDED = 0.1  # above a fair share. Designers of duels commonly accept up to 60 to 40.


def lopsided(summary: MatchupsSummary) -> list[Cell]:
    """Of a duel, the worst first. At a larger table a cell mostly shows how strong its side is."""
    cells = summary["cells"] if summary["players"] == 2 and has_rivals(summary) else []
    found = [cell for cell in cells if (cell["share_low"] or 0) > summary["fair"] + LOPSIDED]
    return sorted(found, key=lambda cell: -(cell["share"] or 0))


def beats_every_other(summary: MatchupsSummary, side: str) -> bool:
    cells = [cell for cell in summary["cells"] if cell["side"] == side != cell["against"]]
    return bool(cells) and all((cell["share_low"] or 0) > summary["fair"] for cell in cells)


def furthest_side(summary: MatchupsSummary) -> SideRow | None:
    """Of those that are clearly not fair. One strong side pulls all the others down, but not as far."""
    if summary["verdict"] != "imbalanced":
        return None
    least, most = summary["fair"] - summary["tolerance"], summary["fair"] + summary["tolerance"]
    unfair = [
        row
        for row in summary["sides"]
        if (bounds := share_bounds(row)) and (bounds[0] > most or bounds[1] < least)
    ]
    return max(unfair, key=lambda row: round(abs((row["share"] or 0) - summary["fair"]), 9), default=None)
