"""Learns from a buffer: actor-critic gradients, and Adam to follow them."""

import math

from simkit.engine.network.forward import CONTEXT, LEAK, hidden_layer_of
from simkit.engine.network.records import ADVISED_ROW, Model, Option, RolloutBuffer, Step
from simkit.engine.network.weights import ADVICE, BIAS, NO_ROW, SECOND_LAYER, TOLD_TIMES, VALUE
from simkit.engine.vectors import WIDTH, Loaded, Vector, combined, load, store, where_negative, zeros
from simkit.kit import NONE, Array, Int64, Record, clear, field
from simkit.kit.context import UNBOUNDED
from simkit.kit.records import MAX_SEATS, Link

MOST_CHUNKS = 16  # of a batch, each of which is played and summed by itself
_STEPS_AT_ONCE = 32  # go into each row of the second layer, while it is in registers
_MOMENTUM, _MEMORY = 0.9, 0.99  # Adam's two betas


class Hyperparameters(Record):
    """What all the chunks of a batch are to learn by."""

    mirror: Array[Vector] = field(WIDTH, WIDTH)  # the second layer, transposed
    trace: float  # lambda: how far an advantage looks ahead
    discount: float  # on all that follows a decision
    shaping: float  # the reward for a point of standing
    advantage_weight: float
    value_weight: float
    curiosity: float  # a steady pull towards every move, so that none is given up for good


class Later(Record):
    """What follows a decision, for the seat that made it."""

    slope: Vector = field(WIDTH)  # of the first layer, summed over its later decisions
    game: Int64
    value: float  # these two are at its next decision, or else at the end
    standing: float
    advantage: float
    padding: Array[Int64] = field(4)


class Gradient(Record):
    """The way in which one chunk's games would have each weight go."""

    first_slope: Vector = field(WIDTH)  # of the first layer, at one step
    second_slopes: Array[Vector] = field(_STEPS_AT_ONCE, WIDTH)  # of the second layer, at the latest steps
    later: Array[Later] = field(MAX_SEATS)
    rows: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)
    memo_count: int
    things: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)  # these three are for each memo
    thing_slopes: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)  # in one decision
    summed_from: Link[Array[Int64]] = field(UNBOUNDED)  # the first change of what `things` holds
    is_touched: Link[Array[bool]] = field(UNBOUNDED)
    first_game: Int64
    rewards: Link[Array[Array[float]]] = field(UNBOUNDED, MAX_SEATS)  # for each game and seat
    standings: Link[Array[Array[float]]] = field(UNBOUNDED, MAX_SEATS)  # likewise, at the end
    squared_advantages: float  # summed over its decisions


class Optimiser(Record):
    slopes: Array[Vector] = field(MOST_CHUNKS, WIDTH)  # scratch, for each share of the rows
    gradients: Array[Link[Gradient]] = field(MOST_CHUNKS)
    chunks: int
    row_count: int
    means: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)
    squares: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)
    forgotten: Link[Array[float]] = field(UNBOUNDED)  # for each row, 1 - _MEMORY ** its updates
    rate: float
    damping: float  # a slope much smaller than this moves a weight less than the rate would


def add_up(model: Model, buffer: RolloutBuffer, hyperparameters: Hyperparameters, gradient: Gradient) -> None:
    """Backwards, since a row that was added to the first layer counts in all the seat's later decisions."""
    gradient.squared_advantages = 0.0
    for seat in range(MAX_SEATS):
        gradient.later[seat].game = NONE
    for memo in range(gradient.memo_count):
        gradient.summed_from[memo] = NONE
    for number in range(buffer.step_count - 1, -1, -1):
        step = buffer.steps[number]
        later = gradient.later[step.seat]
        if later.game != step.game:
            later.game, later.advantage = step.game, 0.0
            later.value = gradient.rewards[step.game - gradient.first_game][step.seat]
            later.standing = gradient.standings[step.game - gradient.first_game][step.seat]
            clear(later.slope)
        gain = hyperparameters.shaping * (later.standing - step.standing)
        advantage = (
            gain
            + hyperparameters.discount * (later.value + hyperparameters.trace * later.advantage)
            - step.value
        )
        later.value, later.standing, later.advantage = step.value, step.standing, advantage
        gradient.squared_advantages += advantage * advantage

        second_slope = gradient.second_slopes[number % _STEPS_AT_ONCE]
        _recall_things(model, buffer, step, gradient)
        slope = _through_outputs(model, buffer.options, step, hyperparameters, gradient, advantage)
        _through_activation(second_slope, slope, step.second)
        _through_activation(
            gradient.first_slope, combined(second_slope, hyperparameters.mirror, 0), step.first
        )
        _into_first_layer(buffer, step, later, gradient)
        _into_things(buffer, step, gradient)
        if number % _STEPS_AT_ONCE == 0:
            _into_second_layer(buffer, number, gradient)
    _into_parts(model, gradient)


