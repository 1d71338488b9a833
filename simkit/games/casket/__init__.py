"""Casket: a deduction game of our own design, to copy with `simkit new NAME --from casket`."""

from simkit import kit
from simkit.games.casket.rules import Action, Event, Rules, State, play, score, winners
from simkit.games.casket.sleuth import Sleuth, deduce

__all__ = ["GAME", "Action", "Rules", "State"]

GAME = kit.Game(
    name="casket",
    title="Casket",
    help="An example deduction game: peek at jewels until you dare to name the one in the casket.",
    players=(2, 4),
    default_players=3,
    pace=15,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    score=score,
    winners=winners,
    metrics=(kit.Metric("wrong_guesses", "wrong guesses", Event.MISSED),),
    policies=(
        kit.Policy("default", "Looks where it knows least, and guesses when nearly sure.", deduce, Sleuth),
    ),
)
