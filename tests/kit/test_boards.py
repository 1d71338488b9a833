import random
from itertools import pairwise, product
from math import comb

import networkx as nx
import pytest

import simkit
from simkit import kit
from simkit.engine.build import Mode
from simkit.inputs.matches import read_match
from tests.atlas import ATLAS, END, Event, survey
from tests.helpers import near_rate, simulator

HEX = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
ROOK = [(1, 0), (0, 1), (-1, 0), (0, -1)]
QUEEN = [each for each in product((-1, 0, 1), repeat=2) if any(each)]


def write(folder, name, header, rows, chooser):
    lines = [",".join(map(str, row)) for row in rows]
    chooser.shuffle(lines)
    (folder / f"{name}.csv").write_text("\n".join([header, *lines]))


def random_towns(folder, seed, count):
    """Half of the roads are in the column of neighbours, and half in the sheet of links."""
    chooser, graph = random.Random(seed), nx.gnm_random_graph(count, 5 * count // 2, seed, directed=True)
    for town in graph:
        graph.nodes[town].update(toll=chooser.choice([1, 1, 2, 3, 9]), stops=chooser.random() < 0.15)
    roads = [edge for edge in graph.edges if sum(edge) % 2]
    rows = [
        (
            f"T{town}",
            ";".join(f"T{to}" for to in graph[town] if (town, to) not in roads),
            about["toll"],
            about["stops"],
        )
        for town, about in graph.nodes.items()
    ]
    write(folder, "towns", "name,neighbours,toll,stops", rows, chooser)
    write(folder, "roads", "name,start,end", [(f"R{a}-{b}", f"T{a}", f"T{b}") for a, b in roads], chooser)
    return graph


def random_grid(folder, seed, name, header):
    chooser = random.Random(seed)
    cells = chooser.sample(list(product(range(-4, 5), repeat=2)), 60)
    write(folder, name, header, [(f"P{number}", *cell) for number, cell in enumerate(cells)], chooser)
    return sorted(cells, key=lambda cell: cell[::-1])


def rules_from(folder):
    return read_match(ATLAS, policy="random", rules=folder).ruleset.record()


@pytest.mark.parametrize(("seed", "count"), [*((seed, 25) for seed in range(12)), (12, 400)])
def test_a_graph_agrees_with_networkx(tmp_path, seed, count):
    graph, rules = random_towns(tmp_path, seed, count), rules_from(tmp_path)
    towns = rules.towns
    assert [town.name for town in towns] == [f"T{town}" for town in range(count)]

    def cost(here, there):
        return None if graph.nodes[there]["toll"] == 9 else graph.nodes[there]["toll"] + here % 2

    def through(place):
        return not graph.nodes[place]["stops"]

    for start in range(12):
        assert list(towns.neighbours(start)) == sorted(graph[start])
        steps = nx.single_source_shortest_path_length(graph, start)
        assert [towns.distance(start, goal) for goal in graph] == [steps.get(goal, 32767) for goal in graph]
        assert sorted(towns.within(start, 2)) == sorted(goal for goal in steps if 0 < steps[goal] <= 2)

        def weight(here, there, _, start=start):
            return cost(here, there) if here == start or through(here) else None

        costs = nx.single_source_dijkstra_path_length(graph, start, weight=weight)
        for budget in (0, 1, 5, 8):
            reached = towns.within(start, budget, cost, through)
            assert sorted(reached) == sorted(goal for goal in costs if 0 < costs[goal] <= budget)
        for goal in range(0, count, count // 25):
            way = towns.path(start, goal, cost, through)
            if goal not in costs:
                assert way is None
            else:
                whole = [start, *way]
                assert nx.is_path(graph, whole) and whole[-1] == goal
                assert sum(weight(*step, None) for step in pairwise(whole)) == costs[goal]
        for goal in graph[start]:
            row = towns.link(start, goal)
            assert rules.roads[row].name == f"R{start}-{goal}" if (start + goal) % 2 else row == kit.NONE
    cheap = [town for town in graph if graph.nodes[town]["toll"] < 3]
    expected = nx.weakly_connected_components(graph.subgraph(cheap))
    assert sorted(map(sorted, towns.groups(cheap))) == sorted(map(sorted, expected))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "header", "steps"),
    [("hexes", "name,q,r", HEX), ("rooks", "name,x,y", ROOK), ("queens", "name,x,y", QUEEN)],
)
def test_a_grid_with_holes_agrees_with_networkx(tmp_path, seed, name, header, steps):
    cells = random_grid(tmp_path, seed, name, header)
    grid, graph = getattr(rules_from(tmp_path), name), nx.empty_graph(len(cells))

    def ray(place, step):
        cell = (cells[place][0] + step[0], cells[place][1] + step[1])
        return [cells.index(cell), *ray(cells.index(cell), step)] if cell in cells else []

    graph.add_edges_from(
        (place, there) for place in range(len(cells)) for step in steps for there in ray(place, step)[:1]
    )
    for place, distances in nx.all_pairs_shortest_path_length(graph):
        assert [grid.distance(place, goal) for goal in graph] == [
            distances.get(goal, 32767) for goal in graph
        ]
        assert sorted(grid.lines(place)) == sorted(filter(None, (ray(place, step) for step in steps)))
        runs = {step: [*(there % 3 > 0 for there in ray(place, step)), False].index(False) for step in steps}
        longest = max(1 + runs[x, y] + runs[-x, -y] for x, y in steps)
        assert grid.in_a_row(place, lambda there: there % 3 > 0) == longest
    for cell in product(range(-5, 6), repeat=2):
        assert grid.at(*cell) == (cells.index(cell) if cell in cells else kit.NONE)


