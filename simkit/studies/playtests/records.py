"""What a log says of one game. Whatever it does not say is None."""

from dataclasses import dataclass, field


@dataclass
class Player:
    names: set[str] = field(default_factory=set)  # all that the log calls them
    groups: set[str] = field(default_factory=set)  # their team, role, deck or colour
    is_named: bool = False  # by more than a number
    seat: int | None = None  # from 0
    score: float | None = None
    has_won: bool | None = None


@dataclass
class RealGame:
    players: list[Player]  # in any order
    scores: list[float] = field(default_factory=list)  # of every player, or of every side, in any order
    stated: dict[str, float] = field(default_factory=dict)  # such as the "winning score", by meaning
    winning_sides: int | None = None  # how many. A side is a team, or a player who is in none.
    is_drawn: bool = False  # and the log does not say between whom
    winning_teams: set[str] = field(default_factory=set)  # those that it names by the game's own roles
    length: float | None = None
    rounds: float | None = None
    minutes: float | None = None
    version: str = ""

    @property
    def size(self) -> int:
        return len(self.players)

    def seat_has_won(self, seat: int) -> bool | None:
        for player in self.players:
            if player.seat == seat and player.has_won is not None:
                return player.has_won
        others = [player for player in self.players if player.seat is None]
        marks = {player.has_won for player in others}
        return marks.pop() if len(marks) == 1 else None

    def winners(self) -> list[Player]:
        return [player for player in self.players if player.has_won]
