"""The nearest other values of a setting."""

from simkit.kit.settings import Knob, Value

STEP = 0.25  # of a number, either way


def other_values(knob: Knob, usual: Value, part: float = STEP) -> list[Value]:
    """Every other choice, or a step down and a step up. A whole number moves by at least 1."""
    if isinstance(usual, str):
        return [choice for choice in knob.choices if choice != usual]
    if isinstance(usual, bool):
        return [not usual]
    step: float
    if isinstance(usual, int):
        step = max(1, round(part * abs(usual)))
    else:
        step = part * (abs(usual) or min(1, knob.high))
    lower, higher = max(usual - step, knob.low), min(usual + step, knob.high)
    values = [type(usual)(round(value, 12)) for value in (lower, higher)]
    return [value for value in values if value != usual]
