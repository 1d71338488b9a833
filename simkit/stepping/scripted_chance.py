"""A plain Python build in which an example says how the dice fall and which cards are drawn.

All of the kit's chance comes from below() and uniform(), so this build puts stand-ins in their place.
Compiled games are left as they are.
"""

from collections.abc import Callable
from functools import partial
from numbers import Integral
from types import FunctionType
from typing import Any, NamedTuple

from simkit.engine import contract
from simkit.engine.build import Build, Code, Mode
from simkit.engine.graph import Function
from simkit.errors import InputError
from simkit.kit import Array, Game, Stream, Zone, below, draw, draw_cards, uniform
from simkit.kit.chance import place_in_a_shuffle
from simkit.kit.zones import moving
from simkit.kit.zones.zone import is_shuffled_with_below

CardFinder = Callable[[Any, Zone | None], int]  # a card's number, from its name and the zone that it is in


class Planned(NamedTuple):
    result: Any  # a roll or a card, as the author gave it
    source: int | None  # the address of the stream or the zone that it is for. None is for any.


class _Pick(NamedTuple):
    """Some cards, of which one is about to be picked at random."""

    source: Zone | Array[int]
    cards: Callable[[], list[int]]  # one for each result of below()


class ScriptedBuild(Build):
    def __init__(self, game: Game, find_card: CardFinder) -> None:
        super().__init__(game, Mode.UNCOMPILED)
        self.rolls: list[Planned] = []
        self.draws: list[Planned] = []
        self._find_card = find_card
        self._pick: _Pick | None = None
        self._is_shuffling = False

    def code(self, *arguments: Any, **keywords: Any) -> Code:
        made = super().code(*arguments, **keywords)
        # No policy is called by its address here, and the entry would keep the whole example alive.
        contract.UNCOMPILED.pop(made.address, None)
        return made

    def _in_python(self, twin: FunctionType, original: FunctionType) -> Function:
        stand_ins: dict[Function, Function] = {
            below: self._below,
            uniform: self._uniform,
            place_in_a_shuffle: self._shuffle,
            draw: self._draw,
            draw_cards: self._draw_cards,
            moving.pick_from_the_middle: self._pick_from_the_middle,
            moving.settle_from_a_pile: self._settle_from_a_pile,
        }
        return partial(stand_ins[original], twin) if original in stand_ins else twin

    def _below(self, real: Function, stream: Stream, count: int) -> int:
        result: int = real(stream, count)  # in any case, so that a script leaves later luck as it was
        if self._is_shuffling:
            return result
        if self._pick:
            card = _take(self.draws, self._pick.source)
            return result if card is None else self._place_of(card, self._pick)
        roll = _take(self.rolls, stream)
        if roll is None:
            return result
        if not isinstance(roll, Integral) or not 1 <= int(roll) <= count:
            raise InputError(f"the next roll is to be {roll}, but this one is from 1 to {count}")
        return int(roll) - 1

    def _uniform(self, real: Function, stream: Stream) -> float:
        result: float = real(stream)
        roll = _take(self.rolls, stream)
        if roll is not None and not 0 <= roll < 1:
            raise InputError(f"the next roll is to be {roll}, but this one is a fraction from 0 up to 1")
        return result if roll is None else float(roll)

    def _place_of(self, given: Any, pick: _Pick) -> int:
        card = self._find_card(given, pick.source if isinstance(pick.source, Zone) else None)
        cards = pick.cards()
        if card not in cards:
            raise InputError(f"the next draw is to be {given!r}, but that is not among the shuffled cards")
        return cards.index(card)

    def _shuffle(self, real: Function, stream: Stream, count: int) -> Any:
        self._is_shuffling = True
        try:
            return real(stream, count)
        finally:
            self._is_shuffling = False

    def _draw(self, real: Function, stream: Stream, pile: Array[int], size: int) -> Any:
        return self._picking(_Pick(pile, lambda: _each_copy(pile, len(pile))), real, stream, pile, size)

    def _draw_cards(self, real: Function, ctx: Any, source: Zone, *more: Any, **keywords: Any) -> Any:
        return self._picking(_from_the_counts(source), partial(real, **keywords), ctx, source, *more)

    def _pick_from_the_middle(self, real: Function, zone: Zone, stream: Stream) -> Any:
        """While it picks, the zone's counts leave out the cards that have a place."""
        return self._picking(_from_the_counts(zone), real, zone, stream)

    def _settle_from_a_pile(self, real: Function, zone: Zone, top: int, stream: Stream) -> Any:
        bottom = top
        while is_shuffled_with_below(zone, bottom):
            bottom -= 1
        pile = [zone._cards[zone._kinds + place] for place in range(bottom, top + 1)]
        return self._picking(_Pick(zone, lambda: pile), real, zone, top, stream)

    def _picking(self, pick: _Pick, real: Function, *arguments: Any) -> Any:
        outer, self._pick = self._pick, pick
        try:
            return real(*arguments)
        finally:
            self._pick = outer


def _take(script: list[Planned], source: Stream | Zone | Array[int]) -> Any:
    """The first result that is planned for this source, or None."""
    for place, planned in enumerate(script):
        if planned.source in (None, source._address):
            return script.pop(place).result
    return None


def _from_the_counts(zone: Zone) -> _Pick:
    return _Pick(zone, lambda: _each_copy(zone._cards, zone._kinds))


def _each_copy(counts: Array[int], kinds: int) -> list[int]:
    return [card for card in range(kinds) for _ in range(counts[card])]
