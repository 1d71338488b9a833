"""A game of Raiders to arrange by hand. Every move is followed by the invariants."""

from simkit.games.raiders import GAME, Action, Building, Goods, Worker
from simkit.games.raiders.cards import insert, to_hand
from simkit.games.raiders.crew import muster
from simkit.games.raiders.state import Source
from simkit.games.raiders.terms import NO_WORKER, PIECES, VALKYRIE
from simkit.kit import amount_of, item_of, kind_of, move_of, question
from tests.helpers import Scene, stream_giving

BLACK, GREY, WHITE = Worker
SKIP = move_of(Action.SKIP)


class Table(Scene):
    """Seat 0 is to play. Nobody holds anything, and the board has one valkyrie and no plunder."""

    def __init__(self, players=2, **settings):
        super().__init__(GAME, players, **{"cards_dealt": 0, "cards_kept": 0, "start_silver": 0} | settings)
        self.set_up()
        self.me, self.rival = self.state.seats[0], self.state.seats[1]
        for place in self.ruleset.names("settlements"):
            for number in range(1, 5):
                self.stock(place, number)
        self.stock("Fortress east", 2, valkyrie=1)

    def card(self, name):
        return self.ruleset.names("townsfolk").index(name)

    def names(self, cards):
        return [self.ruleset.names("townsfolk")[card] for card in cards]

    def settlement(self, name):
        return self.ruleset.names("settlements").index(name)

    def _from_deck(self, name):
        self.state.deck.shuffled[self.card(name)] -= 1
        self.state.deck.size -= 1
        return self.card(name)

    def _recolour(self, old, new):
        """The count of raiders takes up the difference, so that workers are still conserved."""
        for worker, change in ((old, 1), (new, -1)):
            if worker != NO_WORKER:
                self.state.raiders[worker] += change
        return new

    def give(self, seat=0, hand="", crew="", worker=None, armour=0, valkyries=0, **goods):
        player = self.state.seats[seat]
        for name in hand.split():
            to_hand(player, self._from_deck(name))
        for name in crew.split():
            insert(player.crew, self._from_deck(name))
        for name, amount in goods.items():
            player.goods[Goods[name.upper()]] += amount
            self.state.supply[Goods[name.upper()]] -= amount
        if worker is not None:
            player.worker = self._recolour(player.worker, worker)
        player.armour += armour
        player.valkyries += valkyries
        muster(player, self.rules)
        self.check()
        return self

    def village(self, **workers):
        for building in Building:
            worker = workers.get(building.name.lower(), NO_WORKER)
            self.state.village[building] = self._recolour(self.state.village[building], worker)
        return self

    def stock(self, place, number, **pieces):
        space = self.state.board[self.settlement(place)][number - 1]
        for piece, name in enumerate(PIECES):
            change = pieces.get(name, 0) - space.pieces[piece]
            space.pieces[piece] += change
            self.state.supply[piece] -= change
            self.state.valkyries_on_board += change * (piece == VALKYRIE)
        return self

    def empty(self, place, *numbers):
        index = self.settlement(place)
        for number in numbers:
            space = self.state.board[index][number - 1]
            space.worker = self._recolour(space.worker, NO_WORKER)
            self.state.unraided[index] -= 1
            self.state.unraided_sites[self.rules.settlements[index].site] -= 1
        return self

    def show(self, *tiles):
        """Put these offerings, by number, face up."""
        for tile in self.state.on_show:
            self.state.stack.shuffled[tile] += 1
        self.state.on_show.clear()
        for tile in sorted(tiles):
            self.state.stack.shuffled[tile - 1] -= 1
            self.state.on_show.append(tile - 1)
        self.state.stack.size = sum(self.state.stack.shuffled)
        return self

    def move(self, action, item=0, amount=0):
        return move_of(action, self.card(item) if isinstance(item, str) else item, amount)

    def do(self, action, item=0, amount=0):
        self.play(self.move(action, item, amount))
        return self

    def skip(self):
        return self.do(Action.SKIP)

    def offered(self, action):
        return [item_of(move) for move in self.moves() if kind_of(move) == action]

    def targets(self):
        return [amount_of(move) for move in self.moves()]

    def place(self, building):
        """At any building: a worker in the way is first moved aside."""
        village = self.state.village
        if village[building] != NO_WORKER:
            village[Building.SILVERSMITH], village[building] = village[building], NO_WORKER
        return self.do(Action.PLACE, building, self.state.seats[self.state.actor].worker)

    def take(self, building):
        return self.do(Action.TAKE, building, self.state.village[building])

    def town_hall(self, card):
        return self.give(hand=card).place(Building.TOWN_HALL).do(Action.PLAY, card)

    def raid(self, place, *pips):
        faces = [(list(self.rules.die).index(each), 6) for each in pips]
        self.ctx.chance[Source.DICE] = stream_giving(*faces)
        return self.do(Action.RAID, self.settlement(place))

    def idle_turn(self):
        for move in (0, None, 0, None):
            self.play(SKIP if move is None else self.moves()[0])
        return self

    def goods(self, seat=0):
        held = self.state.seats[seat].goods
        return {goods.name.lower(): held[goods] for goods in Goods if held[goods]}

    def score(self, seat=0):
        return GAME.score(self.state, self.rules, seat)

    @property
    def step(self):
        return question(self.state).label
