"""Zones as plain lists of cards, really shuffled, with the exact chance of each outcome of some steps.

A step is a verb and its arguments. Zones are named, and a list runs from the bottom up.
"""

from collections import Counter
from fractions import Fraction
from itertools import permutations

# Who sees each zone, and whether it is ordered. Seat 0 is the one whose knowledge is followed.
ZONES = {
    "deck": ("nobody", True),
    "pile": ("nobody", True),
    "bag": ("nobody", False),
    "box": ("nobody", False),
    "hand": ("seat 0", False),
    "rival": ("seat 1", False),
    "table": ("everyone", False),
    "row": ("everyone", True),
}


def is_seen(name):
    return ZONES[name][0] in ("everyone", "seat 0")


def is_ordered(name):
    return ZONES[name][1]


def orders(cards):
    found = Counter(permutations(cards))
    return [(order, Fraction(count, found.total())) for order, count in found.items()]


def as_it_lies(zones, name):
    """A zone that keeps no order is as good as shuffled."""
    return [(zones[name], Fraction(1))] if is_ordered(name) else orders(zones[name])


def add(zones, card, name):
    cards = (*zones[name], card)
    for order, chance in [(cards, 1)] if is_seen(name) else orders(cards):
        yield zones | {name: order}, None, chance


def draw(zones, source, target):
    if not zones[source]:
        yield zones, None, 1
        return
    for (*rest, card), chance in as_it_lies(zones, source):
        after = zones | {source: tuple(rest)}
        yield (
            after | {target: (*after[target], card)},
            card if is_seen(source) or is_seen(target) else None,
            chance,
        )


def move(zones, card, source, target, to_bottom):
    """Of a card that has one copy. Nothing happens if it is elsewhere, and that is seen."""
    if card not in zones[source]:
        yield zones, False, 1
        return
    after = zones | {source: tuple(each for each in zones[source] if each != card)}
    yield after | {target: (card, *after[target]) if to_bottom else (*after[target], card)}, True, 1


def move_all(zones, source, target):
    for order, chance in as_it_lies(zones, source):
        after = zones | {source: ()}
        yield after | {target: after[target] + order}, None, chance


def shuffle(zones, name, other):
    after = zones | {other: ()} if other else zones
    for order, chance in orders(after[name] + (zones[other] if other not in (None, name) else ())):
        yield after | {name: order}, None, chance


def look(zones, name, seat, depth):
    is_shown = seat == 0 or is_seen(name)
    yield zones, zones[name][-1 - depth] if depth < len(zones[name]) and is_shown else None, 1


def reveal(zones, name):
    yield zones, tuple(sorted(zones[name])), 1


VERBS = {verb.__name__: verb for verb in (add, draw, move, move_all, shuffle, look, reveal)}


def outcomes(steps):
    """The chance of each pair: all that seat 0 saw on the way, and the cards of each zone at the end."""
    worlds = {((), ((),) * len(ZONES)): Fraction(1)}
    for verb, *arguments in steps:
        later = Counter()
        for (log, lists), chance in worlds.items():
            for zones, seen, part in VERBS[verb](dict(zip(ZONES, lists, strict=True)), *arguments):
                in_sight = tuple(tuple(sorted(zones[name])) for name in ZONES if is_seen(name))
                after = tuple(
                    zones[name] if is_ordered(name) else tuple(sorted(zones[name])) for name in ZONES
                )
                later[(*log, (seen, in_sight)), after] += chance * part
        worlds = later
    return worlds
