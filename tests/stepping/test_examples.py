import gc
import weakref
from enum import IntEnum

import pytest

import simkit
from simkit import InputError, RunError, kit
from simkit.engine.build import Build
from simkit.games.charter import Action as Charter
from simkit.kit.chance import restart
from simkit.kit.memory import duplicate

Card = IntEnum("Card", "ACE TWO THREE FOUR", start=0)
Source = IntEnum("Source", "RED BLUE", start=0)


class State(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody", ordered=True)
    spare: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    bag: kit.Array[int] = kit.field(3)
    dice: kit.Array[int] = kit.field(3)
    token: int
    luck: float
    coins: int
    is_strict: bool


class Action(kit.Kinds):
    DRAW = kit.kind("{seat} draws")
    PEEK = kit.kind("{seat} peeks")
    STACK = kit.kind("{seat} stacks the spare cards")
    ROLL = kit.kind("{seat} rolls")
    BID = kit.kind("{seat} bids")
    SHED = kit.kind("{seat} sheds")
    OFFER = kit.kind("{seat} offers {item}")
    DROP = kit.kind("{seat} drops {item}", item=Card)


def play(state, rules, ctx):
    for card in Card:
        kit.add_cards(card, state.deck, 2)
        kit.add_cards(card, state.spare)
    kit.draw_cards(ctx, state.deck, state.hands[0])
    state.dice[0] = 1 + kit.below(ctx.chance[Source.RED], 6)
    for seat in kit.turns(state):
        move = kit.ask_move(
            seat, Action.DRAW, Action.PEEK, Action.STACK, Action.ROLL, Action.BID, Action.SHED
        )
        if move == Action.DRAW:
            kit.draw_cards(ctx, state.deck, state.hands[seat], 2)
        elif move == Action.PEEK:
            kit.look_at_top(ctx, state.deck, seat)
        elif move == Action.STACK:
            kit.move_cards(state.spare, state.deck)
        elif move == Action.ROLL:
            roll(state, ctx)
        elif move == Action.BID:
            most = state.coins
            kit.ask(seat, Action.OFFER, range(most + 1))
        else:
            kit.move_card(kit.ask(seat, Action.DROP, state.hands[seat]), state.hands[seat], state.spare)


def roll(state, ctx):
    kit.shuffle(ctx.chance[Source.RED], state.dice)
    for kind in range(3):
        state.bag[kind] = 5
    state.token = kit.draw(ctx.chance[Source.RED], state.bag, 15)
    state.dice[0] = 1 + kit.below(ctx.chance[Source.RED], 6)
    state.dice[1] = 1 + kit.below(ctx.chance[Source.BLUE], 20)
    state.dice[2] = 1 + kit.below(ctx.chance[Source.RED], 6)
    state.luck = kit.uniform(ctx.chance[Source.BLUE])


def invariants(state, rules):
    cards = len(state.deck) + len(state.spare) + len(state.hands[0]) + len(state.hands[1])
    if state.is_strict and cards != 12:
        raise ValueError("there are twelve cards")


TOY = kit.Game(
    name="toy",
    title="Toy",
    help="Has each kind of chance.",
    players=(2, 2),
    state=State,
    actions=Action,
    chance=Source,
    play=play,
    invariants=invariants,
    score=lambda state, rules, seat: len(state.hands[seat]),
)
SEEDS = range(4)


def test_a_worked_example_is_played_with_nothing_compiled(monkeypatch):
    monkeypatch.delattr(Build, "_compiled")
    example = simkit.example("charter", players=3, set={"hand_size": 4})
    ann = example.state.seats[0]
    example.empty(ann.hand, into=ann.deck)
    example.put(ann.hand, "Scribe", "shilling", "Shilling", source=example.state.market)
    example.next_draws("Penny", "Penny", "Cottage")
    assert (example.actor, example.rules.hand_size, example.moves()) == (0, 4, ["plays Scribe", "pass"])
    example.play("Seat 1 plays Scribe.")
    assert example.cards(ann.hand) == ["Penny", "Penny", "Shilling", "Shilling", "Cottage"]
    assert example.log()[-2:] == ["Seat 1 plays Scribe.", "Seat 1 draws Penny, Penny and Cottage."]
    assert "buys Guinea" not in example.moves()
    example.state.coins += 1
    assert "buys Guinea" in example.moves()
    example.play(Charter.BUY, "Manor")
    assert (example.scores(), example.actor, example.winners()) == ([6, 3, 3], 1, [])
    assert example.state.market.count(example.card("Shilling")) == 28


def test_an_example_is_freed_after_its_test():
    example = simkit.example(TOY)
    example.play("draws")
    place = weakref.ref(example._place)
    del example
    gc.collect()
    assert place() is None


def test_a_state_machine_is_played_to_its_end():
    example = simkit.example("pig")
    example.state.banked[1] = 91
    example.next_rolls(1, 5, 4)
    for move in ("roll", "ROLL", "roll", "hold"):
        example.play(move)
    assert (example.over, example.actor, example.moves()) == (True, None, [])
    assert (example.scores(), example.winners()) == ([0, 100], [1])
    with pytest.raises(InputError, match="the game is over"):
        example.play("roll")


def test_the_luck_that_is_left_open_is_that_of_the_compiled_game():
    example, position = simkit.example("pig", seed=5), simkit.start("pig", seed=5)
    while not position.over:
        assert example.moves() == [position.text(move) for move in position.moves()]
        move = position.moves()[-(example.state.total > 15)]
        example.play(position.text(move))
        position.apply(move)
    assert (example.scores(), example.winners()) == (position.scores(), position.winners())


@pytest.mark.parametrize("seed", SEEDS)
def test_rolls_go_to_their_source_and_no_shuffle_or_draw_takes_one(seed):
    example = simkit.example(TOY, seed=seed, rolls=[4], draws=["three"])
    assert (example.state.dice[0], example.cards(example.state.hands[0])) == (4, ["three"])
    example.next_rolls(20, 0.25, source=Source.BLUE)
    example.next_rolls(6, 1)
    example.play("draws")
    example.next_draws(2)
    example.play("rolls")
    assert (list(example.state.dice), example.state.luck, example.state.token) == ([6, 20, 1], 0.25, 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_draws_come_after_the_cards_on_top_and_from_the_middle_or_a_pile(seed):
    example = simkit.example(TOY, seed=seed, draws=["ace"])
    state = example.state
    example.next_draws("ace", source=state.spare)  # which is never drawn from
    example.put(state.deck, "four", source=state.deck)
    example.next_draws("two", "three", source=state.deck)
    example.play("draws")
    assert example.cards(state.hands[0]) == ["ace", "two", "four"]
    example.play("peeks")
    assert kit.known_top(state.deck, 1) == Card.THREE
    example.play("stacks the spare cards")
    example.next_draws("four", "ace")
    example.play("draws")
    assert example.cards(state.hands[1]) == ["ace", "four"]


@pytest.mark.parametrize("from_the_deck", [False, True])
def test_the_first_card_that_is_put_on_a_deck_is_its_top(from_the_deck):
    example = simkit.example(TOY, draws=["ace"])
    deck = example.state.deck
    example.put(deck, "two", "four", "two", source=deck if from_the_deck else None)
    assert (example.cards(deck)[:3], len(deck)) == (["two", "four", "two"], 7 if from_the_deck else 10)
    example.play("draws")
    assert example.cards(example.state.hands[0]) == ["ace", "two", "four"]


def test_what_a_seat_knows_stays_true_and_a_redeal_keeps_the_cards():
    example = simkit.example(TOY, draws=["ace"])
    state = example.state
    example.empty(state.hands[0])
    example.put(state.hands[0], "two", source=state.deck)
    example.put(state.hands[0], "four")
    assert [kit.known_copies(card, state.hands[0], 1) for card in Card] == [0, 0, 0, 1]
    others = set()
    for key in range(20):
        guess, stream = duplicate(state), kit.Stream()
        restart(stream, key)
        TOY.resample(guess, example.rules, 1, stream)
        assert Card.FOUR in guess.hands[0]
        assert [guess.deck.count(card) + guess.hands[0].count(card) for card in Card] == [1, 2, 2, 3]
        others.add(min(guess.hands[0]))
    assert len(others) > 1


def test_moves_follow_the_state_but_not_a_local():
    example = simkit.example(TOY, draws=["ace"])
    example.state.coins = 1
    example.play("bids")
    example.state.coins = 3
    assert example.moves() == ["offers 0", "offers 1"]
    example.play(Action.OFFER, 1)
    example.put(example.state.hands[1], "two")
    example.play(Action.SHED)
    example.put(example.state.hands[1], "three")
    assert example.moves() == ["drops two", "drops three"]
    example.empty(example.state.hands[1])
    assert (example.actor, example.moves()[0]) == (0, "draws")


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (["offers 2"], "no legal move fits 'offers 2'. Seat 1 can choose from: 'offers 0', 'offers 1'"),
        (["offers"], "no legal move fits"),
        (["offers -1"], "no legal move fits"),
        (["Seat 2 offers 1."], "no legal move fits"),
        ([Action.OFFER], "2 legal moves fit OFFER. Seat 1 can choose from: 'offers 0', 'offers 1'"),
        ([Action.OFFER, 1, 7], "no legal move fits OFFER 1 7"),
        ([Action.OFFER, "ace"], "takes a whole number"),
        ([Action.DROP, "tree"], "Did you mean 'three'"),
        ([99], "one of the game's `actions`"),
        (["offers", 1], "words alone"),
    ],
)
def test_a_move_that_does_not_fit_is_refused_with_the_reason(move, message):
    example = simkit.example(TOY)
    example.state.coins = 1
    example.play("bids")
    with pytest.raises(InputError, match=message):
        example.play(*move)
    assert example.log() == ["Seat 1 bids."]


