"""Cards that hit everyone. Each is taken out of the deck in turn, on the same deals."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.inputs.settings import apply_setting
from simkit.inputs.values import lookup
from simkit.kit import EventDeck
from simkit.stats.differences import difference, label_of
from simkit.stats.intervals import ALPHA, Estimate
from simkit.studies import playing
from simkit.studies.result import Summary
from simkit.studies.session import Session


def events_of(match: Match) -> list[tuple[EventDeck, str]]:
    decks = [deck for deck in match.game.decks if isinstance(deck, EventDeck)]
    return [(deck, name) for deck in decks for name in match.ruleset.names(deck.table)]


def removals(match: Match, games: int, only: Sequence[str]) -> dict[tuple[EventDeck, str], Task | None]:
    """None for a card that has no copies, or that the game cannot be played without."""
    tasks: dict[tuple[EventDeck, str], Task | None] = {}
    for deck, name in events_of(match):
        if not only or name in only:
            without = apply_setting(match.ruleset, f"{deck.table}.{name}.copies", 0)
            applies = without.rows(deck.table) != match.ruleset.rows(deck.table) and without.is_playable()
            blocks = playing.read_blocks(games, match)
            tasks[deck, name] = Task(replace(match, ruleset=without), (blocks,), match) if applies else None
    return tasks


def study(session: Session, match: Match, games: int, tolerance: float, only: Sequence[str]) -> list[Summary]:
    """An effect is the figure with the card, less the figure without it."""
    tasks = {key: task for key, task in removals(match, games, only).items() if task}
    columns, rows = Columns(match).by_name, []
    alpha = ALPHA / max(1, sum(1 + len(deck.judged_by) for deck, _ in tasks))
    for (deck, name), tally in zip(tasks, session.play(list(tasks.values())), strict=True):
        for metric in (*deck.judged_by, "length"):
            column = columns[lookup(f"metric in the judged_by of {deck.table}:", metric, columns)]
            if change := difference(tally, column, column, is_exact=False):
                label = label_of(tally, column, change, tolerance, alpha)
                unknown = tally.most_cut_off * (column.kind == "rate")
                rows.append(
                    {"card": name, "deck": deck.table, "metric": column.name}
                    | Estimate(change.value, change.bounds(alpha)).widened(unknown).fields()
                    | {
                        "label": label,
                        "without": change.baseline,
                        "is_rate": column.kind == "rate",
                        "help": column.help,
                    }
                )
    return rows
