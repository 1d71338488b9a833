"""Keeps the rows of this game, in a log that may hold other games too."""

import re

from simkit.inputs.values import lookup
from simkit.render.words import counted, listed
from simkit.studies.playtests.cells import with_digits
from simkit.studies.playtests.headings import words_of
from simkit.studies.playtests.sheet import ONLY, Column, Sheet

_MOST_NAMED = 4
_A_NUMBER = re.compile(r"\d|^..?$|^game \w+$|^[ivx]+$")


def keep_this_game(sheet: Sheet) -> None:
    for column in sheet.all_of("game"):
        if not sheet.column("title") and not column.is_chosen and _holds_titles(sheet, column):
            column.meaning = "title"
    titles = sheet.column("title")
    if titles is None or not sheet.texts(titles):
        return
    wanted = _own_title(sheet, titles)
    title, kept, others = wanted, [], []
    for row in sheet.rows:
        title = sheet.peek(row, titles) or title  # it may stand only in a game's first row
        if _key(title) == _key(wanted):
            kept.append(row)
        else:
            others.append(title)
    sheet.rows, sheet.has_other_games = kept, bool(others)
    if others:
        sheet.notes.append(f"left out {counted(len(others), 'rows')} of other games: {_some(others)}.")


def _key(title: str) -> str:
    return words_of(title, with_brackets=True).removeprefix("the ").replace(" ", "")


def _is_this_game(sheet: Sheet, title: str) -> bool:
    return _key(title) in (_key(sheet.game.title), _key(sheet.game.name))


def _holds_titles(sheet: Sheet, column: Column) -> bool:
    """A column headed Game may number the games, as with 1, B or "Test 3", or else name what was played."""
    texts = sheet.texts(column)
    if column.words != "game":
        return False
    if ONLY in sheet.grid.headings or any(_is_this_game(sheet, text) for text in texts):
        return True
    if len(set(texts)) == 1 and _mentions_this_game(sheet, texts[0]):
        return True
    numbered = [text for text in texts if _A_NUMBER.search(with_digits(text.lower()))]
    return bool(texts) and len(numbered) <= len(texts) / 2


def _mentions_this_game(sheet: Sheet, title: str) -> bool:
    words = f" {words_of(title, with_brackets=True)} "
    return any(f" {words_of(own)} " in words for own in (sheet.game.title, sheet.game.name))


def _own_title(sheet: Sheet, column: Column) -> str:
    titles = list({_key(text): text for text in sheet.texts(column)}.values())
    if chosen := sheet.grid.headings.get(ONLY):
        return lookup(f"game in {sheet.grid.label}:", chosen, titles)
    if exact := [title for title in titles if _is_this_game(sheet, title)]:
        return exact[0]
    near = [title for title in titles if _mentions_this_game(sheet, title)] or titles
    if len(near) > 1:
        raise sheet.fault(
            sheet.header,
            column,
            f"{column.heading!r} holds {_some(near)}, and none is just {sheet.game.title}."
            f" To take one of them, add #only={near[0]} to the file's name."
            " If they are all games of it, rename the column Session",
        )
    sheet.notes.append(f"the games of {near[0]!r} were taken for games of {sheet.game.title}.")
    return near[0]


def _some(titles: list[str]) -> str:
    names = list(dict.fromkeys(titles))
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return listed(names)
