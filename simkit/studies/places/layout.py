"""Where the places of a board are drawn."""

from collections.abc import Sequence
from math import ceil, cos, dist, pi, sin, sqrt
from statistics import median
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.kit import NONE, Hex, Space, Square
from simkit.studies.places.summary import Map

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
    points = _points(places, sorted(links))
    return {
        "board": board,
        "shape": "hex" if isinstance(places[0], Hex) else "square" if is_a_grid else "circle",
        "places": [
            {"place": name, "x": round(x, 3), "y": round(y, 3)}
            for name, (x, y) in zip(ruleset.names(board), points, strict=True)
        ],
        "links": [list(link) for link in sorted(links)],
    }


def _points(places: Sequence[Any], links: Sequence[tuple[int, int]]) -> list[Point]:
    """`y` runs down the page."""
    if isinstance(places[0], Hex):
        return [(place.q + place.r / 2, place.r * sqrt(3) / 2) for place in places]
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
