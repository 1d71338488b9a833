"""Tells whether a network learned under the rules that it is asked to play."""

from collections.abc import Collection
from hashlib import sha256

from simkit.engine.network.weights import History
from simkit.engine.ruleset import CAPS, Ruleset
from simkit.engine.sources import code_digest
from simkit.kit.tables import tables_of


def history_of(ruleset: Ruleset, decisions: int, games: int, work: float) -> History:
    rules, code = rules_digest(ruleset), code_digest(ruleset.game)
    return History(decisions, games, rules, cards_in(ruleset), code, max(1, round(work)))


def rules_digest(ruleset: Ruleset, left_out: Collection[str] = CAPS) -> str:
    """The order of a table's rows does not count, since a network follows cards by name."""
    tables = [sorted(map(repr, ruleset.rows(name))) for name in tables_of(ruleset.game.rules)]
    settings = {key: value for key, value in ruleset.values.items() if key not in left_out}
    return sha256(repr([settings, tables]).encode()).hexdigest()[:16]


def cards_in(ruleset: Ruleset) -> tuple[str, ...]:
    return tuple(card for table in tables_of(ruleset.game.rules) for card in ruleset.names(table))
