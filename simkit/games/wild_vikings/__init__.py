"""Wild Vikings (HABA 4511). The names exported here are what a policy's author needs."""

from simkit.games.wild_vikings import appraiser, model, rules, styles
from simkit.games.wild_vikings.board import board
from simkit.games.wild_vikings.model import Action, Card, Colour, Event, Rules, State
from simkit.kit import Deck, Game, Metric, Policy, highest

__all__ = ["GAME", "Action", "Card", "Colour", "Rules", "State"]

GAME = Game(
    name="wild-vikings",
    title="Wild Vikings",
    help="Roll to load jewels onto three ships, then bid cards for the cargo of each that comes home.",
    players=(2, model.MAX_PLAYERS),
    default_players=4,
    unit="rolls",
    score_unit="jewels",
    pace=20,
    max_turns=100_000,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=model.Source,
    prepare=model.prepare,
    setup=rules.setup,
    legal=rules.legal,
    apply=rules.apply,
    score=rules.jewels,
    winners=highest(rules.jewels, rules.cards_in_hand),
    resample=rules.resample,
    invariants=rules.invariants,
    board=board,
    metrics=(
        Metric("sales", "cargoes sold", Event.PAID),
        Metric("price", "cards paid for a cargo", Event.PAID, "amount", per="sales"),
        Metric("unsold", "auctions in which everyone passed", Event.UNSOLD),
        Metric("empty_returns", "ships that came home empty", Event.RETURNED_EMPTY),
        Metric("left_aboard", "jewels that nobody won", Event.LEFT_ABOARD, "amount"),
        Metric(
            "out_of_cards", "games in which someone could not draw", Event.NO_CARD, "any", topic="supplies"
        ),
    ),
    decks=(Deck(Card, dealt=Event.DEALT),),
    policies=(
        Policy(
            "default",
            "Weighs a cargo against the cards it costs, the jewels to come and who bids after it.",
            appraiser.appraise,
            appraiser.Appraiser,
            version=2,
        ),
        Policy("thrifty", "Raises by one while the bid stays within the jewels aboard.", styles.thrifty),
        Policy(
            "plunderer",
            "Ignores small cargoes and jumps the bid on large ones.",
            styles.plunderer,
            styles.Plunderer,
            pinned=("at",),
            version=2,
        ),
        Policy(
            "hoarder",
            "Saves its cards for the late auctions, bargains apart.",
            styles.hoarder,
            styles.Hoarder,
            pinned=("until",),
            version=2,
        ),
    ),
)
