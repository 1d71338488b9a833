"""What each seat reads of a move or an event: what its kind declares, or else what the kit implies."""

import re
from collections.abc import Collection
from typing import NamedTuple

from simkit.engine.simulator import Entry
from simkit.kit import NONE, Game, known_role
from simkit.kit.context import MOVE
from simkit.kit.kinds import Kind
from simkit.stepping.moments import Moment
from simkit.stepping.telling import kind_of_entry

SPECTATOR = NONE  # in place of a seat
_SEALED = "{seat} makes a choice that you cannot see"


class KindName(NamedTuple):
    is_a_move: bool
    name: str


def name_of(entry: Entry, game: Game) -> KindName:
    return KindName(entry.event == MOVE, kind_of_entry(entry, game).name)


def texts_for(moment: Moment, seat: int, withheld: Collection[KindName] = ()) -> list[str]:
    """The words in which a seat is told of each entry. They are empty for one that it is not told of."""
    game, texts = moment.position._stepper.match.game, []
    for number, entry in enumerate(moment.entries):
        kind = kind_of_entry(entry, game)
        if entry.event == MOVE and entry.seat == seat:
            texts.append(kind.text)
        elif name_of(entry, game) in withheld:
            texts.append("")
        elif entry.event == MOVE and moment.is_sealed and kind.seen_by in (None, "everyone"):
            # A role may be what gives a seat a choice at all.
            texts.append("" if game.secret_roles else _SEALED)
        elif kind.seen_by is None:
            texts.append(_implied(moment, number, kind, seat))
        elif kind.seen_by == "everyone" or (kind.seen_by == "owner" and entry.seat == seat != SPECTATOR):
            texts.append(kind.text)
        else:
            texts.append(kind.for_others)
    return texts


def _implied(moment: Moment, number: int, kind: Kind, seat: int) -> str:
    game, entry = moment.position._stepper.match.game, moment.entries[number]
    watchers = range(moment.position.players) if seat == SPECTATOR else [seat]
    if number in moment.witnesses:
        has_seen = all(moment.witnesses[number] >> each & 1 for each in watchers)
        return kind.text if has_seen else _face_down(kind.text)
    tells_a_role = game.secret_roles and kind.item == game.roles and "{seat}" in kind.text
    if tells_a_role and entry.event != MOVE and not _know_the_role(moment, entry.seat, watchers):
        return ""
    return kind.text


def _know_the_role(moment: Moment, holder: int, watchers: Collection[int]) -> bool:
    state = moment.position._read().state
    return 0 <= holder < state.players and all(known_role(state, holder, each) != NONE for each in watchers)


def _face_down(text: str) -> str:
    """So "draws {names}" reads "draws 2 cards", and "buries a {item} card" reads "buries a card"."""
    text = re.sub(r"\{(names|items)\}", "{count:card}", text)
    return re.sub(r"(\b(an?|the) )?\{item(:[^}]*)?\}( card\b)?", "a card", text)
