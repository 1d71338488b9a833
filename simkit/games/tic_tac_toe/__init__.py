"""Tic-tac-toe. Each seat's marks are nine bits, row by row from the top left."""

from simkit.kit import (
    Array,
    Context,
    Game,
    GameState,
    Kinds,
    Me,
    Moves,
    NoRules,
    Policy,
    best,
    consider,
    field,
    item_of,
    kind,
    move_of,
)

__all__ = ["GAME", "Action", "State"]

SQUARES = ("a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3")
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)


class State(GameState):
    marks: Array[int] = field(2, per="seat")


class Action(Kinds):
    MARK = kind("{seat} marks {item}", item=SQUARES)


def has_line(marks: int) -> bool:
    found = False
    for line in LINES:
        found |= marks & line == line
    return found


def setup(state: State, rules: NoRules, ctx: Context) -> None:
    state.turn = 1


def legal(state: State, rules: NoRules, moves: Moves) -> None:
    taken = state.marks[0] | state.marks[1]
    for square in range(9):
        if not taken >> square & 1:
            moves.append(move_of(Action.MARK, square))


def apply(state: State, rules: NoRules, move: int, ctx: Context) -> None:
    state.marks[state.actor] |= 1 << item_of(move)
    if has_line(state.marks[state.actor]) or state.turn == 9:
        state.over = True
    else:
        state.turn += 1
        state.actor = 1 - state.actor


def score(state: State, rules: NoRules, seat: int) -> int:
    return int(has_line(state.marks[seat]))


def invariants(state: State, rules: NoRules) -> None:
    assert state.marks[0] & state.marks[1] == 0, "a square is marked twice"


def show(state: State, rules: NoRules) -> str:
    signs = [".XO"[(state.marks[0] >> at & 1) + 2 * (state.marks[1] >> at & 1)] for at in range(9)]
    return "\n".join(
        ["  a b c", *(f"{row + 1} {' '.join(signs[3 * row : 3 * row + 3])}" for row in range(3))]
    )


def win_or_block(state: State, rules: NoRules, moves: Moves, me: Me) -> int:
    mine, theirs = state.marks[state.actor], state.marks[1 - state.actor]
    for move in moves:
        square = 1 << item_of(move)
        value = (100 if has_line(mine | square) else 0) + (50 if has_line(theirs | square) else 0)
        for line in LINES:
            if line & square:
                value += (line & theirs == 0) + (line & mine == 0)
        consider(me, move, value)
    return best(me)


GAME = Game(
    name="tic-tac-toe",
    title="Tic-tac-toe",
    help="Three in a row. A draw is a win shared by both seats.",
    players=(2, 2),
    unit="moves",
    pace=3,
    state=State,
    actions=Action,
    setup=setup,
    legal=legal,
    apply=apply,
    score=score,
    invariants=invariants,
    show=show,
    policies=(
        Policy("default", "Wins, else blocks, else takes the square on most open lines.", win_or_block),
    ),
)
