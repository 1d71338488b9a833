"""Tells the user how a log was read."""

from simkit.render.words import listed
from simkit.studies.playtests.cells import number_or_none
from simkit.studies.playtests.players import Seating
from simkit.studies.playtests.sheet import Column, Sheet
from simkit.studies.playtests.times import Timer

_WORDS = {
    "players": "the players",
    "rounds": "the length in rounds",
    "start": "when it began",
    "end": "when it ended",
    "title": "the game's title",
    "game": "which game it is",
    "session": "which playthrough it is",
    "won": "who won",
    "winner": "who won",
    "side won": "who won",
    "lost": "whether it was lost",
    "drawn": "whether it was drawn",
    "second score": "the second-best score",
    "place": "the finishing places",
    "first": "who went first",
    "went first": "who went first",
    "order": "the order of play",
    "seat": "the seats",
    "player": "the players",
    "user": "the players",
    "role": "the roles or teams",
    "score": "the scores",
    "top score": "the best score",
    "unfinished": "whether it counts",
    "finished": "whether it counts",
}
_MOST_NAMED = 8


def how_it_was_read(sheet: Sheet, timer: Timer, seating: Seating) -> list[str]:
    words = _WORDS | {"length": f"the length in {sheet.game.unit}", "minutes": timer.reading}
    by_words: dict[str, list[Column]] = {}
    for column in sheet.columns:
        if column.meaning and (sheet.texts(column) or not column.whose):
            by_words.setdefault(words.get(column.meaning, f"the {column.meaning}"), []).append(column)
    meanings = [f"{_headings(columns)} as {what}" for what, columns in by_words.items()]
    kind = "a play tracker's export" if sheet.is_from_a_tracker else "a log"
    layout = "player" if sheet.is_by_player else "game"
    lines = [f"Read as {kind} with an entry for each {layout}: {'; '.join(meanings)}."]
    if seating.took_numbers_for_seats:
        lines.append("Player 1 was taken to go first, and so on.")
    return lines


def unread_columns(sheet: Sheet) -> list[str]:
    unread = [each for each in sheet.columns if not each.meaning and sheet.texts(each)]
    if not unread:
        return []
    note = f"these columns were not read: {_headings(unread)}."
    numbers = [each for each in unread if None not in map(number_or_none, sheet.texts(each))]
    if numbers and not any(each.meaning.endswith("score") for each in sheet.columns):
        note += f" If one is the score, say so after the file's name, as in #score={numbers[0].heading}."
    return [note]


def _headings(columns: list[Column]) -> str:
    names = [repr(each.heading) for each in columns]
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return listed(names)
