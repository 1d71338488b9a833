"""Checks that no local of straight-line rules keeps a hidden card while another seat decides.

A redeal cannot change a local, so a search would read the card from it. The check plays on from two
positions that differ in their hidden cards. Where the seat that decides cannot tell them apart, neither
may the locals.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance.probe import Probe
from simkit.engine.conformance.suite import Suite
from simkit.engine.search.sight import bits_seen_by
from simkit.engine.seats import context_for
from simkit.kit import Context, Game
from simkit.kit.assembly import FLOW_FIELD
from simkit.kit.chance import derive, restart
from simkit.kit.memory import duplicate, plain
from simkit.kit.records import hides

_STEPS = 4
_POSITIONS = 40
_ADVICE = "Leave a hidden card in its zone and read it from there afterwards, or reveal it"


def no_local_keeps_a_secret(suite: Suite) -> Iterator[str]:
    game = suite.game
    if game.play is None or not hides(game.state._struct):
        return
    probe = Probe(suite.simulator(suite.match(contender_of(game, "random"), suite.player_counts[-1])))
    reported = set()
    for key, _ in enumerate(probe.positions(max(1, suite.games // 40), least=_POSITIONS)):
        for name in probe.guarded(_secrets_after, probe, game, key):
            if name not in reported:
                reported.add(name)
                yield f"{name} holds something that the seat which is being asked cannot see. {_ADVICE}"


def _secrets_after(probe: Probe, game: Game, key: int) -> list[str]:
    one: Any = duplicate(probe.state)
    # Every other time, the two differ instead in the actor's first choice, which may move a hidden card.
    other: Any = duplicate(one) if key % 2 else probe.resampled(one, one.actor, key)
    contexts = _context(game, key, 0), _context(game, key, 0 if key % 2 else 1)
    for step in range(_STEPS):
        offered = set(probe.moves(other))
        shared = [move for move in probe.moves(one) if move in offered]
        if not shared:
            break
        place = derive(key, step) % len(shared)
        twins_place = place - 1 if key % 2 and step == 0 else place
        game.apply(one, probe.rules, shared[place], contexts[0])
        game.apply(other, probe.rules, shared[twins_place], contexts[1])
        if one.over or other.over or (one.actor, one._flow.at) != (other.actor, other._flow.at):
            break
        if _differ_only_in_secret(one, other) and (names := list(_differing_locals(one, other))):
            return names
    return []


def _context(game: Game, key: int, deal: int) -> Context:
    """Only the cards depend on `deal`. Dice fall alike, since a local may be all that shows one."""
    assert game._assembly
    ctx = context_for(game)
    for source, stream in enumerate(ctx.chance):
        restart(stream, derive(derive(key, source), deal if source in game._assembly.card_sources else 0))
    return ctx


def _differ_only_in_secret(one: Any, other: Any) -> bool:
    changed = np.frombuffer(one._memory, np.uint8) != np.frombuffer(other._memory, np.uint8)
    start, flow = one._struct.members[FLOW_FIELD]
    changed[start : start + flow.size] = False
    return bool(changed.any() and not (changed & (bits_seen_by(one.actor, one._struct) != 0)).any())


def _differing_locals(one: Any, other: Any) -> Iterator[str]:
    mine, theirs = plain(one._flow), plain(other._flow)
    if mine["question"] != theirs["question"]:
        yield "the label or the `about` of a question"
    for routine, frame in mine.items():
        if routine != "question" and isinstance(frame, dict):
            for field, value in frame.items():
                if field.startswith("kept_") and value != theirs[routine][field]:
                    local = field.removeprefix("kept_")
                    subject = "a value" if local[1:].isdigit() else f"the local {local!r}"
                    yield f"{subject} of {routine.rpartition('_')[0]}()"
