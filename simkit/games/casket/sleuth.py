"""A policy for Casket that goes by what its seat has been shown."""

from simkit import kit
from simkit.games.casket.rules import Action, Jewel, Rules, State


class Sleuth(kit.Me):
    doubts: int = kit.parameter(
        2, "it guesses once this few jewels are unaccounted for", low=1, high=len(Jewel)
    )


def deduce(state: State, rules: Rules, moves: kit.Moves, me: Sleuth) -> int:
    seat = state.actor
    missing = [jewel for jewel in Jewel if not _is_placed(state, jewel)]
    for move in moves:
        kind, item, value = kit.kind_of(move), kit.item_of(move), 0.0
        if kind == Action.GUESS:
            value = 1 if len(missing) <= me.doubts and item in missing else -1
        elif kind == Action.SWAP_LOOKS:
            value = _unseen_in(state.hands[item], seat)
        elif kind in (Action.PEEK, Action.BURY):
            value = 0.5
        kit.consider(me, move, value)
    return kit.best(me)


def _is_placed(state: State, jewel: int) -> bool:
    in_hands = sum(kit.known_copies(jewel, hand, state.actor) for hand in state.hands)
    return in_hands + kit.known_copies(jewel, state.pile, state.actor) > 0


def _unseen_in(hand: kit.Zone, seat: int) -> int:
    return len(hand) - sum(kit.known_copies(jewel, hand, seat) for jewel in Jewel)
