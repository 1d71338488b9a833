"""What a heading of a log means, going by its words alone."""

import re
from functools import lru_cache

from simkit.inputs.values import normal
from simkit.kit import Game
from simkit.kit.sheets.grids import MAX_COLUMNS
from simkit.studies.playtests.cells import text_of, with_digits

_COUNT_OF = r"(?:(?:number|no|num|nr|n|total|how many) ?(?:of )?)?"
_ID = r"(?: ?(?:id|no|nr|num|number|index))?"
_SCORE = r"(?:(?:final|total|end|game) )?(?:scores?|points|pts|vps?|victory points|UNIT)(?: total)?"
_WON = (
    r"(?:is |did |has )?(?:we |i |table |team |players )?(?:won|wins?|victory|success)"
    r"|w[io]n (?:or )?los[est]|w l"
)
_SEAT = r"seat(?: number| no| order)?|seating|(?:turn |player |play )?order|(?:start|starting|turn) ?position"
_PLACE = r"(?:final |finishing )?(?:place|placing|placement|rank|ranking)|(?:final|finishing|finish) position"
_ROLE = r"role|faction|team|side|deck|character|colou?r|ROLES"
_TIME_UNIT = r"minutes|mins?|hours|hrs|seconds|secs"

# Each is matched against a whole heading, in this order. A user may name any of them after a #.
MEANINGS = {
    "players": rf"{_COUNT_OF}players|players? ?(?:count|number|names)|table size|who played",
    "rounds": rf"{_COUNT_OF}rounds(?: played)?|round count|(?:last|final) round",
    "length": rf"{_COUNT_OF}(?:turns|moves|LENGTH)(?: played| taken)?|(?:turn|move) count|(?:last|final) turn"
    r"|(?:game |play )?length(?: in)?(?: turns| LENGTH)?",
    "minutes": rf"(?:(?:play|playing|game|total) ?)?(?:time|duration|length|{_TIME_UNIT})"
    rf"(?: played| taken)?(?:(?: in)? (?:{_TIME_UNIT}|m|h|s))?|elapsed(?: time)?|how long(?: did .*)?",
    "start": r"(?:start|started|began|begin)(?: ?time| at)?|time started",
    "end": r"(?:end|ended|finish|finished|stop)(?: ?time| at)?|time (?:ended|finished)",
    "date": r"(?:play |game )?date(?: played)?|day|when|played on",
    "version": r"(?:rules? |game |prototype )?(?:version|ver|edition|build|revision|rev)|rules|ruleset",
    "title": r"(?:board ?)?game ?(?:name|title)|title|board ?game|game played|object ?name",
    "game": rf"(?:number )?(?:game|playtest|test|match|play){_ID}|id",
    "session": rf"(?:session|table|group){_ID}",
    "winner": r"winners?(?: s)?(?: seat| name)?|winning (?:seat|player|team|side|faction|role|deck)|won by"
    r"|who won|victor|1 st|(?:1 st|first) place",
    "won": rf"{_WON}|result|outcome",
    "lost": r"lost|loss|defeat",
    "drawn": r"(?:is )?(?:draw|drawn|tie|tied)",
    "place": _PLACE,
    "first": r"(?:first|1 st|start|starting) ?player|(?:who )?(?:went|goes|played) first|first|starter"
    r"|who (?:started|began)|on the play|first (?:move|to play)|started by",
    "seat": _SEAT,
    "player": rf"player(?: ?name)?{_ID}|name",
    "opponent": r"opponents?|opp|against|vs",
    "role": _ROLE,
    "score": rf"(?:player |team |table |group |our )?{_SCORE}",
    "winning score": rf"(?:winning|winners?(?: s)?|(?:1 st|first) place) {_SCORE}",
    "second score": rf"(?:runner up(?: s)?|(?:2 nd|second) place) {_SCORE}",
    "losing score": rf"(?:losing|losers?(?: s)?) {_SCORE}",
    "top score": rf"(?:top|best) {_SCORE}",
    "highest score": rf"(?:high|highest|max) {_SCORE}",
    "lowest score": rf"(?:low|lowest) {_SCORE}",
    "margin": r"(?:winning |win |victory )?margin(?: of victory)?",
    "unfinished": r"incomplete|unfinished|abandoned|ignored|no ?win ?stats",
    "finished": r"completed?",
}
# What a column such as "P2 score" or "Name 2" may give of one player.
_OF_A_PLAYER = {
    "score": _SCORE,
    "player": "name",
    "user": "user ?name",
    "seat": _SEAT,
    "won": rf"{_WON}|winner|result",
    "place": _PLACE,
    "role": _ROLE,
}
_WHOSE = r"(?:p|player|seat) (\d|[a-h])"
_NOT_A_NAME = re.compile(
    r".*\b(?:average|avg|mean|median|min|target|goal|par|bonus|penalty|starting|difference|gap|spread|combined"
    r"|total|sum|place|fun|rating|enjoyment|difficulty|level|notes?|comments?|week|month|year|number|no|seed"
    r"|round|turn|hand|quantity|per|cards?|coins?|resources?|objectives?|tracks?|military|science)\b.*|\d*"
)


