"""Goods moving between the supply and the players."""

from simkit.games.raiders.moves import Event
from simkit.games.raiders.state import State
from simkit.kit import Context, note


def gain(state: State, seat: int, goods: int, amount: int, ctx: Context) -> None:
    """As much of the amount as the supply has."""
    given = min(amount, state.supply[goods])
    state.supply[goods] -= given
    state.seats[seat].goods[goods] += given
    note(ctx, Event.GAINED, seat, goods, given)
    if state.supply[goods] == 0:
        note(ctx, Event.EMPTIED, seat, goods)
        if given < amount:
            note(ctx, Event.SHORT, seat, goods, amount - given)


def pay(state: State, seat: int, goods: int, amount: int, ctx: Context) -> None:
    state.supply[goods] += amount
    state.seats[seat].goods[goods] -= amount
    note(ctx, Event.PAID, seat, goods, amount)


def lose(state: State, seat: int, goods: int, amount: int, ctx: Context) -> int:
    """As much of the amount as the player has goes to the supply. Returns how much that was."""
    lost = min(amount, state.seats[seat].goods[goods])
    if lost > 0:
        state.supply[goods] += lost
        state.seats[seat].goods[goods] -= lost
        note(ctx, Event.LOST, seat, goods, lost)
    return lost


def hand_over(state: State, giver: int, taker: int, goods: int, amount: int, ctx: Context) -> None:
    taken = lose(state, giver, goods, amount, ctx)
    state.supply[goods] -= taken
    state.seats[taker].goods[goods] += taken
    note(ctx, Event.GAINED, taker, goods, taken)
