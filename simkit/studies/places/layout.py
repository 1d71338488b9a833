"""Where the places of a board are drawn."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, cos, dist, pi, sin, sqrt
from statistics import median
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.kit import NONE, Hex, Space, Square
from simkit.studies.places.summary import Map, PlaceRow

Point = tuple[float, float]


def map_of(ruleset: Ruleset, board: str) -> Map:
    places = list(getattr(ruleset.record(), board))
    is_a_grid = isinstance(places[0], Hex | Square)
    links = {
        (min(start, end), max(start, end))
        for start, place in enumerate(places)
        for end, row in zip(place._neighbours, place._links, strict=True)
        if row != NONE or not is_a_grid  # a grid shows its own by touching
    }
    shape = "hex" if isinstance(places[0], Hex) else "square" if is_a_grid else "circle"
    return _drawn(ruleset, board, shape, _points(places, sorted(links)), sorted(links))


def map_by_its_steps(ruleset: Ruleset, table: str, steps: Any) -> Map:
    """For a map that a game has made from a plain table. `steps` has those between each two places."""
    rows = ruleset.rows(table)
    links = [(start, end) for start, end in combinations(range(len(rows)), 2) if steps[start][end] == 1]
    columns: Any = rows
    if {"q", "r"} <= rows[0].keys():
        shape, points, links = "hex", [_on_a_hex_grid(row["q"], row["r"]) for row in columns], []
    else:
        given = [(row.get("x"), row.get("y")) for row in columns]
        is_given = len(set(given)) == len(given) and all(isinstance(each, int | float) for each in given[0])
        shape, points = "circle", _spaced(given if is_given else _laid_out(len(rows), links))
    return _drawn(ruleset, table, shape, points, links)


def _drawn(
    ruleset: Ruleset, board: str, shape: str, points: Sequence[Point], links: Sequence[tuple[int, int]]
) -> Map:
    places: list[PlaceRow] = [
        {"place": name, "x": round(x, 3), "y": round(y, 3)}
        for name, (x, y) in zip(ruleset.names(board), points, strict=True)
    ]
    return {"board": board, "shape": shape, "places": places, "links": [list(link) for link in links]}


def _on_a_hex_grid(q: float, r: float) -> Point:
    return q + r / 2, r * sqrt(3) / 2


def _points(places: Sequence[Any], links: Sequence[tuple[int, int]]) -> list[Point]:
    """`y` runs down the page."""
    if isinstance(places[0], Hex):
        return [_on_a_hex_grid(place.q, place.r) for place in places]
    if isinstance(places[0], Square):
        return [(place.x, place.y) for place in places]
    if isinstance(places[0], Space):
        return _along_a_track(len(places), is_a_loop=places[-1]._onward[0] != NONE)
    given = [(place.x, place.y) for place in places]
    return _spaced(given if len(set(given)) == len(given) else _laid_out(len(places), links))


def _along_a_track(count: int, is_a_loop: bool) -> list[Point]:
    if is_a_loop:
        radius, step = max(1, count / (2 * pi)), 2 * pi / count
        return [(radius * sin(step * place), -radius * cos(step * place)) for place in range(count)]
    width = ceil(sqrt(2 * count))
    rows = [divmod(place, width) for place in range(count)]
    return [(width - 1 - column if row % 2 else column, row) for row, column in rows]


def _laid_out(count: int, links: Sequence[tuple[int, int]]) -> list[Point]:
    """For a sheet that does not give every place a point of its own."""
    import networkx as nx

    graph: Any = nx.empty_graph(count)
    graph.add_edges_from(links)
    islands = [min(each) for each in nx.connected_components(graph)]
    nx.add_path(graph, islands, weight=2)  # or they would drift far apart
    found = nx.kamada_kawai_layout(graph)
    return [(float(found[place][0]), float(found[place][1])) for place in range(count)]


def _spaced(points: Sequence[Point]) -> list[Point]:
    """Scaled so that a typical place is 1 from the nearest other."""
    if len(points) < 2:
        return list(points)
    gap = median(min(dist(one, other) for other in points if other is not one) for one in points) or 1
    return [(x / gap, y / gap) for x, y in points]
