import pytest

import simkit
from simkit import kit
from simkit.games.charter import Action
from tests.helpers import Scene


class Market(Scene):
    """Seat 1 is about to take a turn with these cards in its hand, and seat 2 holds those."""

    def __init__(self, mine, theirs="Penny Penny Penny Cottage Cottage"):
        super().__init__("charter", 2)
        self.set_up()
        self.names = self.ruleset.names("cards")
        for player, hand in zip(self.state.seats, (mine, theirs), strict=False):
            kit.shuffle_cards(player.deck, player.hand)
            for name in hand.split():
                kit.add_cards(self.names.index(name), player.hand)

    def make(self, *moves):
        for move in moves:
            kind, _, name = move.partition(" ")
            self.play(kit.move_of(getattr(Action, kind.upper()), self.names.index(name) if name else 0))

    def cards(self, zone):
        return sorted(self.names[card] for card in zone)

    def offered(self):
        return [self.names[kit.item_of(move)] for move in self.moves() if move != Action.PASS]


def test_coins_in_the_hand_and_from_effects_buy_one_card():
    market = Market("Ferry Shilling")
    market.make("play Ferry", "pass")
    hand = market.state.seats[0].hand
    assert (len(hand), market.state.coins) == (2, 4 + hand.count(market.names.index("Penny")))
    assert ("Scribe" in market.offered(), "Guinea" in market.offered()) == (True, False)
    market.make("buy Scribe")
    assert (market.state.actor, len(hand)) == (1, 5)
    assert {"Scribe", "Ferry", "Shilling"} <= set(market.cards(market.state.seats[0].discard))


def test_a_foreman_plays_a_card_twice_even_another_foreman():
    market = Market("Foreman Foreman Scribe Usurer")
    market.make("play Foreman", "play Foreman", "play Scribe")
    assert len(market.state.seats[0].hand) == 7
    market.make("play Usurer", "pass", "pass")
    assert market.cards(market.state.seats[1].discard) == ["Debt", "Debt"]
    assert market.state.seats[1].points == 3 - 2


@pytest.mark.parametrize(
    ("answers", "left"), [(["block Palisade"], 5), (["pass", *["discard Penny"] * 2], 3)]
)
def test_a_rival_answers_an_attack_out_of_turn(answers, left):
    market = Market("Bailiff", "Palisade Penny Penny Penny Penny")
    market.make("play Bailiff")
    assert market.state.actor == 1
    market.make(*answers)
    theirs = market.state.seats[1].hand
    assert (market.state.actor, len(theirs)) == (0, left)


def test_a_mason_trades_up_by_three_coins_at_most():
    market = Market("Mason Cottage")
    market.make("play Mason", "trash Cottage")
    assert ("Manor" in market.offered(), "Guinea" in market.offered()) == (True, False)
    market.make("gain Manor")
    assert (market.cards(market.state.trash), market.state.seats[0].points) == (["Cottage"], 3 - 1 + 3)


def test_the_game_ends_after_the_turn_that_takes_the_last_citadel():
    market = Market("Guinea Guinea Penny")
    for _ in range(7):
        kit.move_card(market.names.index("Citadel"), market.state.market, market.state.trash)
    market.make("pass", "buy Citadel")
    assert market.state.over


def bought(policy, **more):
    metrics = simkit.run("charter", policy=policy, games=200, **more).metrics
    return {name.removeprefix("bought.") for name in metrics[metrics["value"] > 0]["metric"]}


def test_a_parameter_follows_its_card_by_name(tmp_path):
    simkit.export("charter", out=tmp_path / "rules")
    header, *rows = (tmp_path / "rules" / "cards.csv").read_text().splitlines()
    (tmp_path / "rules" / "cards.csv").write_text("\n".join([header, *reversed(rows)]))
    for rules in ({}, {"rules": tmp_path / "rules"}):
        assert bought("money:card=scribe", **rules) - bought("money", **rules) == {"Scribe"}
    assert bought("shopper:wants=Manor/Hostel") == {"Manor", "Hostel"}


def test_a_parameter_that_names_no_card_is_refused():
    with pytest.raises(simkit.InputError, match="Did you mean 'Scribe'"):
        simkit.run("charter", policy="money:card=Scrbe")


def test_training_leaves_a_named_card_alone():
    result = simkit.train("charter", policy="money:card=Scribe", against="money", games=2000, generations=2)
    assert "card=Scribe" in result.to_dict()["policy"]
