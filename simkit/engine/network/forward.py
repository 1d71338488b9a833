"""One decision: from what a seat sees, through two layers, to a chance for each move."""

from typing import Any

from simkit.engine.network.describing import describe_move, describe_position
from simkit.engine.network.encoding import encode
from simkit.engine.network.measuring import note_changes
from simkit.engine.network.records import (
    ADVISED_ROW,
    MAX_OPTIONS,
    MOST_THINGS,
    MOVE_PARTS,
    OFFERED_ROW,
    STRANGE_MOVES,
    Option,
    RolloutBuffer,
    Step,
    View,
    Workspace,
)
from simkit.engine.network.weights import ADVICE, BIAS, NO_ROW, SECOND_LAYER, TOLD_TIMES, VALUE
from simkit.engine.vectors import Loaded, Vector, combined, dot, load, store, where_negative
from simkit.kit import NONE, Array, Moves, clear, copy, kind_of, not_inlined
from simkit.kit.internal.primitives import wrapping_multiply

LEAK = 0.125  # the slope of a unit below zero
LOWEST_LOGIT = -30.0
CONTEXT = 0.25  # the weight of the whole position, beside a move's own things
_KIND_AND_ITEM = 2**32 - 1
_SPREAD = 0x2545F4914F6CDD1D  # any large odd number


def forward_pass(state: Any, rules: Any, moves: Moves, workspace: Workspace) -> int:
    """The place of the chosen move among those offered."""
    buffer, weights = workspace.buffer, workspace.model.weights
    step = buffer.steps[buffer.step_count]
    step.first_change = buffer.change_count
    changed_readings = encode(state, workspace)
    step.stop_change = buffer.change_count
    step.first_option, step.stop_option = buffer.option_count, buffer.option_count + len(moves)
    step.advised, step.told = workspace.advised, workspace.told
    for place in range(len(moves)):
        _recognise(workspace, moves[place], buffer.options[step.first_option + place])

    store(step.first, _with_the_moves(load(workspace.sums), step, buffer.options, weights))
    step.first_thing = step.stop_thing = buffer.thing_count
    step.stop_position = step.stop_change
    if workspace.model.reads_things:
        _read_things(state.players, changed_readings, moves, workspace, step)
    _activate(step.first, load(step.first))
    _activate(step.second, combined(step.first, weights, SECOND_LAYER))

    workspace.outlook = step.value = dot(load(step.second), weights[VALUE])
    _weigh_options(step, workspace)
    is_in_earnest = not workspace.is_exploring and workspace.decisions <= workspace.model.patience
    least_chance = workspace.model.least_chance if is_in_earnest else 0.0
    step.chosen = _draw(step, buffer.options, least_chance, workspace.luck)
    if buffer.is_kept:
        if workspace.planned != NONE:
            step.chosen = workspace.planned
        step.move = moves[step.chosen]
        step.game, step.seat, step.standing = workspace.game, workspace.seat, workspace.standing
        _turn_the_page(buffer, step)
    return step.chosen


def _with_the_moves(total: Loaded, step: Step, options: Array[Option], weights: Array[Vector]) -> Loaded:
    total = total + load(weights[BIAS])
    for place in range(step.first_option, step.stop_option):
        total = total + load(weights[options[place].offered])
    if step.told != NO_ROW:
        total = total + load(weights[step.told]) * TOLD_TIMES
    if step.advised != NONE:
        for row in options[step.first_option + step.advised].rows:
            if row != NO_ROW:
                total = total + load(weights[row + ADVISED_ROW])
    return total


def _read_things(players: int, changed_readings: int, moves: Moves, workspace: Workspace, step: Step) -> None:
    buffer, view = workspace.buffer, workspace.model.thing_views[workspace.seat]
    workspace.forward_passes += 1
    note_changes(view, workspace, players, changed_readings)
    describe_position(view, workspace, players, step.first)
    step.stop_position = buffer.change_count
    for place in range(len(moves)):
        if kind_of(moves[place]) < workspace.model.kinds:
            describe_move(
                view, workspace, players, moves[place], buffer.options[step.first_option + place], step
            )


