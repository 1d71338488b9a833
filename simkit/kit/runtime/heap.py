"""Each thread's scratch memory. Taking some only moves a mark, and each step of a game starts afresh.

    a header | the memo's table | the memo's contents | the containers and records of this step

A *container* is a list, a set or a dict. Its address is that of its header, which never moves.
"""

from simkit.kit.internal.primitives import not_inlined
from simkit.kit.runtime.primitives import HEAP_BYTES, forget_addresses, heap_start, peek, poke

WORD = 8
MAX_CALLS = 1000  # under way at once, of recursive functions that ask nothing

# The words of the heap's header.
USED = 0  # bytes of scratch memory
CHAIN = 1  # the latest container that holds records, or that is one
SHARED = 2  # see aliases.py
CALLS = 3
MEMO_USED = 4

MEMO_SLOTS = 2**15
MEMO_TABLE = 64
MEMO_START = MEMO_TABLE + MEMO_SLOTS * WORD
SCRATCH_START = 2**24
_SCRATCH_BYTES = HEAP_BYTES - SCRATCH_START
_FULL = (
    f"the rules made over {_SCRATCH_BYTES // 2**20} MB of lists, sets and dicts without asking a question."
    " Look for one that grows without end, or move a long loop's body into a function"
)
_TOO_DEEP = f"this recursion never ends, or goes over {MAX_CALLS:,} calls deep"

# The words of a container's header.
LENGTH = 0
ROOM = 1  # in items; negative once images.py has packed the container
ITEMS = 2  # their address
SHAPE = 3
INDEX = 4  # the address of a set's or a dict's hash table, or 0
EARLIER = 5  # in the chain
IS_FROZEN = 6  # 0, 1 or TAKEN_OVER
TOP_HEIGHT = IS_FROZEN  # in its stead, where the container is a record
HEADER_WORDS = 7
TAKEN_OVER = 2  # by a field, which has a copy of the items

# A reference to a record, which records.py explains.
HEIGHT_SHIFT = 56
ADDRESS_BITS = (1 << HEIGHT_SHIFT) - 1

# A shape holds the words in an item and in its key, and which of them are containers and which are records.
MAX_WIDTH = 24
IS_A_RECORD = 1 << 10
_KEY_SHIFT, _CONTAINERS_SHIFT, _RECORDS_SHIFT = 5, 11, 11 + MAX_WIDTH


def shape_of(width: int, key_width: int, containers: int, records: int) -> int:
    return width | key_width << _KEY_SHIFT | containers << _CONTAINERS_SHIFT | records << _RECORDS_SHIFT


def width_in(shape: int) -> int:
    return shape & 31


def key_width_in(shape: int) -> int:
    return shape >> _KEY_SHIFT & 31


def containers_in(shape: int) -> int:
    return shape >> _CONTAINERS_SHIFT & (1 << MAX_WIDTH) - 1


def records_in(shape: int) -> int:
    return shape >> _RECORDS_SHIFT


def scratch_start() -> int:
    return heap_start() + SCRATCH_START


def is_in_scratch(address: int) -> bool:
    return 0 <= address - scratch_start() < _SCRATCH_BYTES


def begin_step() -> None:
    heap = heap_start()
    forget_addresses()
    poke(heap, USED, 0)
    poke(heap, CHAIN, 0)
    poke(heap, SHARED, 0)
    poke(heap, CALLS, 0)


def take(words: int) -> int:
    """The address of that many words, which hold anything."""
    heap = heap_start()
    used = peek(heap, USED)
    if words > (_SCRATCH_BYTES - used) // WORD:
        raise MemoryError(_FULL)
    poke(heap, USED, used + words * WORD)
    return heap + SCRATCH_START + used


def chain(container: int) -> None:
    heap = heap_start()
    poke(container, EARLIER, peek(heap, CHAIN))
    poke(heap, CHAIN, container)


@not_inlined
def holder_of(address: int) -> int:
    """The container of the record on the heap that has this address within it, or 0."""
    record = peek(heap_start(), CHAIN)
    while record:
        if (
            peek(record, SHAPE) & IS_A_RECORD
            and 0 <= address - peek(record, ITEMS) < peek(record, LENGTH) * WORD
        ):
            return record
        record = peek(record, EARLIER)
    return 0


def lies_in(reference: int, record: int, size: int) -> bool:
    offset = (reference & ADDRESS_BITS) - (record & ADDRESS_BITS)
    return 0 <= offset < size and reference >> HEIGHT_SHIFT <= record >> HEIGHT_SHIFT


def mark() -> int:
    return peek(heap_start(), USED)


@not_inlined
def release(used: int) -> None:
    """Give back all that was taken since mark() gave this."""
    heap = heap_start()
    poke(heap, USED, used)
    while peek(heap, CHAIN) >= heap + SCRATCH_START + used:
        poke(heap, CHAIN, peek(peek(heap, CHAIN), EARLIER))


def enter() -> bool:
    """Always False. Numba must see a way out of a recursive function that does not call it again."""
    heap = heap_start()
    calls = peek(heap, CALLS)
    if calls == MAX_CALLS:
        raise RecursionError(_TOO_DEEP)
    poke(heap, CALLS, calls + 1)
    return calls < 0


def leave() -> None:
    heap = heap_start()
    poke(heap, CALLS, peek(heap, CALLS) - 1)
