"""What a log says of who won one game."""

import re

from simkit.errors import InputError
from simkit.render.words import listed
from simkit.studies.playtests import cells
from simkit.studies.playtests.entry import Entry
from simkit.studies.playtests.headings import owner_of_win
from simkit.studies.playtests.players import find, identify, team_key
from simkit.studies.playtests.records import Player, RealGame
from simkit.studies.playtests.sheet import Sheet

_NOBODY = re.compile(r"nobody|no ?one|none|no winner|0|(?:all|everyone|both) lost")
_EVERYONE = re.compile(r"both|all|everyone|everybody")
_THE_TABLE = re.compile(
    r"(?:the )?(?:players?|table|team|group|party|heroes|humans?)|we|us|me|i|all|everyone"
)
_THE_GAME = re.compile(r"(?:the )?(?:game|board|deck|box|ai|automa)")
_AS_IN_CHESS = {"1 0": "1", "0 1": "2", "1/2 1/2": "draw", "\u00bd \u00bd": "draw", "0.5 0.5": "draw"}


class Results:
    """Reads who won each game. It holds what is true of the whole log."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._roles = sheet, {team_key(role): role for role in sheet.roles}
        texts = [text for each in sheet.all_of("winner", "won") for text in sheet.texts(each)]
        self._names_teams = any(team_key(_without_verb(text)) in self._roles for text in texts)
        self._names_seats = any(map(cells.ordinal, texts))
        self._ticks_only_wins = bool(texts) and all(cells.mark(text) == "yes" for text in texts)

    def read(self, entry: Entry, real: RealGame) -> None:
        if self._sheet.game.kind == "cooperative" or real.size == 1:
            self._read_the_tables_result(entry, real)
        elif self._read_marks(entry, real):
            return
        elif text := entry.read("winner", _without_verb) or self._winning_side(entry):
            self._read_winner(entry, real, text)
        else:
            real.is_drawn = entry.read("drawn", cells.mark) in ("yes", "draw")

    def _winning_side(self, entry: Entry) -> str | None:
        column, mark = self._sheet.column("side won"), entry.read("side won", cells.checked_mark)
        if column is None or mark in (None, "draw"):
            return mark
        side = team_key(owner_of_win(column.heading))
        return next(role for key, role in self._roles.items() if (key == side) == (mark == "yes"))

    def _marks(self, entry: Entry) -> list[tuple[str, cells.Mark | None]]:
        """For each row or each set of columns, whose it is and what it says. A place is a mark too."""
        sheet, found = self._sheet, []
        owners = dict.fromkeys(each.whose for each in sheet.all_of("won", "place"))
        for row in entry.rows:
            for whose in owners:
                mark = sheet.read(row, sheet.column("won", whose), cells.checked_mark)
                place = sheet.read(row, sheet.column("place", whose), cells.checked_ordinal)
                if mark is None and place:
                    mark = "yes" if place == 1 else "no"
                found.append((whose, mark))
        return found

    def _read_the_tables_result(self, entry: Entry, real: RealGame) -> None:
        has_won = entry.read("winner", lambda text: self._is_a_win(text, real))
        marks = [mark for _, mark in self._marks(entry) if mark]
        if has_won is None and marks:
            has_won = "yes" in marks
        if has_won is None and (losses := self._sheet.column("lost")):
            lost = entry.read("lost", cells.mark)
            marks_wins = any(cells.mark(text) == "no" for text in self._sheet.texts(losses))
            has_won = None if lost is None and marks_wins else lost != "yes"
        if has_won is None and self._ticks_only_wins:
            self._sheet.notes.append("only wins are marked, so a game with no mark was counted as lost.")
            has_won = False
        real.winning_sides = None if has_won is None else int(has_won)

    def _is_a_win(self, text: str, real: RealGame) -> bool:
        name = _without_verb(text)
        if mark := cells.mark(name) or cells.mark(re.sub(r"^(?:we|i) ", "", name).split()[0].rstrip(",.")):
            return mark == "yes"
        if (
            _NOBODY.fullmatch(name)
            or _THE_GAME.fullmatch(name)
            or name == cells.label(self._sheet.game.title)
        ):
            return False
        is_at_the_table = [
            find(real.players, part) or 1 <= (cells.ordinal(part) or 0) <= real.size
            for part in cells.names(name)
        ]
        if _THE_TABLE.fullmatch(name) or all(is_at_the_table):
            return True
        raise InputError(f"this must say won or lost, not {text!r}")

    def _read_marks(self, entry: Entry, real: RealGame) -> bool:
        """Says whether the game had any."""
        owned = self._marks(entry)
        marks = [mark for _, mark in owned]
        if not any(marks):
            return False
        if self._sheet.is_by_player:
            winners = [
                each for each, mark in zip(real.players, marks, strict=False) if mark in ("yes", "draw")
            ]
        elif owned[0][0]:
            winners = [find(real.players, whose)[0] for whose, mark in owned if mark in ("yes", "draw")]
        else:
            return self._read_own_result(entry, real, marks[0])
        may_be_unmarked = self._sheet.is_from_a_tracker or (
            self._sheet.is_by_player and len(marks) < real.size
        )
        if not winners and may_be_unmarked:
            return False  # nobody ticked the box, or the winner has no row
        if "draw" in marks and len(winners) in (1, real.size):
            real.is_drawn = True
        else:
            self._award(real, winners)
        return True

    def _read_own_result(self, entry: Entry, real: RealGame, mark: cells.Mark | None) -> bool:
        """A duel from one player's side, with their seat and whether they won."""
        went_first = entry.read("went first", cells.mark)
        seat = entry.read("seat", cells.checked_ordinal) or {"yes": 1, "no": 2}.get(went_first or "")
        if real.size != 2 or seat not in (1, 2):
            return False
        if mark == "draw":
            real.is_drawn = True
        else:
            real.players = [Player(seat=0), Player(seat=1)]
            self._award(real, [real.players[seat - 1 if mark == "yes" else 2 - seat]])
        return True

    def _read_winner(self, entry: Entry, real: RealGame, text: str) -> None:
        text = _AS_IN_CHESS.get(text, text)
        is_known = any(text in each.names for each in real.players)
        if not is_known and (cells.mark(text) == "draw" or _EVERYONE.fullmatch(text)):
            real.is_drawn = True
        elif not is_known and (_NOBODY.fullmatch(text) or text == "no"):
            self._award(real, [])
        else:
            names = [text] if is_known or team_key(text) in self._roles else cells.names(text)
            self._read_names(entry, real, names)

    def _read_names(self, entry: Entry, real: RealGame, names: list[str]) -> None:
        if all(team_key(name) in self._roles for name in names):
            real.winning_teams = {self._roles[team_key(name)] for name in names}
            real.winning_sides = len(real.winning_teams)
            if all(find(real.players, name) for name in names):
                self._award(real, [player for name in names for player in find(real.players, name)])
            return
        if self._names_teams and not all(find(real.players, name) for name in names):
            # To skip it would leave only the other team's wins.
            choices = listed(list(self._roles.values()), "or")
            raise entry.fault("winner", f"{listed(names)!r} is not one of the game's own sides: {choices}")
        for name in names:
            if self._names_seats and cells.ordinal(name) is None and not find(real.players, name):
                # It could as well be another word for a draw.
                raise entry.fault("winner", f"{name!r} is not a seat. Write a seat's number, draw or nobody")
        found = [self._who_is(entry, real, name) for name in names]
        if all(found):
            self._award(real, [player for players in found for player in players])
        else:
            real.winning_sides = len(names) if self._sheet.game.kind == "competitive" else 1

    def _who_is(self, entry: Entry, real: RealGame, name: str) -> list[Player]:
        """A number is a seat, unless the log calls its players by numbers."""
        number = cells.ordinal(name)
        is_a_seat = number is not None and not self._numbers_are_names(entry)
        if name.isdigit() and number is None:
            raise entry.fault("winner", f"this must be a seat or a name, not {name}")
        if not is_a_seat or find(real.players, name):
            return identify(real, name, entry, "winner")
        assert number is not None
        if not 1 <= number <= real.size:
            raise entry.fault("winner", f"seat {number} won, at a table of {real.size}")
        if not any(each.seat is not None for each in real.players):
            # Nothing ties the names to the seats, and the seats are what can be compared.
            real.players = [Player(seat=seat) for seat in range(real.size)]
        if not any(each.seat == number - 1 for each in real.players):
            next(each for each in real.players if each.seat is None).seat = number - 1
        return [each for each in real.players if each.seat == number - 1]

    def _numbers_are_names(self, entry: Entry) -> bool:
        return entry.read("first", cells.ordinal) is not None

    def _award(self, real: RealGame, winners: list[Player]) -> None:
        for player in real.players:
            player.has_won = any(player is each for each in winners)
        is_of_rivals = self._sheet.game.kind == "competitive"
        real.winning_sides = len(real.winners()) if is_of_rivals else min(1, len(winners))


def _without_verb(text: str) -> str:
    """The "ada" of "Ada won (on the tie-break)"."""
    tie = re.fullmatch(r"(?:tied?|draw|shared)\b\W*(?:between |by )?(.+?)\)?", cells.label(text))
    if tie and len(cells.names(tie[1])) > 1:
        return tie[1]
    name = cells.label(cells.without_remark(text))
    if re.fullmatch(r"(?:we|i) (?:won|win)", name) or (" " in name and cells.mark(name) == "yes"):
        return "won"
    return re.sub(r"(?<!no) (?:wins?|won|victory|tied?)(?: by .*| on .*)?$", "", name)
