"""Floodwatch: a co-operative game of our own design, to copy with `simkit new NAME --from floodwatch`."""

from simkit import kit
from simkit.games.floodwatch.bot import work_where_needed
from simkit.games.floodwatch.rules import Action, Event, Rules, State, is_safe, play, score

__all__ = ["GAME", "Action", "Rules", "State"]

GAME = kit.Game(
    name="floodwatch",
    title="Floodwatch",
    help="An example co-operative game: roll for actions, and finish the levees before the delta drowns.",
    players=(2, 4),
    kind="cooperative",
    target=0.5,
    roles=Rules.crew,
    score_unit="sandbags",
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    score=score,
    winners=is_safe,
    metrics=(
        kit.Metric("floods", "floods", Event.FLOODED, by_item=True),
        kit.Metric("pumped", "water pumped", Event.PUMPED, "amount", by_item=True),
    ),
    policies=(
        kit.Policy(
            "default", "Keeps the dice that it can use, and heads for the worst need.", work_where_needed
        ),
    ),
)
