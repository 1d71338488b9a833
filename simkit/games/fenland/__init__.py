"""Fenland: an area-control game of our own design, to copy with `simkit new NAME --from fenland`."""

from simkit import kit
from simkit.games.fenland.bot import grab_points
from simkit.games.fenland.rules import Action, Event, Rules, State, play

__all__ = ["GAME", "Action", "Rules", "State"]

GAME = kit.Game(
    name="fenland",
    title="Fenland",
    help="An example of area control: factions march and fight for majorities on 37 hexes.",
    players=(3, 4),
    roles=Rules.factions,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    score=lambda state, rules, seat: state.points[seat],
    metrics=(
        kit.Metric("points", "points scored", Event.SCORED, "amount", by_item=True),
        kit.Metric("held", "scorings at which one seat held it", Event.HELD, by_item=True),
        kit.Metric("losses", "troops lost", Event.KILLED, "amount", by_item=True),
    ),
    policies=(kit.Policy("default", "Takes whatever adds most to the next scoring.", grab_points),),
)
