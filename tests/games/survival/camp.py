"""A game of Survival Scandinavia to arrange by hand. Every move is followed by the invariants."""

from simkit.games.survival import GAME, Action, held
from simkit.games.survival.cards import discard_all, to_hand, to_table, turn_over
from simkit.games.survival.events import skip_events_without_effect
from simkit.games.survival.state import BANKED
from simkit.kit import amount_of, item_of, kind_of, members, move_all, move_of, question
from tests.helpers import Scene

PASS, EAT, STARVE = map(move_of, (Action.PASS, Action.EAT, Action.STARVE))
CALM_ONLY = {
    f"events.{name}.copies": 0
    for name in (
        "Blizzard",
        "Frost",
        "Epidemic",
        "Injury",
        "Wolves",
        "Storm",
        "Wildfire",
        "Berries",
        "Supply Drop",
    )
}


def split(names):
    return [name.replace("_", " ") for name in names.split()]


class Camp(Scene):
    """Seat 0 is to play, with no event. Nobody holds anything, and nobody draws."""

    def __init__(self, players=2, **settings):
        super().__init__(GAME, players, **{"draws": 0} | settings)
        self.set_up()
        self.me, self.rival = self.state.seats[0], self.state.seats[1]
        for player in self.state.seats:
            discard_all(self.state, player)
        self.events("")

    def card(self, name):
        return self.ruleset.names("resources").index(name.replace("_", " "))

    def event(self, name):
        return self.ruleset.names("events").index(name.replace("_", " "))

    def _piece(self, name):
        """From the deck while it lasts."""
        card = self.card(name)
        if self.state.deck[card] == 0:
            return card + BANKED
        self.state.deck[card] -= 1
        self.state.deck_size -= 1
        return card

    def give(self, hand="", table="", sideways="", seat=0):
        player = self.state.seats[seat]
        for name in split(hand):
            to_hand(self.rules, player, self._piece(name))
        for name in split(f"{table} {sideways}"):
            to_table(player, self._piece(name))
        for name in split(sideways):
            turn_over(player, self.card(name))
        skip_events_without_effect(self.state, self.rules, self.ctx)
        self.check()
        return self

    def events(self, names):
        state = self.state
        move_all(state.on_show, state.event_deck)
        state.pending = 0
        for event in map(self.event, split(names)):
            state.event_deck[event] -= 1
            state.on_show[event] += 1
            state.pending |= 1 << event
        state.unresolved = state.on_show
        return self.give()

    def only_calm_from_now_on(self):
        """The other events leave the box."""
        for event, row in enumerate(self.rules.events):
            row.copies = self.state.event_deck[event] = 30 * (event == self.event("Calm"))
        return self

    def move(self, action, item=0, amount=0):
        if isinstance(item, str):
            item = self.event(item) if action in (Action.RESOLVE, Action.SUCCUMB) else self.card(item)
        return move_of(action, item, amount)

    def do(self, action, item=0, amount=0):
        self.play(self.move(action, item, amount))
        return self

    def can(self, action, item=0, amount=0):
        return self.move(action, item, amount) in self.moves()

    def offered(self, action):
        return self.names(item_of(move) for move in self.moves() if kind_of(move) == action)

    def amounts(self, action):
        return [amount_of(move) for move in self.moves() if kind_of(move) == action]

    def discard(self, names):
        for name in split(names):
            self.do(Action.DISCARD, name)
        return self

    def names(self, cards):
        return " ".join(self.ruleset.names("resources")[card].replace(" ", "_") for card in cards)

    def hand(self, seat=0):
        player = self.state.seats[seat]
        return self.names(card for card in members(player.in_hand) for _ in range(held(player, card)))

    def table(self, seat=0):
        return self.names(members(self.state.seats[seat].upright))

    def end_turn(self):
        return self.give("Food", seat=self.state.actor).do(Action.EAT)

    def living(self):
        return list(members(self.state.alive))

    @property
    def step(self):
        return question(self.state).label
