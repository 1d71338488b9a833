"""The rules of Charter, from top to bottom."""

from simkit import kit
from simkit.games.charter.model import Action, Event, Player, Rules, State, Verb


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    set_up(state, rules, ctx)
    for seat in kit.turns(state):
        take_turn(state, rules, seat, ctx)
        if is_over(state, rules):
            return


def set_up(state: State, rules: Rules, ctx: kit.Context) -> None:
    for card, row in enumerate(rules.cards):
        kit.add_cards(card, state.market, row.pile)
        for player in state.seats:
            kit.add_cards(card, player.deck, row.start)
            count_as_owned(player, rules, card, row.start)
    for player in state.seats:
        draw(player, rules.hand_size, ctx)


def take_turn(state: State, rules: Rules, seat: int, ctx: kit.Context) -> None:
    me = state.seats[seat]
    state.actions, state.coins, state.buys = 1, 0, 1
    while state.actions > 0:
        state.actions -= 1
        if not play_a_card(state, rules, seat, 1, ctx):
            break
    state.coins += sum(row.coins * me.hand.count(card) for card, row in enumerate(rules.cards))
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
    card = kit.ask(seat, Action.PLAY, [c for c in hand if rules.cards[c].effect], or_else=Action.PASS)
    if card == kit.NONE:
        return False
    kit.move_card(card, hand, state.in_play)
    for _ in range(times):
        for effect in rules.cards[card].effect:
            resolve(state, rules, seat, effect, ctx)
    return True


def resolve(state: State, rules: Rules, seat: int, effect: kit.Effect, ctx: kit.Context) -> None:
    me = state.seats[seat]
    match effect.verb:
        case Verb.CARDS:
            draw(me, effect.amount, ctx)
        case Verb.ACTIONS:
            state.actions += effect.amount
        case Verb.COINS:
            state.coins += effect.amount
        case Verb.BUYS:
            state.buys += effect.amount
        case Verb.TRASH:
            for _ in range(effect.amount):
                card = kit.ask(seat, Action.TRASH, me.hand, or_else=Action.PASS)
                if card == kit.NONE:
                    break
                trash(state, rules, me, card)
        case Verb.GAIN:
            gain(state, rules, me, kit.ask(seat, Action.GAIN, costing_up_to(state, rules, effect.amount)))
        case Verb.TRADE if me.hand:
            old = kit.ask(seat, Action.TRASH, me.hand)
            trash(state, rules, me, old)
            most = rules.cards[old].cost + effect.amount
            gain(state, rules, me, kit.ask(seat, Action.GAIN, costing_up_to(state, rules, most)))
        case Verb.REPEAT:
            play_a_card(state, rules, seat, effect.amount, ctx)
        case Verb.RIVALS_DISCARD | Verb.RIVALS_GAIN:
            for rival in kit.rivals_of(state, seat):
                attack(state, rules, rival, effect, ctx)


def attack(state: State, rules: Rules, rival: int, effect: kit.Effect, ctx: kit.Context) -> None:
    them = state.seats[rival]
    shown = kit.ask(rival, Action.BLOCK, [c for c in them.hand if rules.cards[c].blocks], or_else=Action.PASS)
    if shown != kit.NONE:
        kit.reveal_card(shown, them.hand)
    elif effect.verb == Verb.RIVALS_DISCARD:
        while len(them.hand) > effect.amount:
            kit.move_card(kit.ask(rival, Action.DISCARD, them.hand), them.hand, them.discard)
    elif effect.item in state.market:
        gain(state, rules, them, effect.item)
        kit.note(ctx, Event.BURDENED, rival, effect.item)


def costing_up_to(state: State, rules: Rules, most: int) -> list[int]:
    return [card for card, row in enumerate(rules.cards) if card in state.market and row.cost <= most]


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
    emptied = sum(
        rules.empty_piles if row.ends_game else 1
        for card, row in enumerate(rules.cards)
        if row.pile and card not in state.market
    )
    return emptied >= rules.empty_piles or state.turn == rules.rounds * state.players
