"""Learns from a buffer: actor-critic gradients, and Adam to follow them."""

import math

from simkit.engine.network.forward import CONTEXT, LEAK, hidden_layer_of
from simkit.engine.network.records import ADVISED_ROW, Model, Option, RolloutBuffer, Step
from simkit.engine.network.weights import ADVICE, BIAS, NO_ROW, SECOND_LAYER, TOLD_TIMES, VALUE
from simkit.engine.vectors import WIDTH, Vector, add_scaled, combine, scale_where_negative
from simkit.kit import NONE, Array, Int64, Record, clear, copy, field
from simkit.kit.context import UNBOUNDED
from simkit.kit.records import MAX_SEATS, Link

MOST_CHUNKS = 16  # of a batch, each of which is played and summed by itself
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

    second: Vector = field(WIDTH)
    first: Vector = field(WIDTH)
    hidden: Vector = field(WIDTH)  # these two are for the things of one move
    hidden_slope: Vector = field(WIDTH)
    later: Array[Later] = field(MAX_SEATS)
    rows: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)
    things: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)  # these two are for those of one decision
    thing_slopes: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)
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

        clear(gradient.second)
        _recall_things(model, buffer, step, gradient)
        _through_output(model, step, gradient, VALUE, hyperparameters.value_weight * advantage)
        _through_choice(
            model,
            buffer.options,
            step,
            hyperparameters,
            gradient,
            hyperparameters.advantage_weight * advantage,
        )
        _through_layers(step, hyperparameters, gradient)
        _into_first_layer(buffer, step, later, gradient)
        _into_things(buffer, step, gradient)
    _into_parts(model, gradient)


def _recall_things(model: Model, buffer: RolloutBuffer, step: Step, gradient: Gradient) -> None:
    """They are added up again, which keeps the buffer small."""
    for number in range(step.stop_thing - step.first_thing):
        description = buffer.descriptions[step.first_thing + number]
        clear(gradient.things[number])
        clear(gradient.thing_slopes[number])
        for change in range(description.first_change, description.stop_change):
            add_scaled(gradient.things[number], model.weights[buffer.changes[change].row], 1.0)


def _through_things(model: Model, step: Step, option: Option, gradient: Gradient, slope: float) -> None:
    hidden_layer_of(gradient.hidden, option, step, gradient.things, model.weights)
    _push(gradient, option.judge, gradient.hidden, slope)
    copy(gradient.hidden_slope, model.weights[option.judge])
    scale_where_negative(gradient.hidden_slope, gradient.hidden, LEAK)
    add_scaled(gradient.second, gradient.hidden_slope, CONTEXT * slope)
    if option.apart != NO_ROW:
        _push(gradient, option.apart, gradient.hidden_slope, slope)
    for number in range(option.thing_count):
        add_scaled(gradient.thing_slopes[option.things[number]], gradient.hidden_slope, slope)


def _into_things(buffer: RolloutBuffer, step: Step, gradient: Gradient) -> None:
    for change in range(step.stop_change, step.stop_position):
        _push(gradient, buffer.changes[change].row, gradient.first, 1.0)
    for number in range(step.stop_thing - step.first_thing):
        description = buffer.descriptions[step.first_thing + number]
        for change in range(description.first_change, description.stop_change):
            _push(gradient, buffer.changes[change].row, gradient.thing_slopes[number], 1.0)


def _into_parts(model: Model, gradient: Gradient) -> None:
    """A total has no weights of its own, so its slope goes to the rows that it sums."""
    for number in range(model.part_count):
        part = model.parts[number]
        if gradient.is_touched[part.total]:
            _push(gradient, part.row, gradient.rows[part.total], part.sign)
            if number + 1 == model.part_count or model.parts[number + 1].total != part.total:
                clear(gradient.rows[part.total])
                gradient.is_touched[part.total] = False


def _push(gradient: Gradient, row: int, along: Vector, by: float) -> None:
    gradient.is_touched[row] = True
    add_scaled(gradient.rows[row], along, by)


def _through_output(model: Model, step: Step, gradient: Gradient, row: int, slope: float) -> None:
    _push(gradient, row, step.second, slope)
    add_scaled(gradient.second, model.weights[row], slope)


def _through_choice(
    model: Model,
    options: Array[Option],
    step: Step,
    hyperparameters: Hyperparameters,
    gradient: Gradient,
    advantage: float,
) -> None:
    count, total = step.stop_option - step.first_option, 0.0
    for place in range(step.first_option, step.stop_option):
        total += options[place].chance
    even_chance = 1 / count
    for place in range(count):
        option = options[step.first_option + place]
        chance = option.chance / total
        slope = advantage * ((1.0 if place == step.chosen else 0.0) - chance)
        slope += hyperparameters.curiosity * (even_chance - chance)
        for row in option.rows:
            if row != NO_ROW:
                _through_output(model, step, gradient, row, slope)
        if option.judge != NO_ROW:
            _through_things(model, step, option, gradient, slope)
        if place == step.advised:
            _through_output(model, step, gradient, ADVICE, slope)


def _through_layers(step: Step, hyperparameters: Hyperparameters, gradient: Gradient) -> None:
    scale_where_negative(gradient.second, step.second, LEAK)
    gradient.second[0] = 0.0
    for unit in range(WIDTH):
        _push(gradient, SECOND_LAYER + unit, gradient.second, step.first[unit])
    combine(gradient.first, gradient.second, hyperparameters.mirror, 0)
    scale_where_negative(gradient.first, step.first, LEAK)
    gradient.first[0] = 0.0


def _into_first_layer(buffer: RolloutBuffer, step: Step, later: Later, gradient: Gradient) -> None:
    _push(gradient, BIAS, gradient.first, 1.0)
    if step.told != NO_ROW:
        _push(gradient, step.told, gradient.first, TOLD_TIMES)
    for place in range(step.first_option, step.stop_option):
        _push(gradient, buffer.options[place].offered, gradient.first, 1.0)
    if step.advised != NONE:
        for row in buffer.options[step.first_option + step.advised].rows:
            if row != NO_ROW:
                _push(gradient, row + ADVISED_ROW, gradient.first, 1.0)
    add_scaled(later.slope, gradient.first, 1.0)
    for number in range(step.first_change, step.stop_change):
        change = buffer.changes[number]
        _push(gradient, change.row, later.slope, change.sign)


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
                add_scaled(slope, gradient.rows[row], 1.0)
                clear(gradient.rows[row])
                gradient.is_touched[row], is_touched = False, True
        if is_touched:
            _move_row(model.weights[row], slope, optimiser, row)


def add_up_totals(model: Model) -> None:
    for number in range(model.part_count):
        part = model.parts[number]
        if number == 0 or model.parts[number - 1].total != part.total:
            clear(model.weights[part.total])
        add_scaled(model.weights[part.total], model.weights[part.row], part.sign)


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
