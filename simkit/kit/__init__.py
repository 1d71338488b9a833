"""What the author of a game or a policy imports. The modules beneath are internal.

docs/authoring.md explains how the pieces fit.
"""

from simkit.errors import InputError
from simkit.kit.chance import Stream, below, pick, shuffle, uniform
from simkit.kit.context import Context, note
from simkit.kit.decks import Deck, EventDeck
from simkit.kit.game import Game, NoRules, highest
from simkit.kit.kinds import Kinds, Metric, kind
from simkit.kit.memory import Array, List, clear, copy
from simkit.kit.moves import Moves, amount_of, append_if, is_among, item_of, kind_of, move_of
from simkit.kit.notation import Effect, phrase
from simkit.kit.piles import deal, draw, move_all, redeal
from simkit.kit.policy import Me, Policy, avoids, best, consider
from simkit.kit.primitives import not_inlined
from simkit.kit.records import GameState, Int8, Int16, Int64, Record, field, next_seat
from simkit.kit.sets import has, members, size_of
from simkit.kit.settings import parameter, setting
from simkit.kit.tables import RowError, column, effects, table

__all__ = [
    "Array",
    "Context",
    "Deck",
    "Effect",
    "EventDeck",
    "Game",
    "GameState",
    "InputError",
    "Int8",
    "Int16",
    "Int64",
    "Kinds",
    "List",
    "Me",
    "Metric",
    "Moves",
    "NoRules",
    "Policy",
    "Record",
    "RowError",
    "Stream",
    "amount_of",
    "append_if",
    "avoids",
    "below",
    "best",
    "clear",
    "column",
    "consider",
    "copy",
    "deal",
    "draw",
    "effects",
    "field",
    "has",
    "highest",
    "is_among",
    "item_of",
    "kind",
    "kind_of",
    "members",
    "move_all",
    "move_of",
    "next_seat",
    "not_inlined",
    "note",
    "parameter",
    "phrase",
    "pick",
    "redeal",
    "setting",
    "shuffle",
    "size_of",
    "table",
    "uniform",
]
