"""Python's built-in functions and methods, written in the Python that simkit translates.

These are never called. Each is translated where the author uses it, for the types that it gets there.
An argument that is gone through once may be a generator.
"""

from collections import Counter
from typing import Any

# The steps that the translator writes itself. functions.py has them.


def at(items: Any, place: int) -> Any:
    """An item, at a place that is known to be within the sequence. In a dict, a key."""


def set_at(items: Any, place: int, item: Any) -> None:
    """Likewise, to change one."""


def drop_last(items: Any) -> None:
    """Shortens a list that is not empty."""


def place_of(table: Any, key: Any) -> Any:
    """In a set or a dict, or -1."""


def value_at(table: Any, place: int) -> Any:
    """In a dict."""


def remove_at(table: Any, place: int) -> None:
    """From a list, a set or a dict."""


# Functions of any items


def total(items: Any, start: Any = 0) -> Any:
    for item in items:
        start = start + item
    return start


def product(items: Any, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def any_true(items: Any) -> Any:
    for item in items:
        if item:
            return True
    return False


def all_true(items: Any) -> Any:
    for item in items:
        if not item:
            return False
    return True


def best(
    items: Any, is_largest: bool, key: Any = None, default: Any = None, has_default: bool = False
) -> Any:
    """For min() and max(). The first of equals wins."""
    best_rank: Any
    has_any = False
    for item in items:
        rank = item if key is None else key(item)
        if not has_any or (rank > best_rank if is_largest else rank < best_rank):  # noqa: F821
            best_item, best_rank, has_any = item, rank, True
    if has_any:
        return best_item
    if has_default:
        return default
    raise ValueError("min() or max() was given nothing to choose from; give it a default=")


def first(items: Any) -> Any:
    for item in items:
        return item
    raise ValueError("next() was given nothing more; give it a default")


def first_or(items: Any, default: Any) -> Any:
    for item in items:
        return item
    return default


def iterated(items: Any) -> Any:
    yield from items


def filtered(test: Any, items: Any) -> Any:
    for item in items:
        if item if test is None else test(item):
            yield item


def backwards(items: Any) -> Any:
    for place in range(len(items) - 1, -1, -1):
        yield items[place]


def contains(items: Any, wanted: Any) -> Any:
    for item in items:
        if item == wanted:
            return True
    return False


def in_order(items: Any, key: Any = None, reverse: bool = False) -> Any:
    """For sorted(). An item's place breaks ties, which makes Shell's sort stable."""
    unsorted = list(items)
    ranks = [
        (item if key is None else key(item), -place if reverse else place)
        for place, item in enumerate(unsorted)
    ]
    gap = len(ranks)
    while gap > 1:
        gap = max(1, gap // 3)
        for start in range(gap, len(ranks)):
            rank, place = at(ranks, start), start
            while place >= gap and rank < at(ranks, place - gap):
                set_at(ranks, place, at(ranks, place - gap))
                place -= gap
            set_at(ranks, place, rank)
    last = len(ranks) - 1
    return [
        at(unsorted, abs(at(ranks, last - place if reverse else place)[1])) for place in range(len(ranks))
    ]


def combinations(items: Any, size: Any) -> Any:
    items, places = list(items), list(range(size))
    while size <= len(items):
        yield tuple(items[place] for place in places)
        moving = size - 1
        while moving >= 0 and places[moving] == len(items) - size + moving:
            moving -= 1
        if moving < 0:
            break
        places[moving] += 1
        for later in range(moving + 1, size):
            places[later] = places[later - 1] + 1


def permutations(items: Any, size: Any = None) -> Any:
    items = list(items)
    count = len(items) if size is None else size
    ways = 1
    for place in range(count):
        ways *= len(items) - place
    for way in range(ways):
        left, chosen, each = list(items), [], ways
        for _ in range(count):
            each //= len(left)
            chosen.append(left.pop(way // each % len(left)))
        yield tuple(chosen)


def flattened(groups: Any) -> Any:
    for group in groups:
        yield from group


def transposed(rows: Any) -> Any:
    """For zip(*rows)."""
    rows = list(rows)
    for place in range(min((len(row) for row in rows), default=0)):
        yield tuple(row[place] for row in rows)


def pairwise(items: Any) -> Any:
    before: Any
    has_any = False
    for item in items:
        if has_any:
            yield before, item  # noqa: F821
        before, has_any = item, True


def accumulated(items: Any) -> Any:
    so_far = 0
    for item in items:
        so_far = so_far + item
        yield so_far


def characters(text: Any) -> Any:
    for place in range(len(text)):
        yield text[place]


# Sequences


def count_of(items: Any, wanted: Any) -> Any:
    count = 0
    for item in items:
        count += item == wanted
    return count


def index_of(items: Any, wanted: Any, start: Any = None) -> Any:
    begin = 0 if start is None else _bound(start, len(items), 0, len(items))
    for place, item in enumerate(items):
        if place >= begin and item == wanted:
            return place
    raise ValueError("that is not in the list")


def row_named(table: Any, name: Any) -> Any:
    found = -1
    for place in range(len(table)):
        found = place if at(table, place).name == name else found  # with no branch to guess wrong
    if found < 0:
        raise KeyError("the table has no row of that name")
    return found


def number_of_record(offsets: Any, offset: int) -> Any:
    for place in range(len(offsets)):
        if at(offsets, place) == offset:
            return place
    raise ValueError("an option is a record that has left the state")


def has_row_named(table: Any, name: Any) -> Any:
    return any(row.name == name for row in table)


def are_equal(one: Any, other: Any) -> Any:
    if len(one) != len(other):
        return False
    for place in range(len(one)):
        if at(one, place) != at(other, place):
            return False
    return True


def comes_before(one: Any, other: Any, or_equal: bool) -> Any:
    for place in range(min(len(one), len(other))):
        if at(one, place) != at(other, place):
            return at(one, place) < at(other, place)
    return len(one) < len(other) + or_equal


def _bound(bound: int, length: int, lowest: int, highest: int) -> Any:
    return min(max(bound + length if bound < 0 else bound, lowest), highest)


def sliced(items: Any, start: Any, stop: Any, step: Any) -> Any:
    length, by = len(items), 1 if step is None else step
    lowest, highest = (0, length) if step is None or by > 0 else (-1, length - 1)
    begin = (lowest if by > 0 else highest) if start is None else _bound(start, length, lowest, highest)
    end = (highest if by > 0 else lowest) if stop is None else _bound(stop, length, lowest, highest)
    for place in range(begin, end) if step is None else range(begin, end, by):
        yield at(items, place)


def repeated(items: Any, times: int) -> Any:
    for _ in range(times):
        yield from items


def extend_with(items: Any, more: Any) -> None:
    for item in more:
        items.append(item)


def append_if_new(items: Any, item: Any) -> None:
    if item not in items:
        items.append(item)


def fill(array: Any, items: Any) -> None:
    if len(items) != len(array):
        raise ValueError("an Array cannot change its length; declare a List")
    for place in range(len(array)):
        set_at(array, place, at(items, place))


def replace_slice(items: Any, start: Any, stop: Any, new: Any) -> None:
    length = len(items)
    begin = 0 if start is None else _bound(start, length, 0, length)
    end = max(begin, length if stop is None else _bound(stop, length, 0, length))
    if len(new) == end - begin:
        for place in range(len(new)):
            set_at(items, begin + place, at(new, place))
        return
    new.extend(items[end:])
    while len(items) > begin:
        drop_last(items)
    extend_with(items, new)


def overwrite_slice(array: Any, start: Any, stop: Any, new: Any) -> None:
    items = list(array)
    replace_slice(items, start, stop, new)
    fill(array, items)


def pop_last(items: Any) -> Any:
    item = items[-1]
    drop_last(items)
    return item


def pop_at(items: Any, place: int) -> Any:
    if not -len(items) <= place < len(items):
        raise IndexError("there is no item at that place")
    place = place + len(items) if place < 0 else place
    item = at(items, place)
    remove_at(items, place)
    return item


def shift_down(items: Any, place: int) -> None:
    for later in range(place + 1, len(items)):
        set_at(items, later - 1, at(items, later))


def insert(items: Any, place: int, item: Any) -> None:
    length = len(items)
    items.append(item)
    added = at(items, length)
    place = _bound(place, length, 0, length)
    for later in range(length, place, -1):
        set_at(items, later, at(items, later - 1))
    set_at(items, place, added)


def remove(items: Any, wanted: Any) -> None:
    remove_at(items, index_of(items, wanted))


def reverse(items: Any) -> None:
    fill(items, list(backwards(items)))


def sort(items: Any, *, key: Any = None, reverse: bool = False) -> None:
    fill(items, in_order(items, key, reverse))


def pop_left(items: Any) -> Any:
    return pop_at(items, 0)


def append_left(items: Any, item: Any) -> None:
    insert(items, 0, item)


def rotate(items: Any, steps: int = 1) -> None:
    if items:
        cut = -steps % len(items)
        fill(items, items[cut:] + items[:cut])


# Dicts


def value_for(table: Any, key: Any) -> Any:
    place = place_of(table, key)
    if place < 0:
        raise KeyError("the dict has no such key")
    return value_at(table, place)


def count_for(counter: Any, key: Any) -> Any:
    return get(counter, key, 0)


def value_or_new(table: Any, key: Any, factory: Any) -> Any:
    if key not in table:
        table[key] = factory()
    return value_at(table, place_of(table, key))


def get(table: Any, key: Any, default: Any = None) -> Any:
    place = place_of(table, key)
    return default if place < 0 else value_at(table, place)


def set_default(table: Any, key: Any, default: Any = None) -> Any:
    if key not in table:
        table[key] = default
    return value_for(table, key)


def pop_key(table: Any, key: Any) -> Any:
    value = value_for(table, key)
    remove_at(table, place_of(table, key))
    return value


def pop_key_or(table: Any, key: Any, default: Any) -> Any:
    return pop_key(table, key) if key in table else default


def pop_entry(table: Any) -> Any:
    if not table:
        raise KeyError("the dict is empty")
    key = at(table, len(table) - 1)
    return key, pop_key(table, key)


def set_entries(table: Any, entries: Any) -> None:
    for key, value in entries:
        table[key] = value


def from_keys(keys: Any, value: Any = None) -> Any:
    return {key: value for key in keys}  # noqa: C420


def deep_copy_of_dict(table: Any, deepcopy: Any) -> Any:
    copied = table.copy()
    for key, value in table.items():
        copied[key] = deepcopy(value)
    return copied


def have_equal_entries(one: Any, other: Any) -> Any:
    return len(one) == len(other) and all(
        key in other and value_for(other, key) == value for key, value in one.items()
    )


# Counters


def new_counter() -> Any:
    return Counter()


def add_count(counter: Any, item: Any, count: int) -> None:
    counter[item] += count


def count_up(counter: Any, items: Any, sign: int = 1) -> None:
    for item in items:
        counter[item] += sign


def add_counts(counter: Any, counts: Any, sign: int = 1) -> None:
    for item, count in counts.items():
        counter[item] += sign * count


def combine_counts(counter: Any, counts: Any, sign: int) -> None:
    """For += and -=, which keep only what is positive."""
    add_counts(counter, counts, sign)
    for item in [item for item, count in counter.items() if count <= 0]:
        del counter[item]


def combined_counts(counter: Any, counts: Any, sign: int) -> Any:
    combined = counter.copy()
    combine_counts(combined, counts, sign)
    return combined


def has_as_many(counter: Any, other: Any) -> Any:
    return all(counter[item] >= other[item] for item in [*counter, *other])


def have_equal_counts(one: Any, other: Any) -> Any:
    return all(one[item] == other[item] for item in [*one, *other])


def elements(counter: Any) -> Any:
    for item, count in counter.items():
        for _ in range(count):
            yield item


def most_common(counter: Any, count: Any = None) -> Any:
    return in_order(counter.items(), lambda entry: entry[1], True)[:count]


def sum_of_counts(counter: Any) -> Any:
    return sum(counter.values())


# Sets


def add_all(members: Any, more: Any) -> None:
    for member in more:
        members.add(member)


def discard(members: Any, member: Any) -> None:
    place = place_of(members, member)
    if place >= 0:
        remove_at(members, place)


def remove_member(members: Any, member: Any) -> None:
    if member not in members:
        raise KeyError("the set has no such member")
    discard(members, member)


def pop_member(members: Any) -> Any:
    if not members:
        raise KeyError("the set is empty")
    member = first(members)
    discard(members, member)
    return member


def discard_all(members: Any, others: Any) -> None:
    for member in list(others):
        discard(members, member)


def keep_only(members: Any, others: Any) -> None:
    discard_all(members, difference(members, others))


def toggle_all(members: Any, others: Any) -> None:
    for member in set(others):
        if member in members:
            discard(members, member)
        else:
            members.add(member)


def union(members: Any, others: Any) -> Any:
    both = set(members)
    add_all(both, others)
    return both


def intersection(members: Any, others: Any) -> Any:
    return {member for member in others if member in members}


def difference(members: Any, others: Any) -> Any:
    unwanted = set(others)
    return {member for member in members if member not in unwanted}


def symmetric_difference(members: Any, others: Any) -> Any:
    either = set(members)
    toggle_all(either, others)
    return either


def is_superset(members: Any, others: Any) -> Any:
    return all(member in members for member in others)


def is_subset(members: Any, others: Any) -> Any:
    return is_superset(set(others), members)


def are_disjoint(members: Any, others: Any) -> Any:
    return not any(member in members for member in others)
