import pytest
from hypothesis import given
from hypothesis import strategies as st

import simkit
from simkit.inputs.matches import read_match
from simkit.kit import Kinds, phrase
from simkit.kit.notation import parse

NAMES = ("salt", "salt and pepper", "Iron Bar", "glas", "glass")


class Verb(Kinds):
    GAIN = phrase("gain {amount} {item}", item=NAMES)
    SWAP = phrase("pay {amount} {item} for {other_amount} {other}", item=NAMES, other=NAMES)
    DRAW = phrase("draw {amount} cards")


def read(text):
    return [tuple(clause.fields.values()) for clause in parse(text, Verb, lambda names: names)]


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("  ", []),
        ("draw 1 card", [(Verb.DRAW, 0, 1)]),
        (" GAIN  +2 iron_bars ", [(Verb.GAIN, 0, 2, 2)]),
        ("pay 2 salt for 1 iron bar", [(Verb.SWAP, 0, 2, 0, 1, 2)]),
        ("gain 1 salt and pepper and draw 2 cards", [(Verb.GAIN, 0, 1, 1), (Verb.DRAW, 0, 2)]),
        ("gain 1 glas; gain 1 glass;", [(Verb.GAIN, 0, 1, 3), (Verb.GAIN, 0, 1, 4)]),
        (
            "draw 1 card or draw 2 cards; draw 3 cards",
            [(Verb.DRAW, 0, 1), (Verb.DRAW, 1, 2), (Verb.DRAW, 1, 3)],
        ),
    ],
)
def test_effects_are_read_as_people_write_them(text, effects):
    assert read(text) == effects


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gian 1 salt", "unknown effect 'gian 1 salt'. Did you mean 'gain N NAME'"),
        ("gain 1 slat", "'slat'. Did you mean 'salt'"),
        ("gain 100 salt", "100 must be from 0 to 99"),
        ("pay 1 salt for 0 glass", "0 must be from 1 to 99"),
        ("draw 1 card or", "unknown effect"),
        ("draw 1 card; " * 100, "1000 characters at most"),
    ],
)
def test_a_wrong_effect_is_refused(text, message):
    with pytest.raises(simkit.InputError, match=message):
        read(text)


@given(
    st.lists(st.sampled_from(["gain", "pay", "for", "1", "salt", "and", "or", ";", "(", "\n"]), max_size=9)
)
def test_any_text_is_either_read_whole_or_refused(words):
    try:
        effects = read(" ".join(words))
    except simkit.InputError:
        return
    assert len(effects) == words.count("gain") + words.count("pay")


def berserker(*settings):
    ruleset = read_match("raiders", settings=settings).ruleset
    return ruleset.record().townsfolk[ruleset.names("townsfolk").index("Berserker")]


def test_a_cell_an_effect_and_a_number_within_it_can_be_set():
    card = berserker(
        "townsfolk.berserker.COST=4",
        "townsfolk.Berserker.action=pay 2 silver for 1 gold; draw 1 card",
        "townsfolk.Berserker.action.3=5",
    )
    assert (card.cost, [(each.amount, each.other_amount) for each in card.action]) == (4, [(2, 1), (5, 0)])
    assert berserker().cost == 3


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("townsfolk.Berserkr.cost=4", "Did you mean 'townsfolk.Berserker.cost'"),
        ("townsfolk.Berserker.cost=21", "from 0 to 20"),
        ("townsfolk.Berserker.cost.1=2", "is one value"),
        ("townsfolk.Berserker.action.2=2", "has no number 2; it has 1"),
        (
            "townsfolk.Berserker.action=draw 1 card or gain 1 gold",
            "townsfolk.Berserker.action: this column offers no",
        ),
        ("townsfolk.Berserker.action=" + "draw 1 card;" * 5, "5 phrases, and room for 4"),
    ],
)
def test_a_wrong_cell_is_refused(setting, message):
    with pytest.raises(simkit.InputError, match=message):
        berserker(setting)


def test_describe_shows_each_table_as_set():
    described = simkit.describe("raiders", set="townsfolk.Sage.strength=1")
    assert described.townsfolk.set_index("name").loc["Sage", "strength"] == 1
    assert "pay N NAME for N NAME" in str(described)


def test_a_phrase_may_begin_with_a_plus():
    class Bonus(Kinds):
        CARDS = phrase("+{amount} cards")

    clauses = parse("+2 cards; + 1 card", Bonus, lambda names: names)
    assert [clause.fields["amount"] for clause in clauses] == [2, 1]


def test_a_second_number_with_a_sign_may_be_zero():
    class Bonus(Kinds):
        BOOST = phrase("give +{amount}/+{other_amount}")

    (clause,) = parse("give +2/+0", Bonus, lambda names: names)
    assert (clause.fields["amount"], clause.fields["other_amount"]) == (2, 0)
