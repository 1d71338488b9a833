"""What the author of a game or a policy imports. The modules beneath are internal.

docs/authoring.md explains how the pieces fit.
"""

from simkit.errors import InputError
from simkit.kit.chance import Stream, below, pick, shuffle, uniform
from simkit.kit.context import Context, note
from simkit.kit.game import Game, NoRules, highest
from simkit.kit.kinds import Kinds, Metric, kind
from simkit.kit.memory import Array, List, clear, copy
from simkit.kit.moves import Moves, amount_of, item_of, kind_of, move_of
from simkit.kit.piles import deal, draw, move_all
from simkit.kit.policy import Me, Policy, best, consider
from simkit.kit.primitives import not_inlined
from simkit.kit.records import GameState, Int8, Int16, Int64, Record, field, next_seat
from simkit.kit.settings import parameter, setting

__all__ = [
    "Array",
    "Context",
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
    "Stream",
    "amount_of",
    "below",
    "best",
    "clear",
    "consider",
    "copy",
    "deal",
    "draw",
    "field",
    "highest",
    "item_of",
    "kind",
    "kind_of",
    "move_all",
    "move_of",
    "next_seat",
    "not_inlined",
    "note",
    "parameter",
    "pick",
    "setting",
    "shuffle",
    "uniform",
]
