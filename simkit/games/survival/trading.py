"""Trading: name a neighbour, ask for a card, offer up to two, and hear the answer."""

from simkit.games.survival.cards import from_hand, to_hand
from simkit.games.survival.components import Rules
from simkit.games.survival.moves import Action, Event
from simkit.games.survival.state import MAX_OFFER, State, Step, next_living, push
from simkit.games.survival.terms import Keeping
from simkit.kit import Context, Moves, append_if, has, move_of, note


def list_neighbours(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.active
    if state.offers < rules.trade_offers and not state.seats[seat].besieged:
        left, right = next_living(state, seat), next_living(state, seat, -1)
        append_if(moves, move_of(Action.TRADE, 0, left), left != seat and not state.seats[left].besieged)
        append_if(moves, move_of(Action.TRADE, 0, right), right != left and not state.seats[right].besieged)


def propose(state: State, neighbour: int, ctx: Context) -> None:
    state.offers += 1
    state.trade.neighbour = neighbour
    note(ctx, Event.OFFERED, state.active)
    push(state, Step.ANSWER, neighbour)
    push(state, Step.GIVE, state.active, MAX_OFFER)
    push(state, Step.ASK, state.active)


def tradable(rules: Rules) -> int:
    every = (1 << len(rules.resources)) - 1
    return every & ~rules.artifact_cards if rules.artifacts == Keeping.TABLE else every


def list_replies(state: State, moves: Moves) -> None:
    moves.append(move_of(Action.REFUSE))
    append_if(moves, move_of(Action.ACCEPT), has(state.seats[state.actor].in_hand, state.trade.wanted))


def settle(state: State, rules: Rules, accepted: bool, ctx: Context) -> None:
    trade = state.trade
    proposer, neighbour = state.seats[state.active], state.seats[trade.neighbour]
    if accepted:
        to_hand(rules, proposer, from_hand(neighbour, trade.wanted))
        note(ctx, Event.TRADED, state.active)
    for piece in trade.offered:
        to_hand(rules, neighbour if accepted else proposer, piece)
    trade.offered.clear()
