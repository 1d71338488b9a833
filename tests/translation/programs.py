"""Writes random rules in ordinary Python, for the records of oracle.py.

A variable's first letter tells what it holds.
"""

import random
import re
from textwrap import indent

# A capital in braces stands for an expression of that sort, and a small letter for a variable of it.
EXPRESSIONS = {
    "N": (  # a whole number
        *("({N} + {N})", "({N} - {N})", "({N} * {N} % 101)", "({N} // 3)", "({N} % 5)", "(-{N})", "abs({N})"),
        *(
            "({N} & {N})",
            "({N} | {N})",
            "({N} ^ {N})",
            "({N} >> {N} % 70)",
            "((1 << {N} % 70) & 13)",
            "(({N} % 4) ** ({N} % 5))",
        ),
        *(
            "int(8 * 2 ** -({N} % 4))",
            "round({F})",
            "int({F})",
            "math.floor({F})",
            "divmod({N}, 4)[1]",
            "({B} + {B})",
        ),
        *(
            "min({N}, {N})",
            "max({N}, {N}, {N})",
            "({N} if {B} else {N})",
            "({N} or {N})",
            "({N} and {N})",
            "({n} := {N} % 50)",
        ),
        *(
            "len({L})",
            "sum({L})",
            "max({L}, default={N})",
            "min({L} + [{N}])",
            "{L}.count({N})",
            "({L} + [7])[-1]",
        ),
        *(
            "({L} + [1, 2, 3])[{N} % 6 - 3]",
            "sum({X} for x in {L} if {T})",
            "max({L} + [0], key=lambda x: {Y})",
        ),
        *(
            "next((x for x in {L} if {T}), {N})",
            "({l}.pop() if {l} else 0)",
            "({l}.pop(0) if {l} else 0)",
            "len({S})",
            "sum({S})",
        ),
        *(
            "{d}.get({N}, {N})",
            "len({D})",
            "sum({D}.values())",
            "{d}.pop({N}, 4)",
            "{d}.setdefault({N} % 9, {N})",
        ),
        *(
            "Counter({L})[{N}]",
            "{P}[0]",
            "{P}[-1]",
            "{P}[{N} % 2]",
            "Point({N}, y={N}).y",
            "({O} or 0)",
            "Suit({N} % 3)",
        ),
        *(
            "{U}.attack",
            "{U}.power",
            "state.count",
            "state.points[{I}]",
            "min(state.points)",
            "len(state.points)",
        ),
        *(
            "state.points[{I} - 1]",
            "state.grid[{N} % 8 - 4]",
            "COSTS[{N} % 4]",
            "BONUS.get({N}, 0)",
            "len(ROADS[{N} % 3])",
        ),
        *("PRICES[{W}]", "len({W})", "sum(u.health for u in {A})", "{CALL}", "{CALL}", "{ASK}"),
    ),
    "X": ("x", "x * 2", "x + {n}", "-x", "x % 3"),
    "Y": ("x % 3", "-x", "(x % 2, -x)", "abs(x - 4) / 2"),
    "T": ("x > 2", "x % 2", "x != {n}", "x in {s}", "x not in (1, 3)", "0 < x <= 5"),
    "I": ("0", "1", "2", "{N} % 3"),
    "F": ("({N} / 4)", "({F} * 0.5 + {N})", "max({N}, 2.5)", "({N} if {B} else 1.5)", "({F} // 1)"),
    "B": (
        *(
            "({N} < {N})",
            "({N} == {N})",
            "({N} <= {N} < {N})",
            "(not {B})",
            "({B} and {B})",
            "({B} or {B})",
            "({N} in {L})",
        ),
        *(
            "bool({L})",
            "({L} == {L})",
            "({L} < {L})",
            "({l} is {l})",
            "any({T} for x in {L})",
            "all({L})",
            "({N} in {S})",
        ),
        *(
            "({S} <= {S})",
            "({S} == {S})",
            "({N} in {D})",
            "({D} == {D})",
            "({P} < {P})",
            "({P} == {P})",
            "({O} is None)",
        ),
        *(
            "({O} == {N})",
            "({U} is {U})",
            "({U} != {U})",
            "({U} in {A})",
            "({W} == {W})",
            "('a' in {W})",
            "({B} is True)",
        ),
    ),
    "L": (
        *(
            "[]",
            "[{N}]",
            "[{N}, {N}, {N}]",
            "[{X} for x in {L}]",
            "[x for x in {L} if {T}]",
            "({L} + {L})[:12]",
            "{L}[1:]",
        ),
        *(
            "{L}[::-1]",
            "{L}[{N} % 5 - 2 : {N} % 7]",
            "{L}[-2::2]",
            "sorted({L})",
            "sorted({L}, key=lambda x: {Y}, reverse={B})",
        ),
        *(
            "sorted({S})",
            "list({D})",
            "list(range({N} % 6))",
            "list(reversed({L}))",
            "[*{L}, {N}][:12]",
            "([{N}] * 2)",
            "list({P})",
        ),
        *(
            "[x * y for x, y in zip({L}, {L})]",
            "[x + y for x, y in enumerate({L}, 1)]",
            "[x - y for x, y in {D}.items()]",
        ),
        *(
            "list(state.queue)",
            "state.points[1:]",
            "list(state.grid)",
            "[u.attack for u in {A}]",
            "list(ROADS[{N} % 3])",
        ),
        *(
            "[x for row in ({L}, {L}) for x in row][:12]",
            "list(evens({L}))",
            "list(map(abs, {L}))",
            "({L} or [{N}])",
        ),
    ),
    "S": (
        "set()",
        "{{N}, {N}}",
        "set({L})",
        "{{X} for x in {L}}",
        "({S} | {S})",
        "({S} & {S})",
        "({S} - {S})",
        "set(range({N} % 40))",
    ),
    "D": (
        "{}",
        "{{N}: {N}, {N}: {N}}",
        "{x: {X} for x in {L}}",
        "dict({D})",
        "dict(zip({L}, {L}))",
        "{x: x % 7 for x in range({N} % 40)}",
    ),
    "P": ("({N}, {N})", "({P} if {B} else {P})", "max({P}, {P})", "divmod({N}, 3)"),
    "O": ("None", "({N} if {B} else None)", "{d}.get({N})", "state.leader", "first_over({L}, {N})"),
    "W": ("'ale'", "'mead'", "('ale' if {B} else 'mead')", "('ale', 'mead')[{N} % 2]"),
    "U": (
        "Unit({N} % 50, health={N} % 9)",
        "state.champion",
        "({A}[0] if len({a}) < 0 else {u})",
        "max([{U}, *{A}], key=lambda u: u.power)",
    ),
    "A": ("state.seats[0].army", "state.seats[1].army"),
    "ASK": (
        *(
            "kit.ask({I}, Action.PICK, range(3))",
            "kit.ask({I}, Action.PICK, (-1, 0, 5))",
            "kit.ask(0, Action.PICK, [x % 99 for x in {l}])",
        ),
        *(
            "kit.ask(1, Action.PICK, [x % 99 for x in {L}], or_else=Action.PASS)",
            "kit.ask(2, Action.PICK, [(1, 2), (3, -4), (1, 2)])[1]",
        ),
        *(
            "kit.item_of(kit.ask_move(0, Action.PASS, [kit.move_of(Action.PICK, x % 9) for x in {L}]))",
            "len(kit.ask(0, Action.PICK, ({l}, [9, 9])))",
        ),
    ),
}
VARIABLES = {
    "N": "n",
    "F": "f",
    "B": "b",
    "L": "l",
    "S": "s",
    "D": "d",
    "P": "p",
    "O": "o",
    "W": "w",
    "U": "u",
}
FIRST_VALUES = {
    **{"n": "3", "f": "0.5", "b": "False", "l": "[4, 1, 6]", "s": "{2, 5}", "d": "{1: 8}", "p": "(2, 1)"},
    **{"o": "None", "w": "'ale'", "u": "Unit(1)"},
}
STATEMENTS = (
    *(
        "log(state, {N})",
        "log(state, {N})",
        "log(state, {ASK})",
        "{n} = {N} % 100",
        "{n} += {N} % 9",
        "{f} = {F} % 64",
        "{b} = {B}",
    ),
    *(
        "{l} = {L}",
        "{l} = {l}",
        "{s} = {S}",
        "{d} = {D}",
        "{p} = {P}",
        "{o} = {O}",
        "{w} = {W}",
        "{u} = {U}",
        "{n}, {n} = {P}",
    ),
    *(
        "{l}, {l} = {l}, {l}",
        "{l}.append({N} % 99)",
        "{l}.insert({N} % 7 - 3, {N} % 99)",
        "{l} += {L}[:2]",
        "{l}.sort()",
        "{l}.reverse()",
    ),
    *(
        "del {l}[6:]",
        "{l}[1:2] = {L}[:3]",
        "if {l}: {l}[-1] = {N} % 99",
        "if 4 in {l}: {l}.remove(4)",
        "{n}, *{l} = [{N} % 99, *{L}]",
    ),
    *(
        "{s}.add({N} % 99)",
        "{s}.discard({N})",
        "{s} |= {S}",
        "{s} -= {S}",
        "{d}[{N} % 20] = {N} % 99",
        "{d}.update({D})",
    ),
    *(
        "state.count = {N} % 999",
        "state.count += {N} % 9",
        "state.points[{I}] += {N} % 9",
        "state.grid[{N} % 4] = {N} % 99",
    ),
    *(
        "state.leader = {N} % 3 if {B} else None",
        "state.phase = {W}",
        "log(state, state.phase == {W})",
        "state.queue.append({N} % 99)",
    ),
    *(
        "state.queue = [x % 99 for x in {L}]",
        "state.queue.sort()",
        "if state.queue: log(state, state.queue.pop(0))",
    ),
    *(
        "state.grid[0], state.grid[3] = state.grid[3], state.grid[0]",
        "{U}.attack = {N} % 99",
        "{u}.wound()",
        "{u}.attack += 1",
    ),
    *(
        "state.seats[{I}].army.append(Unit({N} % 99))",
        "{u} = Unit({N} % 99); {A}.insert(0, {u})",
        "if {a}: {u} = {a}[{N} % 1 - 1]",
    ),
    *(
        "if {a}: {u} = {a}.pop(0)",
        "if {u} in {a}: {a}.remove({u})",
        "{A}.sort(key=lambda u: -u.attack)",
        "{A}.reverse()",
    ),
    *(
        "if {a}: {a}[0], {a}[-1] = {a}[-1], {a}[0]",
        "if {a}: state.champion = {a}.pop()",
        "state.champion = Unit({N} % 99)",
    ),
    *(
        "{a} = [u for u in {a} if u.health > 0]",
        "state.seats[0], state.seats[1] = state.seats[1], state.seats[0]",
    ),
    *("if {a}: {A}.append({a}.pop(0))", "if state.count == 13: kit.end_game()"),
)
BLOCKS = (
    "if {B}:\nBODY",
    "if {B}:\nBODY\nelif {B}:\nBODY\nelse:\nBODY",
    "if {o} is not None:\n    log(state, {o} + 1)\nBODY",
    "for {n} in range({N} % 4):\nLAP",
    "for {n} in {L}[:3]:\nLAP\nelse:\nBODY",
    "for {n}, {n} in list({d}.items())[:3]:\nLAP",
    "for {n} in (x + 1 for x in [1, 2] for _ in (0, 1) if x != {n}):\nLAP",
    "for {n} in kit.rivals_of(state, {I}):\nLAP",
    "for {u} in {A}[:3]:\nLAP",
    "while (fuel := fuel - 1) > 0 and {B}:\nLAP",
    "match {N} % 5:\n    case 0 | 1:\n        log(state, 70)\n    case Suit.STAVES if {B}:\n       "
    " log(state, 71)\n    case {n}:\n        pass",
    "match {L}:\n    case []:\n        log(state, 72)\n    case [{n}]:\n        pass\n    case [_,"
    " *{l}]:\n        pass",
)
PRELUDE = """
COSTS = [3, 1, 4, 1]
BONUS = {0: 5, 2: 7, 9: -1}
ROADS = ((1, 2), (0,), ())
PRICES = {"ale": 2, "mead": 5}

def log(state, number):
    state.log.append(number % 10007)

def evens(numbers):
    for number in numbers:
        if number % 2 == 0:
            yield number

def first_over(numbers, least):
    for number in numbers:
        if number > least:
            return number

def show(state, numbers, members, table, unit):
    for number in [*numbers, *sorted(members), *table, *table.values(), unit.attack, unit.health]:
        log(state, number)
"""
ENDING = """show(state, l0 + l1, s0 | s1, d0, u0)
show(state, [n0, n1, int(f0 * 4), b0, *p0, o0 or 0, len(w0), *state.queue, *state.points], set(), d1, u1)
show(state, [u.power for seat in state.seats for u in seat.army], set(), {}, state.champion)"""
_SLOT = re.compile(r"\{([A-Z]+|[a-z])\}")


