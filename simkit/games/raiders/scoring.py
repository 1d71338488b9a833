"""The end of the game: its triggers, the final scores and the tie-breaks."""

from simkit.games.raiders.components import Rules
from simkit.games.raiders.moves import Event, Points
from simkit.games.raiders.state import Player, State
from simkit.games.raiders.terms import GOODS, Goods, Site
from simkit.kit import Context, not_inlined, note


def triggers(state: State, rules: Rules) -> tuple[bool, bool, bool]:
    """Whether each Trigger holds."""
    return (
        state.unraided_sites[Site.FORTRESS] <= rules.fortress_spaces_left,
        state.stack.size == 0,
        state.valkyries_on_board == 0,
    )


def check_for_the_end(state: State, rules: Rules, ctx: Context) -> None:
    if state.last_turn == 0:
        for trigger, holds in enumerate(triggers(state, rules)):
            if holds:
                state.last_turn = state.turn + state.players
                if rules.finish_the_round:
                    state.last_turn += state.players - 1 - state.active
                note(ctx, Event.TRIGGERED, state.active, trigger)


def final_points(player: Player, rules: Rules) -> tuple[int, int, int, int, int]:
    """For each source in Points, from OFFERINGS on."""
    crew = player.perks.end_points + player.perks.per_offering * player.offerings
    for goods in range(GOODS):
        crew += player.perks.per_goods[goods] * player.goods[goods]
    return (
        player.offering_points,
        rules.valkyrie_track[player.valkyries].points,
        rules.armour_track[player.armour].points,
        crew,
        player.goods[Goods.GOLD] + player.goods[Goods.IRON] + player.goods[Goods.LIVESTOCK] // 2,
    )


@not_inlined
def score(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].points + sum(final_points(state.seats[seat], rules))


def valkyrie_track(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].valkyries


def armour_track(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].armour


@not_inlined
def finish(state: State, rules: Rules, ctx: Context) -> None:
    for seat in range(state.players):
        for place, points in enumerate(final_points(state.seats[seat], rules)):
            if points > 0:
                note(ctx, Event.SCORED, seat, Points.OFFERINGS + place, points)
