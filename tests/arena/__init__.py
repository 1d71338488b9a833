"""A fair game of dice and cards, with settings that plant one fault each; and rock, paper, scissors."""

from dataclasses import replace
from enum import IntEnum
from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent
TROPHY = 6


class Source(IntEnum):
    RED_DIE = 0
    BLUE_DIE = 1
    DECK = 2
    JACKPOT = 3
    OMENS = 4


class Card(kit.Record):
    copies: int = kit.column(1, "cards", high=20)
    power: int = kit.column(0, "points at the end, if played", low=-5000, high=5000)
    shunned: bool = kit.column(False, "the policy never plays it")


class Omen(kit.Record):
    copies: int = kit.column(1, "cards", high=20)
    delay: int = kit.column(0, "idle turns at the end", high=20)


class Rules(kit.Record):
    rounds: int = kit.setting(10, "turns for each player", low=1, high=50)
    sides: int = kit.setting(20, "of each die", low=1, high=100)
    head_start: kit.Array[int] = kit.setting(0, "points at the start", high=500, per="seat")
    snowball: int = kit.setting(0, "points for the leader after each round", high=500)
    jackpot: int = kit.setting(0, "points for a random seat at the end", high=5000)
    first_bonus: int = kit.setting(0, "points for seat 1 at the end", high=100, provenance="assumed")
    last_laughs: bool = kit.setting(False, "the last seat gains 30 points", provenance="assumed")
    paint: int = kit.setting(3, "changes nothing", high=9)
    deck: kit.List[Card] = kit.table(HERE / "deck.csv", 8, "one is dealt to each player")
    omens: kit.List[Omen] = kit.table(HERE / "omens.csv", 8, "one is drawn at the end")


class State(kit.GameState):
    pile: kit.Array[int] = kit.field(8)
    hands: kit.Array[int] = kit.field(4)  # -1 once played
    points: kit.Array[int] = kit.field(4)
    pending: kit.Array[int] = kit.field(4)


class Action(kit.Kinds):
    ROLL = kit.kind("{seat} rolls")
    REST = kit.kind("{seat} rests")
    PLAY = kit.kind("{seat} plays {item} and rolls", item="deck")


class Event(kit.Kinds):
    DEALT = kit.kind("{seat} is dealt {item}", item="deck")


def setup(state, rules, ctx):
    for card in range(len(rules.deck)):
        state.pile[card] = rules.deck[card].copies
    for seat in range(state.players):
        state.hands[seat] = kit.draw(ctx.chance[Source.DECK], state.pile, sum(state.pile))
        state.points[seat] = rules.head_start[seat]
        kit.note(ctx, Event.DEALT, seat, state.hands[seat])
    state.turn = 1


def leader(state):
    top = 0
    for seat in range(state.players):
        top = seat if state.points[seat] > state.points[top] else top
    return top


def legal(state, rules, moves):
    moves.append(kit.move_of(Action.ROLL))
    moves.append(kit.move_of(Action.REST))
    if state.hands[state.actor] >= 0:
        moves.append(kit.move_of(Action.PLAY, state.hands[state.actor]))
    elif state.turn > (rules.rounds - 1) * state.players and leader(state) == state.actor:
        moves.append(kit.move_of(Action.PLAY, TROPHY))


def apply(state, rules, move, ctx):
    seat = state.actor
    pips = kit.below(ctx.chance[Source.RED_DIE], rules.sides) + kit.below(
        ctx.chance[Source.BLUE_DIE], rules.sides
    )
    state.points[seat] += pips * (kit.kind_of(move) != Action.REST)
    if kit.kind_of(move) == Action.PLAY:
        state.pending[seat] += rules.deck[kit.item_of(move)].power
        state.hands[seat] = -1
    state.actor = kit.next_seat(state, seat)
    if state.actor == 0:
        state.points[leader(state)] += rules.snowball
    if state.turn == rules.rounds * state.players:
        finish(state, rules, ctx)
    else:
        state.turn += 1


def finish(state, rules, ctx):
    state.over = True
    for seat in range(state.players):
        state.points[seat] += state.pending[seat]
    state.points[kit.below(ctx.chance[Source.JACKPOT], state.players)] += rules.jackpot
    state.points[0] += rules.first_bonus
    state.points[state.players - 1] += 30 * rules.last_laughs
    is_storm = (
        kit.below(ctx.chance[Source.OMENS], rules.omens[0].copies + rules.omens[1].copies)
        >= rules.omens[0].copies
    )
    state.turn += rules.omens[int(is_storm)].delay


class Player(kit.Me):
    laziness: float = kit.parameter(0.0, "chance of resting", high=1)
    bold: bool = kit.parameter(True, "plays its card")


def choose(state, rules, moves, me):
    if len(moves) == 3 and me.bold and not rules.deck[kit.item_of(moves[2])].shunned:
        return moves[2]
    return moves[int(kit.uniform(me.stream) < me.laziness)]


ARENA = kit.Game(
    name="arena",
    title="Arena",
    help="Roll two dice a turn.",
    players=(2, 4),
    default_players=2,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=Source,
    setup=setup,
    legal=legal,
    apply=apply,
    score=lambda state, rules, seat: state.points[seat],
    decks=(kit.Deck("deck", dealt=Event.DEALT, uses=(Action.PLAY,)), kit.EventDeck("omens")),
    policies=tuple(kit.Policy(name, "Rolls.", choose, Player) for name in ("default", "left", "right")),
)


def deal_hands(state, rules, ctx):
    """Three more cards each, which score without being played."""
    setup(state, rules, ctx)
    for seat in range(state.players):
        for _ in range(3):
            card = kit.draw(ctx.chance[Source.DECK], state.pile, sum(state.pile))
            state.pending[seat] += rules.deck[card].power
            kit.note(ctx, Event.DEALT, seat, card)


def everyone(state, rules):
    return (1 << state.players) - 1


HANDS = replace(ARENA, name="hands", setup=deal_hands)


class Throws(kit.GameState):
    signs: kit.Array[int] = kit.field(3)


class Sign(kit.Kinds):
    THROW = kit.kind("{seat} throws {amount}")


def list_signs(state, rules, moves):
    for sign in range(3):
        moves.append(kit.move_of(Sign.THROW, 0, sign))


def throw(state, rules, move, ctx):
    state.signs[state.actor] = kit.amount_of(move)
    state.actor = kit.next_seat(state, state.actor)
    state.over = state.actor == 0


def beaten(state, rules, seat):
    count = 0
    for other in range(state.players):
        count += (state.signs[seat] - state.signs[other]) % 3 == 1
    return count


class Thrower(kit.Me):
    sign: int = kit.parameter(0, "what it throws", high=2)


def always(state, rules, moves, me):
    return moves[me.sign]


ROSHAMBO = kit.Game(
    name="roshambo",
    title="Roshambo",
    help="Each sign beats the one before it.",
    players=(2, 3),
    state=Throws,
    actions=Sign,
    setup=lambda state, rules, ctx: None,
    legal=list_signs,
    apply=throw,
    score=beaten,
    policies=tuple(
        kit.Policy(name, "Always.", always, Thrower, values={"sign": sign})
        for sign, name in enumerate(("rock", "paper", "scissors"))
    ),
)
