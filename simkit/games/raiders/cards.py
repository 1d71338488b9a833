"""Townsfolk cards and offering tiles moving between piles and hands."""

from collections.abc import Iterator

from simkit.games.raiders.moves import Event
from simkit.games.raiders.state import Pile, Player, Source, State
from simkit.kit import Context, List, Stream, draw, move_all, move_of, not_inlined, note


def insert(cards: List[int], card: int) -> None:
    """Hands and crews stay sorted, so their order tells nothing and equal cards lie together."""
    cards.append(card)
    for place in range(len(cards) - 1, 0, -1):
        cards[place], cards[place - 1] = (
            max(cards[place], cards[place - 1]),
            min(cards[place], cards[place - 1]),
        )


def remove(cards: List[int], card: int) -> None:
    """Take one copy of a card out of a sorted list that holds it."""
    for place in range(len(cards) - 1):
        cards[place] = cards[place + (cards[place] >= card)]
    cards.pop()


def is_repeat(cards: List[int], place: int) -> bool:
    return place > 0 and cards[place] == cards[place - 1]


def each_of(cards: List[int], action: int) -> Iterator[int]:
    for place in range(len(cards)):
        if not is_repeat(cards, place):
            yield move_of(action, cards[place])


def to_hand(player: Player, card: int) -> None:
    insert(player.hand, card)
    player.hand_size += 1


def from_hand(player: Player, card: int) -> None:
    remove(player.hand, card)
    player.hand_size -= 1


def discard(state: State, seat: int, card: int) -> None:
    from_hand(state.seats[seat], card)
    state.discards[card] += 1


@not_inlined
def take_top(pile: Pile, stream: Stream) -> int:
    pile.size -= 1
    if pile.size >= pile.under_size:
        return draw(stream, pile.shuffled, pile.size + 1 - pile.under_size)
    top = pile.under[0]
    for place in range(pile.size):
        pile.under[place] = pile.under[place + 1]
    pile.under.pop()
    pile.under_size -= 1
    return top


def put_under(pile: Pile, card: int) -> None:
    pile.under.append(card)
    pile.under_size += 1
    pile.size += 1


@not_inlined
def draw_cards(state: State, seat: int, count: int, ctx: Context) -> None:
    for _ in range(count):
        if state.deck.size == 0:
            state.deck.size = move_all(state.discards, state.deck.shuffled)
            if state.deck.size == 0:
                return
            note(ctx, Event.RESHUFFLED, seat)
        card = take_top(state.deck, ctx.chance[Source.DECK])
        to_hand(state.seats[seat], card)
        note(ctx, Event.DREW, seat, card)
        note(ctx, Event.HELD, seat, card)


def reveal_offerings(state: State, on_show: int, ctx: Context) -> None:
    """Fill the empty places, as far as the stack lasts."""
    while len(state.on_show) < on_show and state.stack.size > 0:
        tile = take_top(state.stack, ctx.chance[Source.OFFERINGS])
        insert(state.on_show, tile)
        note(ctx, Event.REVEALED, state.active, tile)
