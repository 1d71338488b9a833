"""Counts a game by role and by team. A game of rivals without roles never comes here."""

from simkit.engine.columns import ROLE_WIDTH, WHOLE_WIN
from simkit.kit import Array, GameState, has, members, not_inlined, size_of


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
