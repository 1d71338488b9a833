"""What a game may use but a policy may not: the streams of chance, and the sink for notes."""

from simkit.kit.chance import Stream
from simkit.kit.internal.primitives import checking, not_inlined
from simkit.kit.memory import COUNT, Array, List, Row, allocate
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import MAX_SEATS, GameState, Int16, Int64, Link, Record, field

MAX_SOURCES = 16
MAX_EVENTS = 128
MAX_COLUMNS = 4096
MAX_METRICS_PER_EVENT = 4
UNBOUNDED = 2**40  # the nominal size of an array that is sized at run time
TRACE_WIDTH = 5  # turn, event, seat, item, amount
# Events that only a trace has. All but the first come only while a study watches.
MOVE = -1  # its amount is the move
BEGUN = -2
STANDING = -3  # its amount is a seat's score, at the first decision of a turn
OFFERED = -4  # its amount is one of several legal moves. The move that was made follows them.
STARTED = -5  # its item is a seat's starting place
WITNESSED = -6  # its amount is the set of the seats that saw the card of the note before it


class Sink(Record):
    """How one event feeds one metric."""

    column: int
    item_step: int
    seat_step: int
    items: int
    seats: int
    each: int
    per_amount: int
    once: bool
    once_for_each_seat: bool


class Context(Record):
    """Games use `chance[source]` and note(). The other fields belong to the engine."""

    chance: List[Stream] = field(MAX_SOURCES)
    _is_noted: List[bool] = field(MAX_EVENTS)
    _tracing: bool
    _marks_games: bool
    _marks_scores: bool
    _marks_scores_at_every_move: bool
    _marks_offers: bool
    _marks_starts: bool
    _marks_witnesses: bool
    _marks_readings: bool  # of the state metrics, whenever the scores are marked
    _keeps_no_memories: bool  # of what each seat has seen in the zones
    _keeps_no_pools: bool  # the part of those memories that only a redeal reads
    _scored_turn: int
    _game: Int64
    _traced: Int64
    _trace_room: Int64
    _trace: Link[Array[Int64]] = field(UNBOUNDED)
    _header: Link[GameState]  # traces need the turn
    _block: Array[Int64] = field(MAX_COLUMNS)  # what the games of this block have added up to
    _counted_in: Array[Int64] = field(MAX_COLUMNS)  # each "any" column's last game, and a bit for each seat
    _offered: Link[List[Int64]] = field(MAX_MOVES)  # the options of a choice that is being sealed
    _running_totals: Array[Int16] = field(2**15)  # of the kinds in the zone that is being drawn from
    _sinks: Array[List[Sink]] = field(MAX_EVENTS, MAX_METRICS_PER_EVENT)


def new_context(sources: int, events: int) -> Context:
    """Sized exactly, so that the checks catch a source or an event that the game did not declare."""
    ctx = Context()
    ctx._offered = allocate(Row(COUNT, MAX_MOVES, grows=True))  # apart, so that a context is quick to copy
    for _ in range(sources):
        ctx.chance.add()
    for _ in range(events):
        ctx._is_noted.append(False)
    return ctx


def note(ctx: Context, event: int, seat: int, item: int = 0, amount: int = 0) -> None:
    """Say that something happened. It feeds the game's metrics and its replays.

    Args:
        ctx: The context that the game's function was given.
        event: One of the game's `events`.
        seat: Who it happened to, counted from 0.
        item: What it names, such as a card.
        amount: How many or how much.
    """
    if ctx._is_noted[event]:
        _record_note(ctx, event, seat, item, amount)


@not_inlined
def _record_note(ctx: Context, event: int, seat: int, item: int, amount: int) -> None:
    for sink in ctx._sinks[event]:
        if checking() and (
            (sink.item_step and not 0 <= item < sink.items) or (sink.seat_step and not 0 <= seat < sink.seats)
        ):
            raise IndexError("a note names an item or a seat that its metric does not have")
        column = sink.column + item * sink.item_step + seat * sink.seat_step
        if sink.once:
            mark = 1 << seat if sink.once_for_each_seat else 1
            stamp = (ctx._game + 1) << MAX_SEATS  # larger than any mark of an earlier game
            marks = max(ctx._counted_in[column], stamp)
            if marks & mark:
                continue
            ctx._counted_in[column] = marks | mark
        ctx._block[column] += sink.each + sink.per_amount * amount
    if ctx._tracing:
        trace(ctx, event, seat, item, amount)


@not_inlined
def trace(ctx: Context, event: int, seat: int, item: int, amount: int) -> None:
    start = ctx._traced * TRACE_WIDTH
    ctx._traced += 1  # counts on past the room, so that the caller learns how much is needed
    if ctx._traced <= ctx._trace_room:
        for offset, value in enumerate((ctx._header.turn, event, seat, item, amount)):
            ctx._trace[start + offset] = value
