"""Who played one game of a log, where they sat, and what they scored."""

import re

from simkit.render.words import listed
from simkit.studies.playtests import cells
from simkit.studies.playtests.entry import Entry
from simkit.studies.playtests.headings import words_of
from simkit.studies.playtests.records import Player, RealGame
from simkit.studies.playtests.sheet import Sheet

# Owners of a score whom the rest of the log will call something else.
_NOBODY_IN_PARTICULAR = re.compile(
    r"my|our|their|your|opp|opponent|\d (?:st|nd|rd|th)\b.*|first|second|third"
)


class Seating:
    """Reads the players of each game. It holds what is true of the whole log."""

    def __init__(self, sheet: Sheet, usual_players: int) -> None:
        self._sheet, self._usual, self._roles = sheet, usual_players, {words_of(role) for role in sheet.roles}
        self._owners = list(dict.fromkeys(each.whose for each in sheet.columns if each.whose))
        seats = [cells.ordinal(text) for each in sheet.all_of("seat") for text in sheet.texts(each)]
        self._first_seat = 0 if 0 in seats and not sheet.is_from_a_tracker else 1
        says_who_began = sheet.all_of("seat", "order", "first", "went first")
        self._numbers_are_seats = not says_who_began and not sheet.is_from_a_tracker
        self.took_numbers_for_seats = False

    def read(self, entry: Entry) -> RealGame:
        sheet = self._sheet
        if sheet.is_by_player:
            logged = [self._player(row, "") for row in entry.rows]
            self._seat_by_name(logged)
        else:
            logged = [self._player(entry.rows[0], whose) for whose in self._owners_in(entry.rows[0])]
        loose = [] if sheet.is_by_player else self._read_lists(entry, logged)
        own = [each.score for each in logged if each.score is not None]
        scores = own if len(own) >= len(loose) else loose
        if sheet.is_from_a_tracker and not any(scores):
            scores = []
        if self._are_sides(logged):
            logged = []
        size = self._size(entry, logged, scores)
        if len(scores) > size:
            raise entry.fault("score", f"there are {len(scores)} scores for a table of {size}")
        players = [each for each in logged if each.names or each.groups or sheet.is_by_player]
        real = RealGame([*players, *(Player() for _ in range(size - len(players)))], scores)
        if not scores:
            for player in real.players:
                player.score = None
        self._seat_the_rest(entry, real)
        return real

    def _owners_in(self, row: int) -> list[str]:
        """Those of the players' columns that this game fills. A row of unticked boxes is nobody."""
        sheet = self._sheet
        filled = {
            each.whose
            for each in sheet.columns
            if each.whose
            and sheet.is_filled(row, each)
            and not (each.meaning in ("won", "seat") and cells.mark(sheet.peek(row, each)) == "no")
        }
        owners = [whose for whose in self._owners if whose in filled]
        stated = sheet.read(row, sheet.column("players"), cells.player_count) or len(owners)
        scorers = [
            whose for whose in owners if sheet.read(row, sheet.column("score", whose), cells.score) != 0
        ]
        if len(owners) > stated >= len(scorers):
            # Those who did not play were given 0, and so may some who did.
            return [*scorers, *(whose for whose in owners if whose not in scorers)][:stated]
        return owners

    def _player(self, row: int, whose: str) -> Player:
        sheet = self._sheet
        names = {sheet.read(row, sheet.column(each, whose), cells.label) for each in ("player", "user")}
        groups = {sheet.read(row, each, cells.label) for each in sheet.all_of("role") if each.whose == whose}
        player = Player({name for name in names if name}, {group for group in groups if group})
        if whose and not _NOBODY_IN_PARTICULAR.fullmatch(whose):
            player.names.add(whose)
        player.is_named = any(len(name) > 1 and cells.ordinal(name) is None for name in player.names)
        player.score = sheet.read(row, sheet.column("score", whose), cells.score)
        if whose.isdigit() and self._numbers_are_seats:
            player.seat = int(whose) - (0 if "0" in self._owners else 1)
            self.took_numbers_for_seats = True
        seat = sheet.read(row, sheet.column("seat", whose), cells.checked_ordinal)
        if seat is not None and seat >= self._first_seat:
            player.seat = seat - self._first_seat
            if not whose and not sheet.column("player"):
                player.names.add(str(seat))
        if sheet.read(row, sheet.column("went first", whose), cells.mark) == "yes":
            player.seat = 0
        return player

    def _seat_by_name(self, players: list[Player]) -> None:
        """Players who are called 1 and 2, or P1 and P2, sit in that order."""
        numbers = [cells.ordinal(min(each.names, default="")) for each in players]
        for first in (0, 1):
            if self._numbers_are_seats and set(numbers) == set(range(first, first + len(players))):
                for player, number in zip(players, numbers, strict=True):
                    player.seat = (number or 0) - first
                    self.took_numbers_for_seats = True

    def _read_lists(self, entry: Entry, players: list[Player]) -> list[float]:
        """Adds those who are named in cells such as "Ada, Bo", and gives any list of scores."""
        has_own_columns = any(each.is_named for each in players)
        order = entry.read("order", cells.names) or []
        is_a_list = entry.read("players", cells.player_count) is None
        named = (entry.read("players", cells.names) or []) if is_a_list else []
        scores = entry.read("score", self._scores) or []
        if not players:
            names = order or named or [name for name, _ in scores if name]
            players += [Player({name}, is_named=cells.ordinal(name) is None) for name in names]
            has_own_columns = True
            self._seat_by_name(players)
        if has_own_columns:
            for seat, name in enumerate(order):
                for player in find(players, name)[:1]:
                    player.seat = seat
            for name, score in scores:
                for player in find(players, name)[:1]:
                    player.score = score
        return [score for _, score in scores]

    def _scores(self, text: str) -> list[tuple[str, float]]:
        return [("", cells.score(text))] if self._sheet.game.players[1] == 1 else cells.scores(text)

    def _are_sides(self, logged: list[Player]) -> bool:
        """Whether the columns are those of teams, as in "Red team score", rather than of players."""
        game = self._sheet.game
        if game.kind != "teams" or self._sheet.is_by_player:
            return False
        names = [name for each in logged for name in each.names]
        are_teams = any(name in self._roles or "team" in name.split() for name in names)
        return are_teams or len(logged) < game.players[0]

    def _size(self, entry: Entry, logged: list[Player], scores: list[float]) -> int:
        game = self._sheet.game
        seats = max((each.seat + 1 for each in logged if each.seat is not None), default=0)
        stated = entry.read("players", cells.player_count)
        if stated and max(len(logged), seats) > stated:
            raise entry.fault(
                "players", f"this says {stated}, but the game has {max(len(logged), seats)} players"
            )
        may_be_of_sides = game.kind != "competitive" and len(scores) <= (2 if game.kind == "teams" else 1)
        counted = max(len(logged), seats, 0 if may_be_of_sides or len(scores) == 1 else len(scores))
        is_whole = self._sheet.is_by_player and not self._sheet.is_from_a_tracker
        if stated or counted >= game.players[0] or is_whole:
            return stated or counted
        if game.players[0] < game.players[1]:
            self._sheet.notes.append(
                f"where the log does not say how many played, {self._usual} was taken. See --players."
            )
        return self._usual

    def _seat_the_rest(self, entry: Entry, real: RealGame) -> None:
        if first := entry.read("first", cells.label):
            for player in identify(real, first, entry, "first")[:1]:
                player.seat = 0
        seats = [each.seat for each in real.players if each.seat is not None]
        if len(set(seats)) < len(seats):
            raise entry.fault("seat", "two players of this game have the same seat")
        unseated = [each for each in real.players if each.seat is None]
        if len(unseated) == 1:
            unseated[0].seat = min(set(range(real.size)) - set(seats))