def _recall_things(model: Model, buffer: RolloutBuffer, step: Step, gradient: Gradient) -> None:
    """They are added up again, which keeps the buffer small."""
    for number in range(step.first_thing, step.stop_thing):
        description = buffer.descriptions[number]
        clear(gradient.thing_slopes[description.memo])
        if gradient.summed_from[description.memo] != description.first_change:
            gradient.summed_from[description.memo], total = description.first_change, zeros()
            for change in range(description.first_change, description.stop_change):
                total = total + load(model.weights[buffer.changes[change].row])
            store(gradient.things[description.memo], total)


def _through_things(model: Model, step: Step, option: Option, gradient: Gradient, slope: float) -> Loaded:
    """Gives what it adds to the slope of the second layer."""
    hidden = hidden_layer_of(option, step, gradient.things, model.weights)
    _push(gradient, option.judge, hidden * slope)
    hidden_slope = load(model.weights[option.judge]) * where_negative(hidden, LEAK)
    if option.apart != NO_ROW:
        _push(gradient, option.apart, hidden_slope * slope)
    for number in range(option.thing_count):
        _add_to(gradient.thing_slopes[option.things[number]], hidden_slope * slope)
    return hidden_slope * (CONTEXT * slope)


def _into_things(buffer: RolloutBuffer, step: Step, gradient: Gradient) -> None:
    _push_changes(gradient, buffer, step.stop_change, step.stop_position, load(gradient.first_slope))
    for number in range(step.first_thing, step.stop_thing):
        description = buffer.descriptions[number]
        slope = load(gradient.thing_slopes[description.memo])
        _push_changes(gradient, buffer, description.first_change, description.stop_change, slope)


def _into_parts(model: Model, gradient: Gradient) -> None:
    """A total has no weights of its own, so its slope goes to the rows that it sums."""
    for number in range(model.part_count):
        part = model.parts[number]
        if gradient.is_touched[part.total]:
            _push(gradient, part.row, load(gradient.rows[part.total]) * part.sign)
            if number + 1 == model.part_count or model.parts[number + 1].total != part.total:
                clear(gradient.rows[part.total])
                gradient.is_touched[part.total] = False


def _add_to(vector: Vector, values: Loaded) -> None:
    store(vector, load(vector) + values)


def _push(gradient: Gradient, row: int, slope: Loaded) -> None:
    gradient.is_touched[row] = True
    _add_to(gradient.rows[row], slope)


def _push_changes(gradient: Gradient, buffer: RolloutBuffer, first: int, stop: int, slope: Loaded) -> None:
    for number in range(first, stop):
        change = buffer.changes[number]
        _push(gradient, change.row, slope * change.sign)


def _through_output(model: Model, step: Step, gradient: Gradient, row: int, slope: float) -> Loaded:
    """Gives what it adds to the slope of the second layer."""
    _push(gradient, row, load(step.second) * slope)
    return load(model.weights[row]) * slope


