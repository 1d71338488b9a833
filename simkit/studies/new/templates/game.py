"""My Game. Each round everyone plays a card, and the mightiest takes the points of them all.

Change anything. The rules are ordinary Python, and AGENTS.md lists the kit and its few limits.
"""

from pathlib import Path

from simkit import kit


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
    cards: kit.List[Card] = kit.table(Path(__file__).with_name("cards.csv"), 30, "the deck")


class State(kit.GameState):
    """It starts as zeros, and already has `players`, `actor`, `turn` and `over`."""

    deck: kit.Zone = kit.zone(Rules.cards, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Rules.cards, seen_by="owner", per="seat")
    played: kit.Zone = kit.zone(Rules.cards)
    points: kit.Array[int] = kit.field(per="seat")
    pot: int
    best_might: int
    best_seat: int = kit.field(holds="seat")


class Action(kit.Kinds):
    """The kinds of move, with their lines in a replay."""

    PLAY = kit.kind("{seat} plays {item}", item="cards")
    PASS = kit.kind("{seat} has no card")


class Event(kit.Kinds):
    DREW = kit.kind("{seat} draws {names}", item="cards")
    PLAYED = kit.kind("", item="cards")
    SCORED = kit.kind("{seat} scores {amount:point}")


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    """The whole game, from top to bottom."""
    for card, row in enumerate(rules.cards):
        kit.add_cards(card, state.deck, row.copies)
    for seat in range(state.players):
        kit.draw_cards(ctx, state.deck, state.hands[seat], rules.hand_size[seat], event=Event.DREW)
    for _ in range(rules.rounds):
        state.pot, state.best_might = 0, -1
        for seat in kit.seats_from(state, state.best_seat):  # the last round's winner leads
            state.turn += 1
            card = kit.ask(seat, Action.PLAY, state.hands[seat], if_none=Action.PASS)
            if card != kit.NONE:
                play_card(state, rules, seat, card, ctx)
        add_points(state, state.best_seat, state.pot, ctx)


def play_card(state: State, rules: Rules, seat: int, card: int, ctx: kit.Context) -> None:
    row = rules.cards[card]
    kit.move_card(card, state.hands[seat], state.played)
    kit.note(ctx, Event.PLAYED, seat, card)
    state.pot += row.points
    if row.might > state.best_might:
        state.best_might, state.best_seat = row.might, seat
    for effect in row.effect:
        if effect.verb == Verb.DRAW:
            kit.draw_cards(ctx, state.deck, state.hands[seat], effect.amount, event=Event.DREW)
        else:
            add_points(state, seat, effect.amount, ctx)


def add_points(state: State, seat: int, points: int, ctx: kit.Context) -> None:
    state.points[seat] += points
    kit.note(ctx, Event.SCORED, seat, 0, points)  # feeds replays and metrics


def score(state: State, rules: Rules, seat: int) -> int:
    return state.points[seat]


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
    players=(2, 4),
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    score=score,
    metrics=(kit.Metric("played", "copies played", Event.PLAYED, by_item=True),),
    decks=(kit.Deck("cards", dealt=Event.DREW, uses=(Action.PLAY,)),),  # for `simkit cards`
    policies=(kit.Policy("default", "Wins a round when it is worth the card.", choose, Thrifty),),
)
