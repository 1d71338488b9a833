"""Trading: name a neighbour, ask for a card, offer up to two, and hear the answer."""

from collections.abc import Iterator

from simkit.games.survival.cards import from_hand, to_hand
from simkit.games.survival.components import Rules
from simkit.games.survival.moves import Action, Event
from simkit.games.survival.state import MAX_OFFER, State, Step, next_living
from simkit.games.survival.terms import Keeping
from simkit.kit import NONE, Context, ask, ask_move, has, item_of, members, move_of, note


def proposals(state: State, rules: Rules) -> Iterator[int]:
    seat = state.active
    if state.offers < rules.trade_offers and not state.seats[seat].besieged:
        left, right = next_living(state, seat), next_living(state, seat, -1)
        yield move_of(Action.TRADE, 0, left) if left != seat and not state.seats[left].besieged else NONE
        yield move_of(Action.TRADE, 0, right) if right != left and not state.seats[right].besieged else NONE


def tradable(rules: Rules) -> int:
    every = (1 << len(rules.resources)) - 1
    return every & ~rules.artifact_cards if rules.artifacts == Keeping.TABLE else every


def propose(state: State, rules: Rules, seat: int, other: int, ctx: Context) -> None:
    trade, proposer, neighbour = state.trade, state.seats[seat], state.seats[other]
    state.offers += 1
    trade.neighbour = other
    note(ctx, Event.OFFERED, seat)
    wanted = ask(seat, Action.ASK, members(tradable(rules)), if_none=Action.PASS, label=Step.ASK)
    if wanted != NONE:
        trade.wanted = wanted
    for left in range(MAX_OFFER, 0, -1):
        move = ask_move(
            seat,
            Action.PASS,
            (move_of(Action.GIVE, card) for card in members(proposer.in_hand)),
            label=Step.GIVE,
            about=left,
        )
        if move == Action.PASS:
            break
        trade.offered.append(from_hand(proposer, item_of(move)))
    answer = ask_move(
        other,
        Action.REFUSE,
        Action.ACCEPT if has(neighbour.in_hand, trade.wanted) else NONE,
        label=Step.ANSWER,
    )
    if answer == Action.ACCEPT:
        to_hand(rules, proposer, from_hand(neighbour, trade.wanted))
        note(ctx, Event.TRADED, seat)
    for piece in trade.offered:
        to_hand(rules, neighbour if answer == Action.ACCEPT else proposer, piece)
    trade.offered.clear()
