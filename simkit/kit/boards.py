"""Boards: tables whose rows are places, and that know which places lie next to which."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from simkit.kit.columns import OWN_TABLE, column
from simkit.kit.internal.primitives import inlined
from simkit.kit.memory import List
from simkit.kit.moves import NONE
from simkit.kit.records import Record

T = TypeVar("T")
Cost: TypeAlias = Callable[[int, int], Any] | None
Test: TypeAlias = Callable[[int], Any]

FAR = 2**15 - 1  # the distance to a place that no path leads to
MOST_DIRECTIONS = 8
_LIMIT = 9999  # of a coordinate


class Hex(Record):
    """A place on a grid of hexagons, in axial coordinates."""

    q: int = column(0, "its column, which slants", low=-_LIMIT, high=_LIMIT)
    r: int = column(0, "its row", low=-_LIMIT, high=_LIMIT)


class Square(Record):
    """A place on a grid of squares."""

    x: int = column(0, "its column", low=-_LIMIT, high=_LIMIT)
    y: int = column(0, "its row", low=-_LIMIT, high=_LIMIT)


class Space(Record):
    """A place on a track."""

    number: int = column(0, "its order along the track", low=-_LIMIT, high=_LIMIT)


class Place(Record):
    """A place on any other map."""

    neighbours: list[int] = column([], "the places next to it", holds=OWN_TABLE, room=24, optional=True)
    x: float = column(0.0, "where figures draw it, from the left", low=-_LIMIT, high=_LIMIT, optional=True)
    y: float = column(0.0, "where figures draw it, from the top", low=-_LIMIT, high=_LIMIT, optional=True)


class Board(List[T]):
    """A table of places, which `kit.board` declares. A place is the number of its row."""

    __slots__ = ()

    @inlined
    def neighbours(self: Any, place: int) -> Any:
        """The places that are one step away.

        Args:
            place: Where the step starts.
        """
        return self[place]._neighbours

    @inlined
    def distance(self: Any, start: int, goal: int) -> int:
        """The fewest steps between two places, or 32,767 if no path joins them.

        Args:
            start: Where the steps start.
            goal: Where they end.
        """
        return int(self[start]._distances[goal])

    @inlined
    def link(self: Any, start: int, goal: int) -> Any:
        """The row of the sheet of links that joins two places, or NONE. Of several, it gives the first.

        Args:
            start: One place.
            goal: The other.
        """
        for number, neighbour in enumerate(self[start]._neighbours):
            if neighbour == goal:
                return self[start]._links[number]
        return NONE

    @inlined
    def within(
        self: Any, start: int, budget: Any, cost: Cost = None, through: Test | None = None
    ) -> list[int]:
        """The other places that a piece can reach. It stops once its budget is used up.

        Args:
            start: Where the piece is.
            budget: Its movement points.
            cost: A function of two neighbours that gives the cost of the step from the first to the second,
                or None if that is forbidden. Default: 1.
            through: A function of a place, which says whether a piece that enters it may go on.
        """
        spent = [budget + 1] * len(self)
        spent[start] = 0
        reached, frontier = [], [start]
        for here in frontier:
            so_far = spent[here]
            if so_far >= budget or (here != start and through is not None and not through(here)):
                continue
            for there in self[here]._neighbours:
                step, best = _cost_of(cost, here, there), spent[there]
                if step is not None and so_far + step <= budget and so_far + step < best:
                    spent[there] = so_far + step
                    frontier.append(there)
                    if best > budget:
                        reached.append(there)
        return reached

    @inlined
    def path(
        self: Any, start: int, goal: int, cost: Cost = None, through: Test | None = None
    ) -> list[int] | None:
        """The places that a cheapest way enters, in order, up to the goal. It is None if there is no way.

        Args:
            start: Where the way starts.
            goal: Where it ends.
            cost: As for `within`.
            through: As for `within`.
        """
        spent, before = [0] * len(self), [NONE] * len(self)
        before[start] = start
        frontier = [start]
        for here in frontier:
            for there in self[here]._neighbours:
                step = _cost_of(cost, here, there)
                if step is not None and (before[there] == NONE or spent[here] + step < spent[there]):
                    spent[there], before[there] = spent[here] + step, here
                    if there != goal and (through is None or through(there)):
                        frontier.append(there)
        if before[goal] == NONE:
            return None
        way = []
        while goal != start:
            way.append(goal)
            goal = before[goal]
        way.reverse()
        return way

    @inlined
    def groups(self: Any, places: Iterable[int]) -> list[list[int]]:
        """Some places, sorted into the groups that touch. A one-way link joins its ends too.

        Args:
            places: Such as those that one seat holds.
        """
        is_left = [False] * len(self)
        for place in places:
            is_left[place] = True
        found = []
        for first in range(len(self)):
            if is_left[first]:
                is_left[first] = False
                group = [first]
                for here in group:
                    for there in self[here]._touching:
                        if is_left[there]:
                            is_left[there] = False
                            group.append(there)
                found.append(group)
        return found

    @inlined
    def at(self: Any, x: int, y: int = 0) -> int:
        """On a grid or a track, the place with these coordinates, or NONE.

        Args:
            x: Its `q`, `x` or `number`.
            y: Its `r` or `y`.
        """
        _needs_a_grid(self)
        low, high = 0, len(self)  # the rows are in the order of their coordinates
        while low < high:
            middle = (low + high) // 2
            if (self[middle]._y, self[middle]._x) < (y, x):
                low = middle + 1
            else:
                high = middle
        return low if low < len(self) and (self[low]._y, self[low]._x) == (y, x) else NONE

    @inlined
    def lines(self: Any, place: int) -> list[list[int]]:
        """On a grid or a track, the places that lie straight on in each direction, the nearest first.

        Args:
            place: Where the lines start. They leave it out, and end at an edge or a gap.
        """
        _needs_a_grid(self)
        found = []
        for direction in range(MOST_DIRECTIONS):
            line, there = [], self[place]._onward[direction]
            while there not in (NONE, place):
                line.append(there)
                there = self[there]._onward[direction]
            if line:
                found.append(line)
        return found

    @inlined
    def in_a_row(self: Any, place: int, test: Test) -> int:
        """On a grid or a track, the length of the longest straight run through a place, which counts itself.

        Args:
            place: Such as the one that was just taken.
            test: A function of a place, which says whether it belongs to the run.
        """
        _needs_a_grid(self)
        longest = 1
        for forwards in range(0, MOST_DIRECTIONS, 2):
            length = 1
            for direction in range(forwards, forwards + 2):
                there = self[place]._onward[direction]
                while there not in (NONE, place) and test(there):
                    length += 1
                    there = self[there]._onward[direction]
            longest = max(longest, length)
        return min(longest, len(self))  # a loop is gone round both ways

    @inlined
    def ahead(self: Any, place: int, steps: int) -> int:
        """On a track, the place so many steps on. It goes round a loop, and otherwise stops at the end.

        Args:
            place: Where the steps start.
            steps: Below 0, they go back.
        """
        if not self[place]._is_a_space:
            raise TypeError("ahead() is for a track, whose rows are a kit.Space")
        if self[len(self) - 1]._onward[0] != NONE:
            return (place + steps) % len(self)
        return max(0, min(place + steps, len(self) - 1))


@inlined
def _cost_of(cost: Cost, here: int, there: int) -> Any:
    step = 1 if cost is None else cost(here, there)
    if step is not None and step < 0:
        raise ValueError("a step cannot cost less than 0")
    return step


@inlined
def _needs_a_grid(board: Any) -> None:
    if not board[0]._has_coordinates:
        raise TypeError("only a board of kit.Hex, kit.Square or kit.Space has coordinates and lines")