def hidden_layer_of(option: Option, step: Step, things: Array[Vector], weights: Array[Vector]) -> Loaded:
    """What a move's things come to together, in this position."""
    hidden = load(weights[option.apart]) + load(step.second) * CONTEXT
    for number in range(option.thing_count):
        hidden = hidden + load(things[option.things[number]])
    return hidden * where_negative(hidden, LEAK)


def _activate(layer: Vector, sums: Loaded) -> None:
    store(layer, sums * where_negative(sums, LEAK))
    layer[0] = 1.0  # which makes the first weight of each row that reads it a bias


def slot_of(move: int, last_slot: int) -> int:
    return wrapping_multiply(move, _SPREAD) >> 40 & last_slot


def _find(view: View, move: int) -> int:
    """The move's slot, or else an empty one."""
    slot = slot_of(move, view.last_slot)
    while view.moves[slot].move != move and view.moves[slot].offered != NO_ROW:
        slot = slot + 1 & view.last_slot
    return slot


def _recognise(workspace: Workspace, move: int, option: Option) -> None:
    view = workspace.model.views[workspace.seat]
    known = view.moves[_find(view, move)]
    option.judge = NO_ROW
    if known.offered == NO_ROW:
        _make_do(workspace, move, option)
    else:
        copy(option.rows, known.rows)
        option.offered = known.offered


@not_inlined
def _make_do(workspace: Workspace, move: int, option: Option) -> None:
    """A move that it has never met is judged by its kind, and by its item if it has met that."""
    model, view = workspace.model, workspace.model.views[workspace.seat]
    clear(option.rows)
    option.offered = NO_ROW
    if kind_of(move) < model.kinds:
        option.rows[0] = model.kind_rows[kind_of(move)]
        option.rows[1] = view.moves[_find(view, move & _KIND_AND_ITEM)].rows[1]
        option.offered = option.rows[0] + OFFERED_ROW
    if workspace.buffer.is_kept:
        strange = workspace.buffer.strange_moves[slot_of(move, STRANGE_MOVES - 1)]
        strange.move, strange.seat, strange.is_seen = move, workspace.seat, True


def _weigh_options(step: Step, workspace: Workspace) -> None:
    """Leaves the likeliest move with a chance of 1, and the others in proportion."""
    options, weights = workspace.buffer.options, workspace.model.weights
    highest, kind_row, of_kind = -1e300, NO_ROW, 0.0
    for place in range(step.first_option, step.stop_option):
        option = options[place]
        if option.rows[0] != kind_row:
            kind_row = option.rows[0]
            of_kind = dot(load(step.second), weights[kind_row])
        logit = of_kind
        for part in range(1, MOVE_PARTS):
            if option.rows[part] != NO_ROW:
                logit += dot(load(step.second), weights[option.rows[part]])
        if option.judge != NO_ROW:
            logit += dot(hidden_layer_of(option, step, workspace.things, weights), weights[option.judge])
        if place - step.first_option == step.advised:
            logit += dot(load(step.second), weights[ADVICE])
        option.logit = logit
        highest = max(highest, logit)
    for place in range(step.first_option, step.stop_option):
        option = options[place]
        option.chance = _exp(max(option.logit - highest, LOWEST_LOGIT))


def _exp(power: float) -> float:
    """For powers from LOWEST_LOGIT to 0. The system's own exp() may differ from one machine to the next."""
    small = power * (1 / 256)
    result = 1 + small * (1 + small * (1 / 2 + small * (1 / 6)))
    for _ in range(8):
        result *= result
    return result


def _draw(step: Step, options: Array[Option], least_chance: float, luck: float) -> int:
    total = 0.0
    for place in range(step.first_option, step.stop_option):
        if options[place].chance >= least_chance:
            total += options[place].chance
    left, chosen = luck * total, step.first_option
    for place in range(step.first_option, step.stop_option):
        if options[place].chance >= least_chance and left >= 0:
            left -= options[place].chance
            chosen = place
    return chosen - step.first_option


def _turn_the_page(buffer: RolloutBuffer, step: Step) -> None:
    if buffer.step_count + 1 == buffer.step_room or step.stop_option + MAX_OPTIONS > buffer.option_room:
        buffer.is_full = True
    if step.stop_thing + MOST_THINGS > buffer.thing_room:
        buffer.is_full = True
    if not buffer.is_full:
        buffer.step_count += 1
        buffer.option_count, buffer.thing_count = step.stop_option, step.stop_thing
