"""When the game ends, and who wins: artifacts, then strongholds, then hand cards, among the living."""

from simkit.games.survival.cards import clean_up, held, on_table
from simkit.games.survival.components import Rules
from simkit.games.survival.moves import Decider, Event
from simkit.games.survival.state import State
from simkit.games.survival.terms import LastSurvivor
from simkit.kit import Context, highest, members, not_inlined, note, size_of


@not_inlined
def score(state: State, rules: Rules, seat: int) -> int:
    player, points = state.seats[seat], 0
    for card in members(rules.artifact_cards):
        points += rules.resources[card].points * (held(player, card) + on_table(player, card))
    return points


def _living(state: State, rules: Rules) -> int:
    return state.alive


def _strongholds(state: State, rules: Rules, seat: int) -> int:
    return size_of(state.seats[seat].upright & rules.strongholds)


def _hand_cards(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].hand_size


_by_artifacts = highest(score, among=_living)
_by_strongholds = highest(_strongholds, among=_by_artifacts)
winners = not_inlined(highest(_hand_cards, among=_by_strongholds))


@not_inlined
def finish(state: State, rules: Rules, ctx: Context) -> None:
    if state.alive == 0:
        note(ctx, Event.WIPED_OUT, 0)
        return
    for seat in members(state.alive):
        note(ctx, Event.FINISHED, seat, 0, score(state, rules, seat))
    decider = int(Decider.SURVIVAL)
    for leaders in (
        state.alive,
        _by_artifacts(state, rules),
        _by_strongholds(state, rules),
        winners(state, rules),
    ):
        decider += size_of(leaders) > 1
    note(ctx, Event.DECIDED, 0, decider)


def has_outlasted_all(state: State, rules: Rules) -> bool:
    return rules.last_survivor == LastSurvivor.WINS and size_of(state.alive) == 1


@not_inlined
def end_turn(state: State, rules: Rules, ctx: Context) -> bool:
    """Whether that ends the game."""
    state.seats[state.active].besieged = False
    clean_up(state)
    if state.alive != 0 and not has_outlasted_all(state, rules):
        return False
    note_survivors(state, rules, rules.rounds, ctx)  # nothing can kill the winner now
    finish(state, rules, ctx)
    return True


def note_survivors(state: State, rules: Rules, up_to: int, ctx: Context) -> None:
    for past in range(state.round - 1, min(up_to, rules.rounds)):
        for seat in members(state.alive):
            note(ctx, Event.SURVIVED, seat, past)
