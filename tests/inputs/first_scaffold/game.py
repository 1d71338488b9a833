"""My Game. Each round everyone plays a card, and the mightiest takes the points of them all.

Change anything. simkit compiles these functions, so keep to numbers, loops and the records below.
"""

from enum import IntEnum
from pathlib import Path

from simkit import kit

MAX_PLAYERS = 4
MAX_KINDS = 30  # room for the rows of the card table


class Source(IntEnum):
    """Each source of chance has a stream of its own."""

    DECK = 0


class Verb(kit.Kinds):
    """The phrases that the `effect` column may use."""

    DRAW = kit.phrase("draw {amount} cards")
    SCORE = kit.phrase("score {amount} points")


class Card(kit.Record):
    """The columns of the card table."""

    copies: int = kit.column(1, "cards in the deck", high=100)
    might: int = kit.column(0, "the highest wins the round; of equals, the first played", high=99)
    points: int = kit.column(0, "for whoever wins the round", high=99)
    effect: kit.List[kit.Effect] = kit.effects(Verb, 3, "what happens when it is played")


class Rules(kit.Record):
    """All that --set and --rules can change."""

    rounds: int = kit.setting(6, "rounds in a game", low=1, high=50)
    hand_size: kit.Array[int] = kit.setting(6, "cards dealt", high=50, per="seat")
    cards: kit.List[Card] = kit.table(Path(__file__).with_name("cards.csv"), MAX_KINDS, "the deck")


class State(kit.GameState):
    """It starts as zeros, and already has `players`, `actor`, `turn` and `over`."""

    # A pile is a count of each kind of card, so it has no order to give away.
    deck: kit.Array[int] = kit.field(MAX_KINDS, seen_by="nobody")
    hands: kit.Array[kit.Array[int]] = kit.field(MAX_PLAYERS, MAX_KINDS, seen_by="owner")
    played: kit.Array[int] = kit.field(MAX_KINDS)
    points: kit.Array[int] = kit.field(MAX_PLAYERS)
    pot: int
    best_might: int
    best_seat: int


class Action(kit.Kinds):
    """The kinds of move, with their lines in a replay."""

    PLAY = kit.kind("{seat} plays {item}", item="cards")
    PASS = kit.kind("{seat} has no card")


class Event(kit.Kinds):
    DREW = kit.kind("{seat} draws {names}", item="cards")
    PLAYED = kit.kind("", item="cards")
    SCORED = kit.kind("{seat} scores {amount:point}")


def draw(state: State, seat: int, count: int, ctx: kit.Context) -> None:
    for _ in range(min(count, sum(state.deck))):
        card = kit.draw(ctx.chance[Source.DECK], state.deck, sum(state.deck))
        state.hands[seat][card] += 1
        kit.note(ctx, Event.DREW, seat, card)


def add_points(state: State, seat: int, points: int, ctx: kit.Context) -> None:
    state.points[seat] += points
    kit.note(ctx, Event.SCORED, seat, 0, points)  # feeds replays and metrics


def setup(state: State, rules: Rules, ctx: kit.Context) -> None:
    for card in range(len(rules.cards)):
        state.deck[card] = rules.cards[card].copies
    for seat in range(state.players):
        draw(state, seat, rules.hand_size[seat], ctx)
    state.turn, state.best_might = 1, -1


def legal(state: State, rules: Rules, moves: kit.Moves) -> None:
    """List the moves of `state.actor`. There must be at least one."""
    for card in range(len(rules.cards)):
        if state.hands[state.actor][card] > 0:
            moves.append(kit.move_of(Action.PLAY, card))
    if len(moves) == 0:
        moves.append(kit.move_of(Action.PASS))


def play(state: State, rules: Rules, card: int, ctx: kit.Context) -> None:
    seat, row = state.actor, rules.cards[card]
    state.hands[seat][card] -= 1
    state.played[card] += 1
    state.pot += row.points
    kit.note(ctx, Event.PLAYED, seat, card)
    if row.might > state.best_might:
        state.best_might, state.best_seat = row.might, seat
    for effect in row.effect:
        if effect.verb == Verb.DRAW:
            draw(state, seat, effect.amount, ctx)
        else:
            add_points(state, seat, effect.amount, ctx)


def apply(state: State, rules: Rules, move: int, ctx: kit.Context) -> None:
    """Make the move, and go on to the next decision or to the end."""
    if kit.kind_of(move) == Action.PLAY:
        play(state, rules, kit.item_of(move), ctx)
    state.actor = kit.next_seat(state, state.actor)
    if state.turn % state.players == 0:  # the round is over, and its winner leads the next
        add_points(state, state.best_seat, state.pot, ctx)
        state.actor, state.pot, state.best_might = state.best_seat, 0, -1
    state.over = state.turn == rules.rounds * state.players
    if not state.over:
        state.turn += 1


def score(state: State, rules: Rules, seat: int) -> int:
    return state.points[seat]


def resample(state: State, rules: Rules, seat: int, stream: kit.Stream) -> None:
    """Redraw all that this seat cannot see. `search` and the checks rely on it."""
    kit.redeal(stream, state.deck, state.hands, seat)


def invariants(state: State, rules: Rules) -> None:
    """What must hold after every move. Only the checks run it."""
    for card in range(len(rules.cards)):
        found = state.deck[card] + state.played[card]
        for hand in state.hands:
            found += hand[card]
        assert found == rules.cards[card].copies, "a card is lost or made"


class Thrifty(kit.Me):
    """A policy's parameters, as in --policy default:thrift=0.5"""

    thrift: float = kit.parameter(0.3, "points that it gives up to keep one might for later", high=10)


def choose(state: State, rules: Rules, moves: kit.Moves, me: Thrifty) -> int:
    """It may read only what its seat can see."""
    still_to_play = -state.turn % state.players
    for move in moves:
        row = rules.cards[kit.item_of(move)]
        chance = (row.might / (row.might + 1.5)) ** still_to_play if row.might > state.best_might else 0.0
        kit.consider(me, move, chance * (state.pot + row.points + still_to_play) - me.thrift * row.might)
    return kit.best(me)


GAME = kit.Game(
    name="my-game",
    title="My Game",
    help="Each round everyone plays a card, and the mightiest takes the points of them all.",
    players=(2, MAX_PLAYERS),
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=Source,
    setup=setup,
    legal=legal,
    apply=apply,
    score=score,
    resample=resample,
    invariants=invariants,
    metrics=(kit.Metric("played", "copies played", Event.PLAYED, by_item=True),),
    decks=(kit.Deck("cards", dealt=Event.DREW, uses=(Action.PLAY,)),),  # for `simkit cards`
    policies=(kit.Policy("default", "Wins a round when it is worth the card.", choose, Thrifty),),
)
