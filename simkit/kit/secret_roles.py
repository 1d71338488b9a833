"""Roles that only their holders know, until they are shown."""

from typing import Any

from simkit.kit.chance import Stream, below
from simkit.kit.memory import Array
from simkit.kit.moves import NONE
from simkit.kit.records import Record, field
from simkit.kit.sets import has
from simkit.kit.zones.verbs import EVERYONE

ROLES_FIELD = "_roles"


class KnownRoles(Record):
    """Each number is a seat's role plus one, or 0 if it is not known."""

    public: Array[int] = field(per="seat")
    seats: Array[Array[int]] = field(per=("seat", "seat"), seen_by="owner")


def reveal_role(state: Any, holder: int, seat: int = EVERYONE) -> None:
    """In a game with secret roles, show one seat's role.

    Args:
        state: The game's state.
        holder: Whose role it is.
        seat: Who is shown it.
    """
    known = state._roles
    if seat == EVERYONE:
        known.public[holder] = state.role[holder] + 1
        for onlooker in range(state.players):
            known.seats[onlooker][holder] = known.public[holder]
    else:
        known.seats[seat][holder] = state.role[holder] + 1


def known_role(state: Any, holder: int, seat: int) -> int:
    """For a policy, in a game with secret roles: the role that a seat knows another to have, or else NONE.

    Args:
        state: The game's state.
        holder: Whose role it is.
        seat: The policy's own seat, `state.actor`.
    """
    return int(state._roles.seats[seat][holder]) + NONE


def learn_own_role(state: Any, seat: int, allies: int) -> None:
    """`allies` is the set of the roles whose holders know one another."""
    for holder in range(state.players):
        state._roles.seats[seat][holder] = state._roles.public[holder]
        is_an_ally = has(allies, state.role[seat]) and has(allies, state.role[holder])
        if holder == seat or is_an_ally:
            reveal_role(state, holder, seat)


def suppose_role(state: Any, seat: int, role: int, in_teams: bool) -> None:
    """Gives a seat another role, until it is given its own again."""
    state.role[seat], state._roles.seats[seat][seat] = role, role + 1
    if in_teams:
        state.team[seat] = role


def redeal_roles(state: Any, seat: int, allies: int, in_teams: bool, stream: Stream) -> None:
    """The roles that the seat does not know are sorted, which forgets their places, and then shuffled."""
    known, role = state._roles.seats[seat], state.role
    for one in range(state.players):
        for other in range(one):
            if known[one] == known[other] == 0 and role[one] < role[other]:
                role[one], role[other] = role[other], role[one]
    unknown = 0
    for one in range(state.players):
        if known[one] == 0:
            unknown += 1
            to_skip = below(stream, unknown)
            for other in range(one + 1):
                if known[other] == 0:
                    if to_skip == 0:
                        role[one], role[other] = role[other], role[one]
                    to_skip -= 1
    for rival in range(state.players):
        if in_teams:
            state.team[rival] = role[rival]
        if rival != seat:
            learn_own_role(state, rival, allies)
