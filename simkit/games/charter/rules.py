"""The rules of Charter, from top to bottom."""

from collections.abc import Iterator

from simkit import kit
from simkit.games.charter.model import Action, Event, Player, Rules, State, Verb


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    set_up(state, rules, ctx)
    for seat in kit.turns(state):
        take_turn(state, rules, seat, ctx)
        if is_over(state, rules):
            return


def set_up(state: State, rules: Rules, ctx: kit.Context) -> None:
    for card in range(len(rules.cards)):
        kit.add_cards(card, state.market, rules.cards[card].pile)
        for seat in range(state.players):
            kit.add_cards(card, state.seats[seat].deck, rules.cards[card].start)
            count_as_owned(state.seats[seat], rules, card, rules.cards[card].start)
    for seat in range(state.players):
        draw(state.seats[seat], rules.hand_size, ctx)


def take_turn(state: State, rules: Rules, seat: int, ctx: kit.Context) -> None:
    me = state.seats[seat]
    state.actions, state.coins, state.buys = 1, 0, 1
    while state.actions > 0:
        state.actions -= 1
        if not play_a_card(state, rules, seat, 1, ctx):
            break
    for card in range(len(rules.cards)):
        state.coins += rules.cards[card].coins * me.hand.count(card)
    while state.buys > 0:
        card = kit.ask(seat, Action.BUY, costing_up_to(state, rules, state.coins), or_else=Action.PASS)
        if card == kit.NONE:
            break
        state.coins -= rules.cards[card].cost
        state.buys -= 1
        gain(state, rules, me, card)
        kit.note(ctx, Event.BOUGHT, seat, card)
    kit.move_cards(state.in_play, me.discard)
    kit.move_cards(me.hand, me.discard)
    draw(me, rules.hand_size, ctx)


def play_a_card(state: State, rules: Rules, seat: int, times: int, ctx: kit.Context) -> bool:
    hand = state.seats[seat].hand
    card = kit.ask(seat, Action.PLAY, (c for c in hand if len(rules.cards[c].effect)), or_else=Action.PASS)
    if card == kit.NONE:
        return False
    kit.move_card(card, hand, state.in_play)
    for _ in range(times):
        for effect in rules.cards[card].effect:
            resolve(state, rules, seat, effect, ctx)
    return True


def resolve(state: State, rules: Rules, seat: int, effect: kit.Effect, ctx: kit.Context) -> None:
    me = state.seats[seat]
    if effect.verb == Verb.CARDS:
        draw(me, effect.amount, ctx)
    elif effect.verb == Verb.ACTIONS:
        state.actions += effect.amount
    elif effect.verb == Verb.COINS:
        state.coins += effect.amount
    elif effect.verb == Verb.BUYS:
        state.buys += effect.amount
    elif effect.verb == Verb.TRASH:
        for _ in range(effect.amount):
            card = kit.ask(seat, Action.TRASH, me.hand, or_else=Action.PASS)
            if card == kit.NONE:
                break
            trash(state, rules, me, card)
    elif effect.verb == Verb.GAIN:
        gain(state, rules, me, kit.ask(seat, Action.GAIN, costing_up_to(state, rules, effect.amount)))
    elif effect.verb == Verb.TRADE and len(me.hand) > 0:
        old = kit.ask(seat, Action.TRASH, me.hand)
        trash(state, rules, me, old)
        most = rules.cards[old].cost + effect.amount
        gain(state, rules, me, kit.ask(seat, Action.GAIN, costing_up_to(state, rules, most)))
    elif effect.verb == Verb.REPEAT:
        play_a_card(state, rules, seat, effect.amount, ctx)
    elif effect.verb in (Verb.RIVALS_DISCARD, Verb.RIVALS_GAIN):
        for rival in kit.rivals_of(state, seat):
            attack(state, rules, rival, effect, ctx)


def attack(state: State, rules: Rules, rival: int, effect: kit.Effect, ctx: kit.Context) -> None:
    them = state.seats[rival]
    shown = kit.ask(rival, Action.BLOCK, (c for c in them.hand if rules.cards[c].blocks), or_else=Action.PASS)
    if shown != kit.NONE:
        kit.reveal_card(shown, them.hand)
    elif effect.verb == Verb.RIVALS_DISCARD:
        while len(them.hand) > effect.amount:
            kit.move_card(kit.ask(rival, Action.DISCARD, them.hand), them.hand, them.discard)
    elif effect.item in state.market:
        gain(state, rules, them, effect.item)
        kit.note(ctx, Event.BURDENED, rival, effect.item)


def costing_up_to(state: State, rules: Rules, most: int) -> Iterator[int]:
    for card in range(len(rules.cards)):
        if card in state.market and rules.cards[card].cost <= most:
            yield card


def draw(player: Player, count: int, ctx: kit.Context) -> None:
    kit.draw_cards(ctx, player.deck, player.hand, count, reshuffle=player.discard, event=Event.DREW)


def gain(state: State, rules: Rules, player: Player, card: int) -> None:
    if card != kit.NONE:
        kit.move_card(card, state.market, player.discard)
        count_as_owned(player, rules, card, 1)


def trash(state: State, rules: Rules, player: Player, card: int) -> None:
    kit.move_card(card, player.hand, state.trash)
    count_as_owned(player, rules, card, -1)


def count_as_owned(player: Player, rules: Rules, card: int, copies: int) -> None:
    player.owned[card] += copies
    player.points += copies * rules.cards[card].points


def is_over(state: State, rules: Rules) -> bool:
    emptied = 0
    for card in range(len(rules.cards)):
        if rules.cards[card].pile > 0 and card not in state.market:
            emptied += rules.empty_piles if rules.cards[card].ends_game else 1
    return emptied >= rules.empty_piles or state.turn == rules.rounds * state.players
