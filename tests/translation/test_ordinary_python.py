"""Each program must ask and log what it does when Python runs it untouched."""

import pytest

from tests.translation import oracle

SEEDS = range(3)

NUMBERS = {
    "powers_and_shifts": """
        n = state.count + 3
        log([2 ** n, int(8 * 2 ** -n), 1 << 40 + n, (1 << 70 + n) & 255, -9 >> 70 + n, -7 // 2, -7 % n])
    """,
    "whole_then_fraction": """
        share = 1
        pick([0, 1])
        share = share / 4 if state.count == 0 else share
        log([int(share * 100)])
    """,
    "none_as_nothing": """
        def found(wanted):
            for number in (0, 1):
                if number == wanted:
                    return number
        state.leader = found(pick([0, 2]))
        log([found(0) is None, found(5) is None, state.leader is None, state.leader in {0: 1}])
    """,
    "minus_one_is_an_option": "log([pick([-1, 0, 1]), pick([-1])])",
    "order_of_evaluation": """
        n = 1
        log([n + (n := 5) + n, n + pick([n := 2, 3]) * n])
    """,
    "many_options": "log([pick(range(3000))])",
}
CONTAINERS = {
    "kept_over_a_question": """
        bag, seen, counts = [3, 1], {4}, {"wood": 1}
        same = bag
        for _ in range(3):
            bag.append(pick(sorted(seen | {0, 9})))
            seen.add(bag[-1])
            counts["clay"] = counts.get("clay", 0) + len(same)
        log([*bag[::-1], *sorted(seen), *counts.values()])
    """,
    "tuples_as_answers": """
        origin, target = pick([(a, b) for a in range(3) for b in range(3) if a != b])
        place = pick([Point(1), Point(2, 3)])
        log([origin, target, place.y, len(pick([("go", 1, 2), ("stay", 0, 0)])[0])])
    """,
    "by_seat": """
        state.points = [4, 2, 3]
        log([min(state.points), len(state.points), state.points[-1], len(f"{state.points}")])
        state.grid[1:3] = [7, 8]
        log([*state.grid, state.points == [4, 2, 3]])
    """,
    "counters": """
        have, cost = Counter([1, 1, 2]), Counter({1: 2, 3: 0})
        log([have >= cost, cost >= have, *(have - cost).elements(), *(have + cost).values()])
        have.subtract([2])
        del have[7]
        goods = Counter(wood=1)
        goods.update(wood=2)
        log([have == cost, goods["wood"]])
    """,
    "default_dicts": """
        fives, tallies = defaultdict(lambda: 5), defaultdict(Counter)
        fives[1] += 1
        tallies[1][2] += 1
        log([fives[1], copy.deepcopy(fives)[9], len(fives), tallies[1][2], tallies[4][2]])
    """,
    "paths_that_grow": """
        def longest(left, path=()):
            return len(path) if left == 0 else longest(left - 1, path + (left,))
        paths = deque([(0,)])
        while len(paths[0]) < 3:
            paths.append(paths.popleft() + (pick([1, 2]),))
        log([longest(4), *paths[0]])
    """,
    "never_filled": """
        pending = []
        for origin, target in pending:
            log([origin])
        state.seats[0].army = []
        log([len(pending), len(Player(3, []).army)])
    """,
    "a_search_does_not_change_the_keys": """
        owners = {Point(0, 1): 2}
        log([owners.get((0, 1), 0), *[place.y for place in owners]])
    """,
    "stars": """
        name, *rest = ("go", 1, state.count)
        log([*rest, *[sum(column) for column in zip(*[[1, 2], [3, 4]])], len(set().union(*[{1}, {2}]))])
    """,
    "odds_and_ends": """
        order = deque([1, 2, 3])
        order.rotate(-1)
        log([*order, [1, 2, 1].index(1, -1), *itertools.accumulate([1, 2])])
        log([*sorted({1: 2, 3: 4}.keys() - {1})])
        log([*[b - a for a, b in itertools.pairwise([1, 2, 4])]])
        log([*[ch == "#" for row in ("#.", ".") for ch in row]])
    """,
    "tests_of_mixed_types": """
        is_ready = state.queue and state.queue[0] > 1
        log([1 if is_ready else 0, 1 if state.queue or state.count == 0 else 0])
    """,
    "a_key_runs_after_the_list_is_made": """
        def noted(number):
            log([number])
            return number
        max([noted(n) for n in (1, 2)], key=lambda n: noted(n + 10))
    """,
    "a_stored_generator_that_reads_no_field": """
        order = reversed(range(3))
        for seat in order:
            state.points[seat] += seat
        log([*state.points])
    """,
}
FUNCTIONS = {
    "a_named_lambda_sees_later_values": """
        coins = 5
        affords = lambda cost: cost <= coins
        while any(affords(cost) for cost in (2, 3)):
            coins -= pick([cost for cost in (2, 3) if affords(cost)])
        log([coins])
    """,
    "a_default_fixes_a_value": """
        bonuses = [lambda points, extra=extra: points + extra for extra in range(3)]
        log([bonuses[pick(range(3))](10), bonuses[0](10, 5)])
    """,
    "recursion_that_asks_nothing": """
        def depth(left):
            return 0 if left == 0 else 1 + depth(left - 1)
        log([depth(40)])
    """,
    "match": """
        match pick([Point(0, 0), Point(1, 2), Point(2, 2)]):
            case Point(0, 0):
                log([-5])
            case Point(x, y) if x < y:
                log([x])
            case _:
                log([Suit(2)])
    """,
}
ARMIES = """
        mine, theirs = state.seats[0].army, state.seats[1].army
        mine.extend([Unit(1), Unit(2), Unit(3)])
"""
RECORDS = {
    "swap": """
        first = mine[0]
        mine[0], mine[2] = mine[2], mine[0]
        first.wound()
        log([*[unit.power for unit in mine], first is mine[2], first is not mine[0]])
    """,
    "pop": """
        gone = mine.pop(pick(range(3)))
        mine.append(Unit(9))
        pick([0, 1])
        gone.wound()
        theirs.append(gone)
        log([*[unit.power for unit in mine + theirs], gone in theirs, gone in mine])
    """,
    "add_and_then_remove": """
        unit = pick(mine)
        theirs.append(unit)
        log([unit in theirs, theirs.count(unit)])
        mine.remove(theirs[-1])
        unit.wound()
        log([theirs[0].health, len(mine)])
    """,
    "move_all": """
        unit = mine[1]
        theirs.extend(mine)
        mine.clear()
        unit.wound()
        log([theirs[1].health, unit in theirs])
    """,
    "two_places_over_a_question": """
        state.champion = max(mine, key=lambda unit: unit.attack)
        pick([0, 1])
        log([*[unit.attack for unit in mine if unit is not state.champion]])
    """,
    "a_holder_that_is_gone_shares_nothing": """
        log([len(Player(1, mine).army)])
        pick([0, 1])
        mine[0].wound()
        log([mine[0].health])
    """,
    "copies": """
        other, spare = copy.deepcopy(state.seats[0]), copy.copy(mine[0])
        other.army[0].wound()
        spare.wound(2)
        log([mine[0].health, other.army[0].health, spare.health])
    """,
}
PROGRAMS = NUMBERS | CONTAINERS | FUNCTIONS | {name: ARMIES + lines for name, lines in RECORDS.items()}


def assert_alike(source, play_one, path):
    expected = oracle.by_python(source, SEEDS)
    assert all(not isinstance(outcome, Exception) and outcome[1] for outcome in expected)
    assert oracle.outcomes_of(play_one, oracle.game_of(source, path), SEEDS) == expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_does_what_python_does(name, tmp_path):
    assert_alike(oracle.playing(PROGRAMS[name]), oracle.uncompiled, tmp_path / f"{name}.py")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if name == "add_and_then_remove" else pytest.mark.release)
        for name in PROGRAMS
    ],
)
def test_it_does_so_when_compiled(name, tmp_path):
    assert_alike(oracle.playing(PROGRAMS[name]), oracle.compiled, tmp_path / f"{name}.py")


def test_a_named_tuple_may_define_arithmetic(tmp_path):
    above = """
class Hex(NamedTuple):
    q: int
    r: int

    def __add__(self, other):
        return Hex(self.q + other.q, self.r + other.r)

STEPS = [lambda n, by=by: n + by for by in range(3)]
"""
    source = above + oracle.playing("log([*(Hex(1, 2) + Hex(3, pick([0, 1]))), STEPS[pick(range(3))](4)])")
    assert_alike(source, oracle.uncompiled, tmp_path / "hexes.py")
