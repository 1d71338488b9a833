"""Two simple ways to play Charter. Neither knows a card by its name, except through a parameter."""

from simkit import kit
from simkit.games.charter.model import Action, Rules, State, Verb


class Money(kit.Me):
    card: int = kit.parameter("none", "the one card with an effect that it buys", holds=Rules.cards)
    copies: int = kit.parameter(2, "how many of that card it wants", high=20)
    late: int = kit.parameter(4, "it buys lesser points once this few cards would end the game", high=99)


class Shopper(kit.Me):
    wants: kit.List[int] = kit.parameter(
        "Citadel/Guinea/Ferry/Shilling", "it buys the first of these that it can", holds=Rules.cards
    )


def money(state: State, rules: Rules, moves: kit.Moves, me: Money) -> int:
    left = _cards_before_the_end(state, rules)
    for move in moves:
        card = kit.item_of(move)
        row = rules.cards[card]
        if not _is_a_gain(move):
            value = _value_of_other_move(state, rules, move)
        elif row.points > 0:
            is_wanted = row.ends_game or left <= (me.late if row.points > 1 else me.late // 2)
            value = 200 + row.points if is_wanted else -1
        elif card == me.card and state.seats[state.actor].owned[card] < me.copies:
            value = 100 + row.cost
        else:
            value = 100 + row.cost - 0.5 if row.coins > 1 else -1
        kit.consider(me, move, value)
    return kit.best(me)


def shop(state: State, rules: Rules, moves: kit.Moves, me: Shopper) -> int:
    for card in me.wants:
        for move in moves:
            if _is_a_gain(move) and kit.item_of(move) == card:
                return move
    for move in moves:
        kit.consider(me, move, -1 if _is_a_gain(move) else _value_of_other_move(state, rules, move))
    return kit.best(me)


def _is_a_gain(move: int) -> bool:
    return kit.kind_of(move) in (Action.BUY, Action.GAIN)


def _cards_before_the_end(state: State, rules: Rules) -> int:
    return min(
        (state.market.count(card) for card, row in enumerate(rules.cards) if row.ends_game), default=99
    )


def _value_of_other_move(state: State, rules: Rules, move: int) -> float:
    """Passing is worth 0."""
    kind, row = kit.kind_of(move), rules.cards[kit.item_of(move)]
    if kind == Action.PLAY:
        gives_actions = any(effect.verb == Verb.ACTIONS for effect in row.effect)
        return 100 + row.cost if gives_actions else 1 + row.cost
    if kind == Action.TRASH:
        is_junk = row.coins == 0 and not row.effect and row.points <= 1
        return 1 - row.points / 10 if is_junk else -1 - row.cost
    if kind == Action.DISCARD:
        return -row.coins - row.cost / 2 if row.effect else -row.coins
    return 1 if kind == Action.BLOCK else 0
