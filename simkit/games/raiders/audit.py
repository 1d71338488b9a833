"""What must hold after every move: no piece, worker, card or tile is lost or made."""

from simkit.games.raiders.components import Rules
from simkit.games.raiders.state import Pile, Player, State
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, SITES, VALKYRIE, Worker
from simkit.games.raiders.village import admits
from simkit.kit import List


def invariants(state: State, rules: Rules) -> None:
    _check_pieces(state, rules)
    _check_workers(state, rules)
    _check_cards(state, rules)
    for seat in range(state.players):
        _check_player(state.seats[seat], rules)


def _count(cards: List[int], card: int) -> int:
    found = 0
    for each in cards:
        found += each == card
    return found


def _check_pieces(state: State, rules: Rules) -> None:
    assert min(state.supply) >= 0, "the supply is overdrawn"
    for piece in range(GOODS + 1):
        on_board = 0
        for place in range(len(rules.settlements)):
            for space in state.board[place]:
                on_board += space.pieces[piece]
        if piece == VALKYRIE:
            assert on_board == state.valkyries_on_board, "the count of valkyries on the board is wrong"
            assert on_board + state.supply[piece] == rules.valkyries, "a valkyrie is lost or made"
        else:
            held = 0
            for player in state.seats:
                held += player.goods[piece]
            assert on_board + held + state.supply[piece] == rules.supply[piece], "goods are lost or made"


def _check_workers(state: State, rules: Rules) -> None:
    for colour in range(NO_WORKER):
        missing = (3 + state.players if colour == Worker.BLACK else 0) - state.raiders[colour]
        for place, settlement in enumerate(rules.settlements):
            for number, stock in enumerate(settlement.spaces):
                missing += (stock.item == colour) - (state.board[place][number].worker == colour)
        for building in range(BUILDINGS):
            missing -= state.village[building] == colour
            assert admits(building, state.village[building]), "a black worker is where it may not be"
        for seat in range(state.players):
            missing -= state.seats[seat].worker == colour
        assert missing == 0, "a worker is lost or made"
    for site in range(SITES):
        unraided = 0
        for place, settlement in enumerate(rules.settlements):
            if settlement.site == site:
                unraided += state.unraided[place]
        assert unraided == state.unraided_sites[site], "the count of unraided spaces is wrong"


def _in_pile(pile: Pile, card: int) -> int:
    return pile.shuffled[card] + _count(pile.under, card)


def _check_cards(state: State, rules: Rules) -> None:
    for pile in (state.deck, state.stack):
        assert min(pile.shuffled) >= 0, "a pile is overdrawn"
        assert len(pile.under) == pile.under_size == pile.size - sum(pile.shuffled), "a pile's size is wrong"
    for card, row in enumerate(rules.townsfolk):
        found = _in_pile(state.deck, card) + state.discards[card] + _count(state.in_play, card)
        for player in state.seats:
            found += _count(player.hand, card) + _count(player.crew, card) + _count(player.picked, card)
        assert found == row.copies, "a card is lost or made"
    tiles = points = 0
    for tile, offering in enumerate(rules.offerings):
        found = _in_pile(state.stack, tile) + _count(state.on_show, tile) + state.offered[tile]
        assert found == offering.copies, "an offering is lost or made"
        tiles += state.offered[tile]
        points += state.offered[tile] * offering.points
    for player in state.seats:
        tiles -= player.offerings
        points -= player.offering_points
    assert tiles == points == 0, "the players' offerings are not those taken"


def _check_player(player: Player, rules: Rules) -> None:
    assert min(player.goods) >= 0, "a player has paid more than they had"
    assert len(player.hand) == player.hand_size, "a hand's size is wrong"
    assert len(player.picked) == player.picked_size, "the count of cards set aside is wrong"
    assert len(player.crew) <= rules.crew_limit, "a crew is too large"
    assert 0 <= player.armour < len(rules.armour_track), "a marker is off the armour track"
    assert 0 <= player.valkyries < len(rules.valkyrie_track), "a marker is off the valkyrie track"
    heroes = 0
    for card in player.crew:
        heroes += rules.townsfolk[card].hero
    assert heroes == player.perks.has_hero, "a crew has two heroes, or its perks are out of date"
