"""Checks on hidden information: `resample` redraws it, and no policy uses it."""

from collections import Counter
from collections.abc import Iterator

from simkit.engine.build import Mode
from simkit.engine.builtin_policies import RANDOM, contender_of
from simkit.engine.conformance.parts import Part, called, differing, is_the_kits, split
from simkit.engine.conformance.probe import Probe
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.search import search
from simkit.engine.seats import policy_code
from simkit.kit import copy
from simkit.kit.memory import duplicate

_LEAST = 80  # positions
_EVIDENCE = 10  # unusual values that a short suite must see stay as they were
_BY_SIGHT = "the legal moves depend on something that the actor cannot see"


def resamples_what_is_hidden(suite: Suite) -> Iterator[str]:
    if suite.is_short and suite.game._assembly and suite.game._assembly.given["resample"] is None:
        return _offers_by_sight(suite)
    return _resamples(suite)


def _offers_by_sight(suite: Suite) -> Iterator[str]:
    """All that is left for an author to get wrong, where the kit does the whole redeal."""
    players = suite.player_counts[-1]
    probe = Probe(suite.simulator(suite.match(contender_of(suite.game, "random"), players)))
    for key, _ in enumerate(probe.positions(1, least=_LEAST // 2)):
        state, before = probe.state, bytes(probe.state._memory)
        moves = sorted(probe.moves(state))
        if before != bytes(state._memory):
            yield "legal() writes to the state"
        if sorted(probe.moves(probe.resampled(state, state.actor, key))) != moves:
            yield f"at a table of {players}, {_BY_SIGHT}"


def _resamples(suite: Suite) -> Iterator[str]:
    held: dict[Part, Counter[str]] = {}  # the values that each hidden field took
    varied = set()
    seen_with: dict[Part, int] = {}  # the number of players at which each last took a new value
    for contender, games in suite.contenders(NOISE):
        if contender.label not in ("default", "random"):
            continue
        for players in dict.fromkeys((suite.player_counts[0], suite.player_counts[-1])):
            probe = Probe(suite.simulator(suite.match(contender, players)))
            at_this_table = f"at a table of {players}, "
            for key, _ in enumerate(probe.positions(max(2, games // 40), least=_LEAST)):
                state, before = probe.state, bytes(probe.state._memory)
                moves = sorted(probe.moves(state))
                if before != bytes(state._memory):
                    yield "legal() writes to the state"
                for seat in {state.actor, key % players}:
                    guess = probe.resampled(state, seat, key)
                    (seen, unseen), (seen_after, unseen_after) = split(state, seat), split(guess, seat)
                    for name in differing(seen, seen_after):
                        yield f"{at_this_table}resample() changes {name}, which the seat can see"
                    if seat == state.actor and sorted(probe.moves(guess)) != moves:
                        yield at_this_table + _BY_SIGHT
                    again = probe.resampled(probe.resampled(state, seat, ~key), seat, key)
                    for name in differing(unseen_after, split(again, seat)[1]):
                        fault = f"what resample() puts in {name} depends on what was hidden before"
                        yield at_this_table + fault
                    for part, value in unseen.items():
                        if unseen_after.get(part) != value:
                            varied.add(part)
                        if repr(value) not in held.setdefault(part, Counter()):
                            seen_with[part] = players
                        held[part][repr(value)] += 1
    for part, values in held.items():
        if part in varied or is_the_kits(part):
            continue
        unusual = values.total() - max(values.values())
        # A face-down pile often follows from what is on show, so that it can only rarely be varied.
        has_varied_siblings = part.name in {each.name for each in varied}
        is_clear = unusual >= _EVIDENCE and (not varied or (bool(part.indexes) and not has_varied_siblings))
        if unusual and (is_clear or not suite.is_short):
            players = seen_with[part]
            name = called(part, suite.game.state, suite.ruleset(players))
            advice = "redraw it, or if every seat can work it out, do not hide it"
            yield f"at a table of {players}, resample() never changes the hidden field {name}: {advice}"


def policies_only_look(suite: Suite) -> Iterator[str]:
    """A policy must choose the same move whatever is hidden, and must change only its own record."""
    for contender, games in suite.contenders(NOISE):
        if contender.policy is RANDOM:
            continue
        ask = policy_code(contender.policy, suite.builds[Mode.CHECKED]).call
        probe = Probe(suite.simulator(suite.match(contender, suite.player_counts[-1])))
        least = 0 if contender.policy.choose is search else _LEAST  # a search is slow
        for key, _ in enumerate(probe.positions(max(1, games // 20), least=least)):
            state, moves = probe.state, probe.moves(probe.state)
            if len(moves) < 2:
                continue
            me = probe.simulator.table.seated[state.actor]
            memory, chosen = duplicate(me), set()
            for position in (state, *(probe.resampled(state, state.actor, 2 * key + bit) for bit in (0, 1))):
                given = {"state": position, "rules": probe.rules, "moves": moves}
                before = {name: bytes(record._memory) for name, record in given.items()}
                move = probe.guarded(ask, position, probe.rules, moves, me)
                chosen.add((move, me._steering.outlook))  # a learned player's outlook shows the least leak
                copy(me, memory)
                for name, record in given.items():
                    if bytes(record._memory) != before[name]:
                        yield f"policy {contender.label!r} writes to the {name}"
                        return
            if len(chosen) > 1:
                yield f"policy {contender.label!r} peeks: its move depends on what its seat cannot see"
                break
