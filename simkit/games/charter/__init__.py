"""Charter: a deck-builder of our own design, to copy with `simkit new NAME --from charter`."""

from simkit import kit
from simkit.games.charter import bots
from simkit.games.charter.model import Action, Event, Rules, State
from simkit.games.charter.rules import play

__all__ = ["GAME", "Action", "Rules", "State"]

GAME = kit.Game(
    name="charter",
    title="Charter",
    help="An example deck-builder: buy cards from a market, and own the most points when it runs low.",
    players=(2, 4),
    default_players=2,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    max_depth=12,  # a Foreman can play another Foreman
    score=lambda state, rules, seat: state.seats[seat].points,
    metrics=(kit.Metric("bought", "copies bought", Event.BOUGHT, by_item=True, per="player"),),
    decks=(kit.Deck("cards", uses=(Action.BUY, Action.GAIN)),),
    policies=(
        kit.Policy("money", "Buys coins and points, and a few copies of one card.", bots.money, bots.Money),
        kit.Policy("shopper", "Buys from a list, in order.", bots.shop, bots.Shopper),
    ),
)
