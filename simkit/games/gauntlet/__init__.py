"""Gauntlet: a duel of our own design, to copy with `simkit new NAME --from gauntlet`."""

from simkit import kit
from simkit.games.gauntlet.bot import trade_and_race
from simkit.games.gauntlet.model import Action, Event, Rules, State
from simkit.games.gauntlet.rules import play, score

__all__ = ["GAME", "Action", "Rules", "State"]

GAME = kit.Game(
    name="gauntlet",
    title="Gauntlet",
    help="An example duel: bring a deck, summon units, and take your rival's last life.",
    players=(2, 2),
    roles=Rules.decks,
    mirrors=True,
    score_unit="life",
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    score=score,
    metrics=(
        kit.Metric("mana", "mana spent", Event.PAID, "amount"),
        kit.Metric("damage", "life lost", Event.HURT, "amount"),
        kit.Metric("deaths", "units lost", Event.DIED, by_item=True),
    ),
    decks=(kit.Deck("cards", dealt=Event.DREW, uses=(Action.PLAY,)),),
    policies=(
        kit.Policy("default", "Plays its dearest card, makes good trades, and else races.", trade_and_race),
    ),
)
