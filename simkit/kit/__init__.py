"""What the author of a game or a policy imports. The modules beneath are internal.

docs/authoring.md explains how the pieces fit.
"""

from simkit.errors import InputError
from simkit.kit.board_sheets import board
from simkit.kit.boards import Board, Hex, Place, Space, Square
from simkit.kit.chance import Stream, below, pick, shuffle, uniform
from simkit.kit.columns import column, effects
from simkit.kit.context import Context, note
from simkit.kit.deck_list import DeckLists, deck_lists
from simkit.kit.decks import Deck, EventDeck
from simkit.kit.dice import Die, Face, Pool, die, pool
from simkit.kit.game import Game, NoRules, highest
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.kinds import Kinds, Metric, kind
from simkit.kit.memory import Array, List, clear, copy
from simkit.kit.moves import NONE, Moves, amount_of, append_if, is_among, item_of, kind_of, move_of, other_of
from simkit.kit.notation import Effect, phrase
from simkit.kit.pieces import Piece
from simkit.kit.piles import deal, draw, move_all, redeal
from simkit.kit.policy import Me, Policy, avoids, best, consider
from simkit.kit.questions import Question, ask, ask_move, end_game, question, turns
from simkit.kit.records import GameState, Int8, Int16, Int64, Record, field, next_seat
from simkit.kit.sealed import Sealed, unseal
from simkit.kit.seats import leaders, rivals_of, seats_from
from simkit.kit.secret_roles import known_role, reveal_role
from simkit.kit.sets import has, members, size_of
from simkit.kit.settings import parameter, setting
from simkit.kit.starting_places import starts
from simkit.kit.state_metrics import StateMetric
from simkit.kit.tables import RowError, table
from simkit.kit.unit import Unit, Units, units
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
    "Board",
    "Context",
    "Deck",
    "DeckLists",
    "Die",
    "Effect",
    "EventDeck",
    "Face",
    "Game",
    "GameState",
    "Hex",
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
    "Place",
    "Policy",
    "Pool",
    "Question",
    "Record",
    "RowError",
    "Sealed",
    "Space",
    "Square",
    "StateMetric",
    "Stream",
    "Unit",
    "Units",
    "Zone",
    "add_cards",
    "amount_of",
    "append_if",
    "ask",
    "ask_move",
    "avoids",
    "below",
    "best",
    "board",
    "clear",
    "column",
    "consider",
    "copy",
    "deal",
    "deck_lists",
    "die",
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
    "leaders",
    "look_at_top",
    "members",
    "move_all",
    "move_card",
    "move_cards",
    "move_of",
    "next_seat",
    "not_inlined",
    "note",
    "other_of",
    "parameter",
    "phrase",
    "pick",
    "pool",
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
    "starts",
    "table",
    "turns",
    "uniform",
    "units",
    "unseal",
    "zone",
]