def _through_outputs(
    model: Model,
    options: Array[Option],
    step: Step,
    hyperparameters: Hyperparameters,
    gradient: Gradient,
    advantage: float,
) -> Loaded:
    """Through the value and each option's logit. Gives the slope of the second layer."""
    count, total = step.stop_option - step.first_option, 0.0
    for place in range(step.first_option, step.stop_option):
        total += options[place].chance
    even_chance, weighted_advantage = 1 / count, hyperparameters.advantage_weight * advantage
    second = _through_output(model, step, gradient, VALUE, hyperparameters.value_weight * advantage)
    for place in range(count):
        option = options[step.first_option + place]
        chance = option.chance / total
        slope = weighted_advantage * ((1.0 if place == step.chosen else 0.0) - chance)
        slope += hyperparameters.curiosity * (even_chance - chance)
        for row in option.rows:
            if row != NO_ROW:
                second = second + _through_output(model, step, gradient, row, slope)
        if option.judge != NO_ROW:
            second = second + _through_things(model, step, option, gradient, slope)
        if place == step.advised:
            second = second + _through_output(model, step, gradient, ADVICE, slope)
    return second


def _through_activation(target: Vector, slope: Loaded, layer: Vector) -> None:
    store(target, slope * where_negative(load(layer), LEAK))
    target[0] = 0.0


def _into_second_layer(buffer: RolloutBuffer, first_step: int, gradient: Gradient) -> None:
    steps = min(_STEPS_AT_ONCE, buffer.step_count - first_step)
    for unit in range(WIDTH):
        total = load(gradient.rows[SECOND_LAYER + unit])
        for place in range(steps - 1, -1, -1):
            total = total + load(gradient.second_slopes[place]) * buffer.steps[first_step + place].first[unit]
        store(gradient.rows[SECOND_LAYER + unit], total)
        gradient.is_touched[SECOND_LAYER + unit] = True


def _into_first_layer(buffer: RolloutBuffer, step: Step, later: Later, gradient: Gradient) -> None:
    slope = load(gradient.first_slope)
    _push(gradient, BIAS, slope)
    if step.told != NO_ROW:
        _push(gradient, step.told, slope * TOLD_TIMES)
    for place in range(step.first_option, step.stop_option):
        _push(gradient, buffer.options[place].offered, slope)
    if step.advised != NONE:
        for row in buffer.options[step.first_option + step.advised].rows:
            if row != NO_ROW:
                _push(gradient, row + ADVISED_ROW, slope)
    _add_to(later.slope, slope)
    _push_changes(gradient, buffer, step.first_change, step.stop_change, load(later.slope))


def follow(model: Model, optimiser: Optimiser, share: int, shares: int) -> None:
    """Move the touched rows among one share of them all, and clear their gradients."""
    slope, rows = optimiser.slopes[share], optimiser.row_count
    for row in range(max(NO_ROW + 1, rows * share // shares), rows * (share + 1) // shares):
        is_touched = False
        for chunk in range(optimiser.chunks):
            gradient = optimiser.gradients[chunk]
            if gradient.is_touched[row]:
                if not is_touched:
                    clear(slope)
                _add_to(slope, load(gradient.rows[row]))
                clear(gradient.rows[row])
                gradient.is_touched[row], is_touched = False, True
        if is_touched:
            _move_row(model.weights[row], slope, optimiser, row)


def add_up_totals(model: Model) -> None:
    for number in range(model.part_count):
        part = model.parts[number]
        if number == 0 or model.parts[number - 1].total != part.total:
            clear(model.weights[part.total])
        _add_to(model.weights[part.total], load(model.weights[part.row]) * part.sign)


def _move_row(weights: Vector, slope: Vector, optimiser: Optimiser, row: int) -> None:
    means, squares = optimiser.means[row], optimiser.squares[row]
    forgotten = optimiser.forgotten[row] = _MEMORY * optimiser.forgotten[row] + (1 - _MEMORY)
    # The mean is left to start from zero, so that a row's first steps are short.
    rate = optimiser.rate * math.sqrt(forgotten)
    floor = optimiser.damping * optimiser.damping * forgotten
    for unit in range(WIDTH):
        mean = _MOMENTUM * means[unit] + (1 - _MOMENTUM) * slope[unit]
        square = _MEMORY * squares[unit] + (1 - _MEMORY) * slope[unit] * slope[unit]
        means[unit], squares[unit] = mean, square
        weights[unit] += rate * mean / math.sqrt(square + floor)
