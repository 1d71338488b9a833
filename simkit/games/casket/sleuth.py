"""A policy for Casket that goes by what its seat has been shown."""

from simkit import kit
from simkit.games.casket.rules import Action, Jewel, Rules, State

JEWELS = len(Jewel)


class Sleuth(kit.Me):
    doubts: int = kit.parameter(2, "it guesses once this few jewels are unaccounted for", low=1, high=JEWELS)


def deduce(state: State, rules: Rules, moves: kit.Moves, me: Sleuth) -> int:
    seat, missing = state.actor, 0
    for jewel in range(JEWELS):
        if not _is_placed(state, jewel):
            missing |= 1 << jewel
    for move in moves:
        kind, item, value = kit.kind_of(move), kit.item_of(move), 0.0
        if kind == Action.GUESS:
            value = 1 if kit.has(missing, item) and kit.size_of(missing) <= me.doubts else -1
        elif kind == Action.SWAP_LOOKS:
            value = _unseen_in(state.hands[item], seat)
        elif kind in (Action.PEEK, Action.BURY):
            value = 0.5
        kit.consider(me, move, value)
    return kit.best(me)


def _is_placed(state: State, jewel: int) -> bool:
    copies = kit.known_copies(jewel, state.pile, state.actor)
    for holder in range(state.players):
        copies += kit.known_copies(jewel, state.hands[holder], state.actor)
    return copies > 0


def _unseen_in(hand: kit.Zone, seat: int) -> int:
    unseen = len(hand)
    for jewel in range(JEWELS):
        unseen -= kit.known_copies(jewel, hand, seat)
    return unseen