def test_a_wrong_arrangement_is_refused_and_changes_nothing():
    example = simkit.example(TOY)
    state, before = example.state, bytes(example.state._memory)
    for arrange, message in [
        (
            lambda: example.put(state.deck, "ace", "ace", source=state.spare),
            "too few of 'ace'. It holds 1 ace",
        ),
        (lambda: example.put(state.deck, "ace", "tow"), "Did you mean 'two'"),
        (lambda: example.put(state.hands, "ace"), "give a zone of this example's state"),
        (lambda: example.empty(simkit.example(TOY).state.deck), "give a zone of this example's state"),
        (lambda: example.next_draws("joker"), "unknown card 'joker'"),
        (lambda: example.next_rolls([1, 2]), "a roll is a number"),
        (lambda: example.next_rolls(1, source=9), "RED, BLUE"),
        (lambda: simkit.example(TOY, draws="ace"), "draws must be a list"),
    ]:
        with pytest.raises(InputError, match=message):
            arrange()
    assert bytes(state._memory) == before


@pytest.mark.parametrize(
    ("luck", "move", "message"),
    [
        ({"rolls": [1, 0]}, "rolls", "is to be 0, but this one is from 1 to 6"),
        ({"rolls": [1, 7]}, "rolls", "is to be 7, but this one is from 1 to 6"),
        ({"rolls": [1, 1, 1, 1, 2]}, "rolls", "is to be 2, but this one is a fraction from 0 up to 1"),
        ({"draws": ["ace"] * 3}, "draws", "is to be 'ace', but that is not among the shuffled cards"),
    ],
)
def test_luck_that_cannot_be_names_the_line_and_the_move_is_taken_back(luck, move, message):
    example = simkit.example(TOY, **luck)
    before = bytes(example.state._memory)
    with pytest.raises(RunError, match=f"{message} at test_examples.py"):
        example.play(move)
    assert (bytes(example.state._memory), example.log()) == (before, [])


def test_a_position_that_breaks_an_invariant_is_not_played_on():
    example = simkit.example(TOY)
    example.state.is_strict = True
    example.empty(example.state.spare, into=example.state.hands[1])
    example.play("draws")
    example.put(example.state.hands[0], "ace")
    with pytest.raises(RunError, match="there are twelve cards"):
        example.play("draws")
