"""Tells whether a network learned under the rules that it is asked to play."""

from hashlib import sha256

from simkit.kit.ruleset import Ruleset
from simkit.kit.tables import tables_of


def rules_digest(ruleset: Ruleset) -> str:
    """The order of a table's rows does not count, since a network follows cards by name."""
    tables = [sorted(map(repr, ruleset.rows(name))) for name in tables_of(ruleset.game.rules)]
    settings = {key: value for key, value in ruleset.values.items() if not key.startswith("max_")}
    return sha256(repr([settings, tables]).encode()).hexdigest()[:16]


def cards_in(ruleset: Ruleset) -> tuple[str, ...]:
    return tuple(card for table in tables_of(ruleset.game.rules) for card in ruleset.names(table))
