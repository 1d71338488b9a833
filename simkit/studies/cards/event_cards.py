"""Cards that hit everyone. Each is made blank in turn, on the same deals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.task import Task
from simkit.inputs.settings import apply_setting
from simkit.inputs.values import lookup
from simkit.kit import EventDeck
from simkit.kit.tables import tables_of
from simkit.stats.differences import difference, label_of
from simkit.stats.intervals import ALPHA, Estimate
from simkit.studies.cards.summary import EventRow
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session


class Blank(NamedTuple):
    deck: EventDeck
    card: str
    task: Task  # the game with the card made blank, beside the game with it


def events_of(match: Match) -> list[tuple[EventDeck, str]]:
    decks = [deck for deck in match.game.decks if isinstance(deck, EventDeck)]
    return [(deck, name) for deck in decks for name in match.ruleset.names(deck.table)]


def blanks(match: Match, games: int, only: Sequence[str]) -> list[Blank]:
    """It leaves out a card that has no copies, or that the game cannot be played without."""
    found = []
    for deck, name in events_of(match):
        if only and name not in only:
            continue
        without = _made_blank(match.ruleset, deck.table, name)
        if without and without.is_playable():
            task = Task(replace(match, ruleset=without), (read_blocks(games, match),), match)
            found.append(Blank(deck, name, task))
    return found


def _made_blank(ruleset: Ruleset, table: str, card: str) -> Ruleset | None:
    """Taking the card out would make every other come up more often, so its copies stay and do nothing."""
    declared = tables_of(ruleset.game.rules)[table]
    (row,) = (each for each in ruleset.rows(table) if each["name"] == card)
    if row.get("copies") == 0:
        return None
    blank = {column: default for column, default in declared.defaults.items() if column != "copies"}
    for column, text in declared.text_columns.items():
        # Where every card names a row, the rules need not be ready for one that names none.
        names_one_row = text.holds and not text.room and not text.default
        if names_one_row and all(each[column] for each in ruleset.rows(table)):
            del blank[column]
    # Where the rules know a card only by its row, no cell can make it blank.
    for column, value in (blank or {"copies": 0}).items():
        ruleset = apply_setting(ruleset, f"{table}.{card}.{column}", value)
    return ruleset


def measure(session: Session, match: Match, planned: Sequence[Blank], tolerance: float) -> list[EventRow]:
    columns = Columns(match).by_name
    alpha = ALPHA / max(1, sum(1 + len(each.deck.judged_by) for each in planned))
    tallies = session.play([each.task for each in planned])
    rows: list[EventRow] = []
    for (deck, card, _), tally in zip(planned, tallies, strict=True):
        for metric in (*deck.judged_by, "length"):
            column = columns[lookup(f"metric in the judged_by of {deck.table}:", metric, columns)]
            change = difference(tally, column, column, is_exact=False)
            if change is None:
                continue
            effect = Estimate(change.value, change.bounds(alpha))
            if column.kind == "rate":
                effect = effect.widened(tally.most_cut_off)
            rows.append(
                {
                    "card": card,
                    "deck": deck.table,
                    "metric": column.name,
                    "value": change.value,
                    "low": effect.low,
                    "high": effect.high,
                    "label": label_of(tally, column, change, tolerance, alpha),
                    "without": change.baseline,
                    "is_rate": column.kind == "rate",
                    "help": column.help,
                }
            )
    return rows