class Writer:
    def __init__(self, seed):
        self.random, self.helpers, self.in_a_comprehension = random.Random(seed), 0, False

    def filled(self, template, depth):
        """A small letter is the same variable throughout a test of it and its use."""
        chosen = {}

        def fill(found):
            sort = found[1]
            if sort.isupper():
                return self.expression(sort, depth - 1)
            fresh = (
                f"state.seats[{self.random.randrange(2)}].army"
                if sort == "a"
                else f"{sort}{self.random.randrange(2)}"
            )
            return chosen.setdefault(sort, fresh) if "if " in template or "; " in template else fresh

        outer = self.in_a_comprehension
        self.in_a_comprehension |= " for " in template
        text = _SLOT.sub(fill, template)
        self.in_a_comprehension = outer
        return text

    def expression(self, sort, depth):
        if sort == "CALL" and self.helpers:
            return self.filled(
                f"helper{self.random.randrange(self.helpers)}(state, {{l}}, {{u}}, n0={{N}} % 99)", depth
            )
        if sort == "CALL" or (sort == "N" and depth <= 0 and self.random.random() < 0.5):
            return str(self.random.randrange(8))
        if sort in VARIABLES and (depth <= 0 or self.random.random() < 0.25):
            return f"{VARIABLES[sort]}{self.random.randrange(2)}"
        # Python itself allows no `:=` in what a comprehension goes over.
        allowed = [each for each in EXPRESSIONS[sort] if not (self.in_a_comprehension and ":=" in each)]
        return self.filled(self.random.choice(allowed), depth)

    def statements(self, count, depth, in_a_loop=False):
        lines = [self.statement(depth, in_a_loop) for _ in range(count)]
        if in_a_loop and self.random.random() < 0.4:
            lines.insert(
                self.random.randrange(count),
                self.filled(f"if {{B}}: {self.random.choice(('break', 'continue'))}", 2),
            )
        return "\n".join(lines)

    def statement(self, depth, in_a_loop):
        if self.random.random() < 0.2:  # so that much is kept over a question
            return self.filled("log(state, {ASK})", 3)
        if depth == 0 or self.random.random() < 0.75:
            return self.filled(self.random.choice(STATEMENTS), 3)

        def body(found):
            return indent(
                self.statements(self.random.randint(1, 3), depth - 1, in_a_loop or found[0] == "LAP"), "    "
            )

        return re.sub("BODY|LAP", body, self.filled(self.random.choice(BLOCKS), 2))

    def function(self, head, given, count, ending):
        names = {f"{sort}{number}": value for sort, value in FIRST_VALUES.items() for number in (0, 1)}
        opening = "\n".join(
            f"{name} = {value}" for name, value in (names | {"fuel": "5"}).items() if name not in given
        )
        return f"\ndef {head}:\n" + indent(f"{opening}\n{self.statements(count, 2)}\n{ending}", "    ") + "\n"


def program(seed, size=14):
    writer, text = Writer(seed), PRELUDE
    for number in range(2):
        ending = writer.filled("return {N} % 99", 2)
        text += writer.function(f"helper{number}(state, l0, u0, n0=1)", ("l0", "u0", "n0"), size // 4, ending)
        writer.helpers += 1
    return text + writer.function("play(state, rules, ctx)", (), size, ENDING)
