from simkit import kit
from simkit.games.casket import Action
from tests.helpers import Scene


def guess(jewel):
    return kit.move_of(Action.GUESS, jewel)


def test_two_who_swap_looks_know_each_others_hands_and_the_third_does_not():
    scene = Scene("casket", 3).set_up()
    scene.play(kit.move_of(Action.SWAP_LOOKS, 2))
    hands = scene.state.hands
    known = [
        [sum(kit.known_copies(each, hands[holder], seat) for each in hands[holder]) for holder in range(3)]
        for seat in range(3)
    ]
    assert known == [[2, 0, 2], [0, 2, 0], [2, 0, 2]]


def test_a_buried_jewel_is_remembered_and_uncovers_the_next():
    scene = Scene("casket", 2).set_up()
    pile = scene.state.pile
    scene.play(Action.PEEK)
    jewel = kit.known_top(pile, 0)
    scene.play(Action.BURY)
    assert (pile[0], kit.known_top(pile, 0)) == (jewel, kit.NONE)
    assert [kit.known_copies(jewel, pile, seat) for seat in range(2)] == [1, 0]


def test_a_wrong_guess_puts_a_seat_out_and_a_right_one_wins():
    scene = Scene("casket", 2).set_up()
    state = scene.state
    scene.play(Action.PEEK, Action.LEAVE, guess(next(iter(state.hands[0]))))
    scene.play(Action.PEEK, Action.LEAVE, Action.WAIT)
    assert state.actor == 1
    scene.play(Action.PEEK, Action.LEAVE, guess(next(iter(state.casket))))
    assert (state.over, scene.winners()) == (True, [1])


def test_nobody_wins_if_all_guess_wrong():
    scene = Scene("casket", 2).set_up()
    for seat in range(2):
        scene.play(Action.PEEK, Action.LEAVE, guess(next(iter(scene.state.hands[seat]))))
    assert (scene.state.over, scene.winners()) == (True, [])
