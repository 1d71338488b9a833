"""Resource cards moving between the deck, the bank, hands and tables."""

from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.moves import Event
from simkit.games.survival.state import BANKED, Player, Source, State
from simkit.games.survival.terms import Keeping
from simkit.kit import Context, draw, has, members, move_all, not_inlined, note, size_of


def held(player: Player, card: int) -> int:
    return player.hand[card] + player.banked[card]


def row_of(piece: int) -> int:
    return piece - BANKED if piece >= BANKED else piece


def to_hand(rules: Rules, player: Player, piece: int, count: int = 1) -> None:
    card = row_of(piece)
    if rules.artifacts == Keeping.TABLE and has(rules.artifact_cards, card):
        player.table[piece] += count
        return
    if piece < BANKED:
        player.hand[card] += count
    else:
        player.banked[card] += count
        player.banked_size += count
    player.hand_size += count
    player.in_hand |= (count > 0) << card


def from_hand(player: Player, card: int) -> int:
    """Take out one copy, the bank's first, and return the piece."""
    is_banked = player.banked[card] > 0
    player.banked[card] -= is_banked
    player.hand[card] -= not is_banked
    player.hand_size -= 1
    player.banked_size -= is_banked
    player.in_hand ^= (held(player, card) == 0) << card
    return card + BANKED if is_banked else card


def on_table(player: Player, card: int) -> int:
    return player.table[card] + player.table[card + BANKED]


def to_table(player: Player, piece: int) -> None:
    player.table[piece] += 1
    player.upright |= 1 << row_of(piece)


def from_table(player: Player, card: int) -> int:
    piece = card + BANKED if player.table[card + BANKED] > 0 else card
    player.table[piece] -= 1
    player.upright &= ~(1 << card)
    player.sideways &= ~(1 << card)
    return piece


def turn_over(player: Player, stronghold: int) -> None:
    """From upright to sideways, or back."""
    player.upright ^= 1 << stronghold
    player.sideways ^= 1 << stronghold


def discard(state: State, piece: int) -> None:
    state.discards[row_of(piece)] += piece < BANKED


def put_down(state: State, player: Player, card: int) -> None:
    """Play or pay a card. It stays out of the discards for now, so that it cannot be drawn again."""
    if from_hand(player, card) < BANKED:
        state.played.append(card)


def clean_up(state: State) -> None:
    for card in state.played:
        state.discards[card] += 1
    state.played.clear()


def gain(state: State, rules: Rules, seat: int, card: int, count: int, ctx: Context) -> None:
    to_hand(rules, state.seats[seat], card + BANKED, count)
    note(ctx, Event.GAINED, seat, card, count)


@not_inlined
def draw_cards(state: State, rules: Rules, seat: int, count: int, ctx: Context) -> None:
    for _ in range(count):
        if state.deck_size == 0:
            state.deck_size = move_all(state.discards, state.deck)
            if state.deck_size == 0:
                return
            note(ctx, Event.RESHUFFLED, seat)
        card = draw(ctx.chance[Source.DECK], state.deck, state.deck_size)
        state.deck_size -= 1
        to_hand(rules, state.seats[seat], card)
        note(ctx, Event.DREW, seat, card)


def besides_the_meal(rules: Rules, player: Player) -> int:
    cards = player.hand_size
    for amount in rules.meal.cost:
        cards -= min(amount.count, held(player, amount.card))
    return cards


def has_in_play(rules: Rules, upright: int, option: Option) -> bool:
    """Whether these cards are all that the option asks of the table."""
    enough = size_of(upright & rules.strongholds) >= option.strongholds
    enough &= size_of(upright & rules.equipment) >= option.equipment
    return enough & (option.needs & ~upright == 0) & (not option.is_fatal)


def can_pay(rules: Rules, player: Player, option: Option, played: int = NONE) -> bool:
    """`played` is a card that leaves the hand as well."""
    enough, cards = has_in_play(rules, player.upright, option), option.cards + (played != NONE)
    for amount in option.cost:
        enough &= held(player, amount.card) >= amount.count + (amount.card == played)
        cards += amount.count
    return enough and (option.cards == 0 or besides_the_meal(rules, player) >= cards)


@not_inlined
def pay(state: State, seat: int, option: Option, ctx: Context) -> None:
    for amount in option.cost:
        for _ in range(amount.count):
            put_down(state, state.seats[seat], amount.card)
        note(ctx, Event.PAID, seat, amount.card, amount.count)
    for amount in option.cost:
        note(ctx, Event.USED, seat, amount.card, amount.count)
    for card in members(option.needs):
        note(ctx, Event.USED, seat, card, 1)


def discard_all(state: State, player: Player) -> None:
    for card in members(player.in_hand):
        state.discards[card] += player.hand[card]
        player.hand[card] = player.banked[card] = 0
    for card in range(len(state.discards)):
        state.discards[card] += player.table[card]
        player.table[card] = player.table[card + BANKED] = 0
    player.hand_size = player.banked_size = player.in_hand = player.upright = player.sideways = 0
