"""What the author of a game or a policy imports. The modules beneath are internal.

docs/authoring.md explains how the pieces fit.
"""

from simkit.errors import InputError
from simkit.kit.chance import Stream, below, pick, shuffle, uniform
from simkit.kit.columns import column, effects
from simkit.kit.context import Context, note
from simkit.kit.decks import Deck, EventDeck
from simkit.kit.game import Game, NoRules, highest
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.kinds import Kinds, Metric, kind
from simkit.kit.memory import Array, List, clear, copy
from simkit.kit.moves import NONE, Moves, amount_of, append_if, is_among, item_of, kind_of, move_of
from simkit.kit.notation import Effect, phrase
from simkit.kit.pieces import Piece
from simkit.kit.piles import deal, draw, move_all, redeal
from simkit.kit.policy import Me, Policy, avoids, best, consider
from simkit.kit.questions import Question, ask, ask_move, end_game, question, turns
from simkit.kit.records import GameState, Int8, Int16, Int64, Record, field, next_seat
from simkit.kit.sealed import Sealed, unseal
from simkit.kit.seats import rivals_of, seats_from
from simkit.kit.secret_roles import known_role, reveal_role
from simkit.kit.sets import has, members, size_of
from simkit.kit.settings import parameter, setting
from simkit.kit.state_metrics import StateMetric
from simkit.kit.tables import RowError, table
from simkit.kit.zones.verbs import (
    EVERYONE,
    add_cards,
    draw_cards,
    known_copies,
    known_top,
    look_at_top,
    move_card,
    move_cards,
    reveal_card,
    reveal_cards,
    shuffle_cards,
)
from simkit.kit.zones.zone import Zone, zone

__all__ = [
    "EVERYONE",
    "NONE",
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
    "Piece",
    "Policy",
    "Question",
    "Record",
    "RowError",
    "Sealed",
    "StateMetric",
    "Stream",
    "Zone",
    "add_cards",
    "amount_of",
    "append_if",
    "ask",
    "ask_move",
    "avoids",
    "below",
    "best",
    "clear",
    "column",
    "consider",
    "copy",
    "deal",
    "draw",
    "draw_cards",
    "effects",
    "end_game",
    "field",
    "has",
    "highest",
    "is_among",
    "item_of",
    "kind",
    "kind_of",
    "known_copies",
    "known_role",
    "known_top",
    "look_at_top",
    "members",
    "move_all",
    "move_card",
    "move_cards",
    "move_of",
    "next_seat",
    "not_inlined",
    "note",
    "parameter",
    "phrase",
    "pick",
    "question",
    "redeal",
    "reveal_card",
    "reveal_cards",
    "reveal_role",
    "rivals_of",
    "seats_from",
    "setting",
    "shuffle",
    "shuffle_cards",
    "size_of",
    "table",
    "turns",
    "uniform",
    "unseal",
    "zone",
]
