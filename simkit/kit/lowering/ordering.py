"""Sorts the cases of a routine so that each leads only to later ones, or round a loop of its own.

One loop round all the cases would do, but the optimiser would then make every case pay for the others.
"""

from collections.abc import Sequence

from simkit.kit.lowering.blocks import Block, Wait, successors
from simkit.kit.lowering.routines import Routine
from simkit.kit.translation.code import Ask


def _reached_from(start: Block, routine: Routine) -> list[Block]:
    """The blocks that can follow before the routine next leaves off."""
    reached: list[Block] = []
    unread = [start]
    for block in unread:
        wait = block.exit
        if not isinstance(wait, Wait) or not (
            isinstance(wait.statement, Ask) or routine.callees[wait.after].leads_to_recursion
        ):
            new = [each for each in dict.fromkeys(successors(block)) if each not in reached]
            reached += new
            unread += new
    return reached


def in_running_order(cases: Sequence[Block], routine: Routine) -> list[list[Block]]:
    """In groups. The cases of one group can all lead to one another."""
    reach = {block: {block, *_reached_from(block, routine)} for block in cases}
    groups: dict[frozenset[Block], list[Block]] = {}
    # A case reaches more blocks than any that it leads to, unless that one leads back.
    for block in sorted(cases, key=lambda block: -len(reach[block])):
        groups.setdefault(frozenset(reach[block]), []).append(block)
    return list(groups.values())


def goes_round(group: Sequence[Block], routine: Routine) -> bool:
    return group[0] in _reached_from(group[0], routine)
