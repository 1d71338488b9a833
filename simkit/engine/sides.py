"""Draws a game's roles, and counts it by role and by team. A game of rivals without roles needs neither."""

from simkit.engine.columns import ROLE_WIDTH, WHOLE_WIN
from simkit.kit import (
    NONE,
    Array,
    GameState,
    Int8,
    Int64,
    List,
    Record,
    Stream,
    below,
    field,
    has,
    members,
    not_inlined,
    size_of,
)
from simkit.kit.chance import derive, restart
from simkit.kit.records import MAX_ROLES


class RoleDraw(Record):
    cast: List[Int8] = field(MAX_ROLES)  # empty, unless the match draws its roles
    mirrors: bool
    challenger: int
    key: Int64
    stream: Stream
    left: Array[Int8] = field(MAX_ROLES)  # the roles that no seat has yet


@not_inlined
def draw_roles(state: GameState, draw: RoleDraw, deal: int, rotation: int, in_teams: bool) -> None:
    """Every game of one deal draws the same roles. The first goes to the seat `rotation`."""
    restart(draw.stream, derive(draw.key, deal))
    count = len(draw.cast)
    for place in range(count):
        draw.left[place] = draw.cast[place]
    for number in range(state.players):
        role = draw.challenger
        if number > 0 or role == NONE:
            place = below(draw.stream, count)
            role = draw.left[place]
            if not draw.mirrors:
                count -= 1
                draw.left[place] = draw.left[count]
        seat = (rotation + number) % state.players
        state.role[seat] = role
        if in_teams:
            state.team[seat] = role


@not_inlined
def winning_teams(state: GameState, won: int) -> int:
    """A team wins if any of its seats does. Among rivals, each seat is a team."""
    teams = 0
    for seat in members(won):
        teams |= 1 << state.team[seat]
    return teams


@not_inlined
def whole_teams(state: GameState, teams: int) -> int:
    seats = 0
    for seat in range(state.players):
        seats |= has(teams, state.team[seat]) << seat
    return seats


@not_inlined
def count_roles(
    state: GameState, won: int, block: Array[int], first: int, roles: int, in_teams: bool
) -> None:
    """Each role has ROLE_WIDTH columns: its wins, its places, and its places in games with a winner.

    Then, for each pair: the first role's wins when both play, and the two roles' wins together.
    A team is one place, however many seats it has.
    """
    share = WHOLE_WIN // max(1, size_of(winning_teams(state, won)))
    counted = present = 0
    for seat in range(state.players):
        present |= 1 << state.role[seat]
    for seat in range(state.players):
        role = state.role[seat]
        if in_teams and has(counted, role):
            continue
        counted |= 1 << role
        wins = share if has(won, seat) else 0
        column = first + role * ROLE_WIDTH
        block[column] += wins
        block[column + 1] += 1
        block[column + 2] += won != 0
        pairs = first + roles * ROLE_WIDTH
        for other in members(present & ~(1 << role)):
            block[pairs + 2 * (role * roles + other)] += wins
            block[pairs + 2 * (role * roles + other) + 1] += wins
            block[pairs + 2 * (other * roles + role) + 1] += wins
