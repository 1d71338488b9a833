"""Connect Four. Each seat's discs are a bitboard: seven bits to a column, the top one always empty."""

from simkit.kit import (
    Array,
    Context,
    Game,
    GameState,
    Int64,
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

COLUMNS, ROWS, STRIDE = 7, 6, 7
_TOP_ROW = sum(1 << column * STRIDE + ROWS - 1 for column in range(COLUMNS))


class State(GameState):
    discs: Array[Int64] = field(2, per="seat")
    heights: Array[int] = field(COLUMNS)


class Action(Kinds):
    DROP = kind("{seat} drops a disc in column {item}", item=tuple("abcdefg"))


def has_four(discs: int) -> bool:
    fours = 0
    for step in (1, STRIDE - 1, STRIDE, STRIDE + 1):
        pairs = discs & discs >> step
        fours |= pairs & pairs >> 2 * step
    return fours != 0


def next_disc(state: State, column: int) -> int:
    return 1 << column * STRIDE + state.heights[column]


def setup(state: State, rules: NoRules, ctx: Context) -> None:
    state.turn = 1


def legal(state: State, rules: NoRules, moves: Moves) -> None:
    if (state.discs[0] | state.discs[1]) & _TOP_ROW == 0:  # the usual case, in one test
        for column in range(COLUMNS):
            moves.append(move_of(Action.DROP, column))
        return
    for column in range(COLUMNS):
        if state.heights[column] < ROWS:
            moves.append(move_of(Action.DROP, column))


def apply(state: State, rules: NoRules, move: int, ctx: Context) -> None:
    state.discs[state.actor] |= next_disc(state, item_of(move))
    state.heights[item_of(move)] += 1
    if has_four(state.discs[state.actor]) or state.turn == COLUMNS * ROWS:
        state.over = True
    else:
        state.turn += 1
        state.actor = 1 - state.actor


def score(state: State, rules: NoRules, seat: int) -> int:
    return int(has_four(state.discs[seat]))


def invariants(state: State, rules: NoRules) -> None:
    filled = 0
    for column in range(COLUMNS):
        filled |= next_disc(state, column) - (1 << column * STRIDE)
    assert state.discs[0] + state.discs[1] == filled, "a disc floats, or two share a place"


def show(state: State, rules: NoRules) -> str:
    def sign(place: int) -> str:
        return ".XO"[(state.discs[0] >> place & 1) + 2 * (state.discs[1] >> place & 1)]

    rows = [" ".join(sign(column * STRIDE + row) for column in range(COLUMNS)) for row in range(ROWS)]
    return "\n".join([*reversed(rows), "a b c d e f g"])


def win_or_block(state: State, rules: NoRules, moves: Moves, me: Me) -> int:
    mine, theirs = state.discs[state.actor], state.discs[1 - state.actor]
    for move in moves:
        column = item_of(move)
        disc = next_disc(state, column)
        value = (1000 if has_four(mine | disc) else 0) + (100 if has_four(theirs | disc) else 0)
        if state.heights[column] < ROWS - 1 and has_four(theirs | disc << 1):
            value -= 10
        # The three middle columns tie, so that games between two such players differ.
        consider(me, move, value - max(1, abs(column - COLUMNS // 2)))
    return best(me)


GAME = Game(
    name="connect-four",
    title="Connect Four",
    help="Four in a row on a board of seven columns. A draw is a win shared by both seats.",
    players=(2, 2),
    unit="moves",
    pace=8,
    state=State,
    actions=Action,
    setup=setup,
    legal=legal,
    apply=apply,
    score=score,
    invariants=invariants,
    show=show,
    policies=(
        Policy("default", "Wins, else blocks, else plays a safe column near the middle.", win_or_block),
    ),
)
