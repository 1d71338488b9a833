"""The cards in a state's zones, by name, for an example to read and to arrange."""

from collections import Counter
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError
from simkit.kit import Zone, add_cards, move_card, move_cards
from simkit.kit.internal.lookup import lookup, normal
from simkit.kit.internal.walking import places_in
from simkit.kit.memory import distance
from simkit.kit.tables import tables_of
from simkit.kit.zones.zone import ZoneField


class NamedCards:
    """It moves cards only with the kit's verbs, which keep track of what each seat knows."""

    def __init__(self, state: Any, ruleset: Ruleset) -> None:
        self._state, self._ruleset = state, ruleset
        self._held = {
            place.offset: place.field.cards
            for place in places_in(ruleset.game.state, Zone)
            if isinstance(place.field, ZoneField)
        }

    def names_for(self, zone: Zone) -> tuple[str, ...]:
        """Of all the cards that a zone can hold."""
        if not isinstance(zone, Zone) or zone._allocation is not self._state._allocation:
            raise InputError(f"give a zone of this example's state, not this {type(zone).__name__}")
        return self._ruleset.names(self._held[distance(self._state, zone)])

    def number_of(self, card: Any, zone: Zone | None = None) -> int:
        """With no zone, a name may be that of a row of any table, or of a card of any zone."""
        if zone is not None:
            names = self.names_for(zone)
            if isinstance(card, Integral) and 0 <= int(card) < len(names):
                return int(card)
            return names.index(lookup("card", card, names))
        if isinstance(card, Integral):
            return int(card)
        sources = dict.fromkeys([*self._held.values(), *tables_of(self._ruleset.game.rules)])
        rows = [row for source in sources for row in enumerate(self._ruleset.names(source))]
        wanted = normal(lookup("card", card, [name for _, name in rows]))
        numbers = {number for number, name in rows if normal(name) == wanted}
        if len(numbers) > 1:
            raise InputError(f"several rows are called {card!r}; give the zone that holds such cards too")
        return numbers.pop()

    def within(self, zone: Zone) -> list[str]:
        names = self.names_for(zone)
        cards = [names[card] for card in zone]
        return cards[::-1] if zone._room else cards

    def put(self, zone: Zone, cards: Sequence[Any], source: Zone | None) -> None:
        names, numbers = self.names_for(zone), [self.number_of(card, zone) for card in cards]
        if source is None:
            source = _box_for(zone)
            for number in numbers:
                add_cards(number, source)
        else:
            self._check_alike(zone, source)
        for number, copies in Counter(numbers).items():
            if source.count(number) < copies:
                held = ", ".join(f"{count} {name}" for name, count in Counter(self.within(source)).items())
                raise InputError(
                    f"the source has too few of {names[number]!r}. It holds {held or 'nothing'}."
                )
        # By way of a box if they stay in their zone, or the same copy would move again and again.
        if source._address == zone._address:
            source = _box_for(zone)
            for number in numbers:
                move_card(number, zone, source)
        for number in reversed(numbers):
            move_card(number, source, zone)

    def empty(self, zone: Zone, into: Zone | None) -> None:
        self._check_alike(zone, zone if into is None else into)
        move_cards(zone, _box_for(zone) if into is None else into)

    def _check_alike(self, one: Zone, other: Zone) -> None:
        if self.names_for(one) != self.names_for(other):
            raise InputError("these two zones were declared to hold different cards")


def _box_for(zone: Zone) -> Zone:
    """A zone for the same cards, which is outside the game and which every seat can see."""
    box = type(zone)()
    box._kinds, box._family, box._offset = zone._kinds, zone._family, -1
    box._viewers = zone._viewers | zone._onlookers
    return box