def find(players: list[Player], name: str) -> list[Player]:
    """The player of this name, or all those in this team."""
    if not name:
        return []
    words, number = words_of(name), cells.ordinal(name)

    def is_called(known: str) -> bool:
        return (
            known == name
            or words_of(known) == words
            or (number is not None and cells.ordinal(known) == number)
        )

    def is_short_for(known: str) -> bool:
        return number is None and len(known) > 1 and known.startswith(name)

    named = [each for each in players if any(map(is_called, each.names))]
    grouped = [each for each in players if team_key(name) in map(team_key, each.groups)]
    shortened = [each for each in players if any(map(is_short_for, each.names))]
    return named[:1] or grouped or (shortened if len(shortened) == 1 else [])


def team_key(name: str) -> str:
    """The same for "Wolf", "the wolves" and "Team Wolf"."""
    words = " ".join(word for word in words_of(name).split() if word not in ("the", "team", "side"))
    for plural, singular in (("ves", "f"), ("ies", "y"), ("s", "")):
        if len(words) > 3 and words.endswith(plural):
            return (words.removesuffix(plural) + singular).removesuffix("e")
    return words.removesuffix("e") if len(words) > 3 else words


def _names_of(players: list[Player]) -> str:
    return listed([max(sorted(each.names), key=len) for each in players], "or")


def identify(real: RealGame, name: str, entry: Entry, meaning: str) -> list[Player]:
    """As `find`, but a new name goes to a player of whom nothing is known yet."""
    if found := find(real.players, name):
        return found
    blank = [each for each in real.players if not each.names and not each.groups and each.score is None]
    if blank:
        blank[0].names.add(name)
        return blank[:1]
    if all(each.is_named for each in real.players) and cells.ordinal(name) is None:
        raise entry.fault(meaning, f"this names none of the game's players: {_names_of(real.players)}")
    return []