def test_a_track_runs_in_the_order_of_its_numbers():
    rules = rules_from(None)
    assert [space.name for space in rules.track] == ["Go", "Bank", "Gaol", "Park"]
    assert [rules.track.ahead(1, steps) for steps in (-3, 1, 9)] == [0, 2, 3]
    assert [rules.ring.ahead(1, steps) for steps in (-3, 1, 9)] == [2, 2, 2]
    assert (rules.track.distance(0, 3), rules.ring.distance(0, 3), rules.track.at(10)) == (3, 1, 2)
    assert rules.ring.lines(0) == [[1, 2, 3], [3, 2, 1]]
    assert rules.ring.in_a_row(0, lambda place: True) == 4
    with pytest.raises(TypeError, match="is for a track"):
        rules.hexes.ahead(0, 1)
    with pytest.raises(TypeError, match="has coordinates and lines"):
        rules.towns.lines(0)


@pytest.mark.parametrize("seed", range(4))
def test_compiled_rules_get_the_same_answers(tmp_path, seed):
    random_towns(tmp_path, seed, 40)
    random_grid(tmp_path, seed, "hexes", "name,q,r")
    playing = simulator(ATLAS, Mode.GUARDED, policy="random:never=roll", rules=tmp_path)
    noted = [entry.amount for entry in playing.trace(0)[0] if entry.event == Event.ANSWER]
    assert noted.count(END) > 1000
    assert noted == list(survey(rules_from(tmp_path)))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("isles", "name,neighbours\nNorth,Suoth\nSouth,North", r"isles.csv, cell B2: .*'Suoth'.*'South'"),
        (
            "isles",
            "name,neighbors\nNorth,\nSouth,North",
            "cell B3: South lists North, but North does not list South",
        ),
        ("isles", "name,neighbours\nNorth,North", "cell B2: North is listed as its own neighbour"),
        ("hexes", "name,q,r\nA,0,0\nD,0,0", "cell B3: A has the same q and r"),
        ("track", "name,number\nGo,1\nStop,1", "cell B3: Go has the same number"),
        ("roads", "name,start,end\nLane,Ash,", "cell C2: a link joins two places"),
        ("die", "name,copies\nSword,0", "the die die has no sides"),
    ],
)
def test_a_faulty_sheet_is_told_by_its_cell(tmp_path, name, text, message):
    (tmp_path / f"{name}.csv").write_text(text)
    with pytest.raises(simkit.InputError, match=message):
        rules_from(tmp_path)


@pytest.mark.parametrize("lines", ["Long,A,B,6\nShort,A,B,1", "Short,A,B,1\nLong,A,B,6"])
def test_of_two_links_between_the_same_places_the_order_of_the_sheet_picks_neither(tmp_path, lines):
    (tmp_path / "towns.csv").write_text("name,neighbours\nA,B\nB,A")
    (tmp_path / "roads.csv").write_text(f"name,start,end,miles\n{lines}")
    rules = rules_from(tmp_path)
    assert rules.roads[rules.towns.link(0, 1)].name == "Short"


def test_dice_fall_with_their_exact_chances():
    games = 200_000
    result = simkit.run(ATLAS, policy="random:never=survey", games=games)
    rates = result.metrics.set_index("metric")["value"]
    assert rates["face.Lost"] == 0
    for face, copies in (("Sword", 2), ("Blank", 4), ("Shield", 1)):
        assert near_rate(rates[f"face.{face}"], copies / 7, games)
    ever = 1 - (5 / 7) ** 2
    for swords in range(4):
        assert near_rate(
            rates[f"swords.{swords}"], comb(3, swords) * ever**swords * (1 - ever) ** (3 - swords), games
        )


def test_a_worked_example_names_the_faces_that_fall():
    example = simkit.example(ATLAS)
    example.next_rolls("shield", "Sword", "Blank", "Shield", "Sword", "Blank")
    example.play("rolls")
    assert example.log() == ["Rolls.", "Rolls Shield.", "Ends with 2 swords."]
    with pytest.raises(simkit.InputError, match="'Lost'"):
        example.next_rolls("Lost")


def test_leaders_are_those_with_the_most_of_something():
    assert [kit.leaders(counts) for counts in ([1, 3, 2], [2, 0, 2], [0, 0])] == [[1], [0, 2], []]