@lru_cache(2**12)
def words_of(heading: str, with_brackets: bool = False) -> str:
    """In lower case and without punctuation. "gameNum" and "P1" are two words each."""
    text = text_of(heading)[:200].replace("#", " number ")
    if not with_brackets:
        text = re.sub(r"[(\[].*?[)\]]", " ", text)
    gaps = r"(?<=[a-z])(?=[A-Z][a-zD])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])"
    return normal(re.sub(rf"{gaps}|[^\w ]", " ", text))


def role_noun(game: Game) -> str:
    """What the game calls a role: its enum's name, its table's in the singular, or a column's."""
    if isinstance(game.roles, str):
        return game.roles.rpartition(".")[2].removesuffix("s")
    return game.roles.__name__ if game.roles else "role"


def _match(pattern: str, words: str, game: Game) -> re.Match[str] | None:
    roles = role_noun(game)
    for name, own in (("UNIT", game.score_unit), ("LENGTH", game.unit), ("ROLES", roles)):
        pattern = pattern.replace(name, re.escape(words_of(own)))
    return re.fullmatch(pattern, words)


@lru_cache(2**12)
def meaning_of(heading: str, game: Game) -> tuple[str, str]:
    """Its meaning or "", and the number or letter of the player whose column it is, or ""."""
    words = words_of(heading)
    for text in (words_of(heading, with_brackets=True), words):
        text = re.sub(r"^(\d)(?: st| nd| rd| th)? (player|seat) (?=\w)", r"\2 \1 ", with_digits(text))
        if found := _match(_WHOSE, text, game):
            return "player", found[1]
        for meaning, what in _OF_A_PLAYER.items():
            either = rf"{_WHOSE}(?: s)? (?:{what})|(?:{what}) (?:p |player |seat )?(\d|[a-h])"
            found = _match(either, text, game)
            if found and not text.startswith(("team ", "side ")):
                return meaning, found[1] or found[2]
    return next((meaning for meaning, pattern in MEANINGS.items() if _match(pattern, words, game)), ""), ""


def owner_of_score(heading: str, game: Game) -> str:
    """The "ada" of "Ada score", "Ada's points" or "Score (Ada)", or else ""."""
    for words in (words_of(heading), words_of(heading, with_brackets=True)):
        found = _match(rf"(.+?)(?: s)? {_SCORE}|{_SCORE} (?:of |for )?(.+)", words, game)
        if found and may_be_a_name(found[1] or found[2]):
            return found[1] or found[2]
    return ""


def owner_of_win(heading: str) -> str:
    """The "wolf" of "Wolf won?", or else ""."""
    found = re.fullmatch(r"(?:did )?(.+) (?:won|wins?|victory)", words_of(heading))
    return found[1] if found else ""


def may_be_a_name(words: str) -> bool:
    return len(words.split()) <= 3 and not _NOT_A_NAME.fullmatch(words)


def names_one_game(heading: str) -> bool:
    """As in a score sheet that has a column for each game."""
    return bool(re.fullmatch(r"(?:game|playtest|test|match|play|g) (?:number )?\d+", words_of(heading)))


def fit(row: list[str], game: Game) -> int:
    """How much a row looks like the header."""
    cells = [cell for cell in row[:MAX_COLUMNS] if cell]
    known = {meaning_of(cell, game) for cell in cells} - {("", "")}
    named = sum(bool(owner_of_score(cell, game)) for cell in cells if not meaning_of(cell, game)[0])
    games = sum(map(names_one_game, cells))
    return len(known) + sum(count for count in (named, games) if count > 1)
