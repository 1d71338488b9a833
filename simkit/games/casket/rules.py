"""One jewel is shut in a casket. Look at the others, and be the first to name it."""

from enum import IntEnum

from simkit import kit

Jewel = IntEnum("Jewel", "AGATE AMBER BERYL CORAL GARNET JADE JET ONYX OPAL PEARL RUBY TOPAZ", start=0)


class Rules(kit.Record):
    hand_size: int = kit.setting(2, "jewels dealt to each player", low=1, high=2)
    rounds: int = kit.setting(15, "after this many rounds nobody wins", low=1, high=100)


class State(kit.GameState):
    casket: kit.Zone = kit.zone(Jewel, seen_by="nobody")
    pile: kit.Zone = kit.zone(Jewel, seen_by="nobody", ordered=len(Jewel))
    hands: list[kit.Zone] = kit.zone(Jewel, seen_by="owner", per="seat")
    out: int = kit.field(set_of="seat")  # those who have guessed wrong
    finder: int = kit.field(holds="seat")


class Action(kit.Kinds):
    PEEK = kit.kind("{seat} peeks at the top of the pile")
    SWAP_LOOKS = kit.kind("{seat} and {item} show each other their hands", item="seat")
    BURY = kit.kind("{seat} puts it under the pile")
    LEAVE = kit.kind("{seat} leaves it on top")
    GUESS = kit.kind("{seat} guesses {item}", item=Jewel)
    WAIT = kit.kind("")


class Event(kit.Kinds):
    DEALT = kit.kind("{seat} is dealt {names}", item=Jewel)
    SAW = kit.kind("{seat} sees {item}", item=Jewel, seen_by="owner")
    MISSED = kit.kind("{seat} is wrong, shows their hand, and is out")


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    state.finder = kit.NONE
    for jewel in Jewel:
        kit.add_cards(jewel, state.pile)
    kit.draw_cards(ctx, state.pile, state.casket)
    for hand in state.hands:
        kit.draw_cards(ctx, state.pile, hand, rules.hand_size, event=Event.DEALT)
    for seat in kit.turns(state):
        if not kit.has(state.out, seat):
            investigate(state, seat, ctx)
            guess(state, seat, ctx)
        if kit.size_of(state.out) == state.players or state.turn == rules.rounds * state.players:
            return


def investigate(state: State, seat: int, ctx: kit.Context) -> None:
    move = kit.ask_move(
        seat, Action.PEEK, [kit.move_of(Action.SWAP_LOOKS, rival) for rival in kit.rivals_of(state, seat)]
    )
    if kit.kind_of(move) == Action.SWAP_LOOKS:
        kit.reveal_cards(state.hands[kit.item_of(move)], seat)
        kit.reveal_cards(state.hands[seat], kit.item_of(move))
        return
    jewel = kit.look_at_top(ctx, state.pile, seat)
    kit.note(ctx, Event.SAW, seat, jewel)
    if kit.ask_move(seat, Action.BURY, Action.LEAVE) == Action.BURY:
        kit.move_card(jewel, state.pile, state.pile, to_bottom=True)


def guess(state: State, seat: int, ctx: kit.Context) -> None:
    jewel = kit.ask(seat, Action.GUESS, Jewel, or_else=Action.WAIT)
    if jewel == kit.NONE:
        return
    if jewel in state.casket:
        state.finder = seat
        kit.end_game()
    state.out |= 1 << seat
    kit.reveal_cards(state.hands[seat])
    kit.note(ctx, Event.MISSED, seat)


def score(state: State, rules: Rules, seat: int) -> int:
    return 1 if state.finder == seat else 0


def winners(state: State, rules: Rules) -> int:
    return 0 if state.finder == kit.NONE else 1 << state.finder
