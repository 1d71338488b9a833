"""Plays two games side by side that differ only in their secrets, for the checks to compare."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance.probe import Probe
from simkit.engine.conformance.suite import Suite
from simkit.engine.other_deals import with_other_secrets
from simkit.engine.seats import context_for
from simkit.engine.sight import bits_seen_by, lasting_bits
from simkit.kit import Context, Sealed
from simkit.kit.chance import derive, restart
from simkit.kit.internal.walking import places_in
from simkit.kit.lowering.assembly import FLOW_FIELD
from simkit.kit.memory import as_numpy, copy, duplicate, plain

_STEPS = 4
_POSITIONS = 40
_SET_UPS = 16
_MOST_RANKED = 256  # moves; Python is too slow to rank more, so those only start at a random place


class Pair(NamedTuple):
    """Two states, each at a question. They hold only until the next pair is made."""

    one: Any
    other: Any
    has_skipped: bool = False  # whether one of them has just had questions that the other did not

    @property
    def asks_alike(self) -> bool:
        return _question(self.one) == _question(self.other)

    def changed(self) -> Any:
        """For each byte that lasts beyond the question, whether the two differ in it."""
        changed = np.frombuffer(self.one._memory, np.uint8) != np.frombuffer(self.other._memory, np.uint8)
        return changed & (lasting_bits(self.one._struct) != 0)

    def looks_alike_to(self, seat: int) -> bool:
        return not (self.changed() & (bits_seen_by(seat, self.one._struct) != 0)).any()


def _question(state: Any) -> tuple[int, int]:
    return state.actor, state._flow.at if FLOW_FIELD in state._fields else 0


class Twins:
    def __init__(self, suite: Suite) -> None:
        self._game, self._games = suite.game, max(1, suite.games // 40)
        self._players, self._effort = suite.player_counts[-1], 1 if suite.is_short else 4
        self.probe = Probe(suite.simulator(suite.match(contender_of(suite.game, "random"), self._players)))
        # With secret roles, a night takes a question for each seat.
        self._steps = _STEPS + (2 * self._players if suite.game.secret_roles else 0)

    def games(self, may_choose_apart: bool = True) -> Iterator[Iterator[Pair]]:
        """For each two games, the pairs of their states as they go on."""
        probe = self.probe
        for key in range(_SET_UPS * self._effort):
            yield self._side_by_side(self._set_up(key, 2 * key), self._set_up(key, 2 * key + 1), key)
        for key, _ in enumerate(probe.positions(self._games, least=_POSITIONS * self._effort)):
            one = duplicate(probe.state)
            # Every other time, they differ instead in the actor's first choice, which may move a hidden card.
            chooses_apart = may_choose_apart and key % 2 == 1
            other = duplicate(one) if chooses_apart else probe.resampled(one, one.actor, key)
            if not may_choose_apart:
                self._seal_alike(one, other)
            yield self._side_by_side(one, other, key, chooses_apart)

    def _seal_alike(self, one: Any, other: Any) -> None:
        """A redeal guesses at the sealed choices too, such as bids, which are meant to be opened."""
        for place in places_in(self._game.state, Sealed):
            mine, theirs = (state._read(place.offset, place.layout) for state in (one, other))
            if plain(mine._options) == plain(theirs._options):
                theirs._choice = mine._choice

    def _set_up(self, deal: int, key: int) -> Any:
        with with_other_secrets(self.probe.simulator, key):
            self.probe.begin(deal)
        return duplicate(self.probe.state)

    def _side_by_side(self, one: Any, other: Any, key: int, chooses_apart: bool = False) -> Iterator[Pair]:
        contexts = self._context(key, 0), self._context(key, 0 if chooses_apart else 1)
        for step in range(self._steps + 1):
            if one.over or other.over:
                return
            pair, luck = Pair(one, other), derive(key, step)
            if not pair.asks_alike:
                yield pair
                if self._catches_up(one, other, contexts[0], luck) or self._catches_up(
                    other, one, contexts[1], luck
                ):
                    pair = Pair(one, other, has_skipped=True)
                elif not any(pair.looks_alike_to(seat) for seat in range(self._players)):
                    return  # they have parted in the open
            if pair.asks_alike:
                yield pair
            mine, theirs = self._moves(one, luck), self._moves(other, luck)
            in_both = set(mine) & set(theirs)
            if shared := [move for move in mine if move in in_both]:
                mine, theirs = shared, shared[::-1] if chooses_apart and step == 0 else shared
            elif pair.asks_alike:
                return
            self.probe.apply(one, mine[0], contexts[0])
            self.probe.apply(other, theirs[0], contexts[1])

    def _moves(self, state: Any, luck: int) -> list[int]:
        """In a random order, which is the same wherever the same moves are offered."""
        moves: list[int] = as_numpy(self.probe.moves(state)).tolist()
        if len(moves) > _MOST_RANKED:
            return moves[luck % len(moves) :] + moves[: luck % len(moves)]
        return sorted(moves, key=lambda move: derive(luck, move))

    def _catches_up(self, behind: Any, ahead: Any, ctx: Context, luck: int) -> bool:
        """Plays on to the other's question, if that leaves the table as the other has it."""
        trial, trial_ctx = duplicate(behind), duplicate(ctx)
        for _ in range(self._players):
            self.probe.apply(trial, self._moves(trial, luck)[0], trial_ctx)
            if trial.over:
                break
            if _question(trial) == _question(ahead):
                level = duplicate(trial)
                level.turn = ahead.turn
                if not Pair(level, ahead).looks_alike_to(ahead.actor):
                    break
                copy(behind, trial)
                copy(ctx, trial_ctx)
                return True
        return False

    def _context(self, key: int, deal: int) -> Context:
        """Only the cards depend on `deal`. Dice fall alike, since a local may be all that shows one."""
        assert self._game._assembly
        ctx, card_sources = context_for(self._game), self._game._assembly.card_sources
        for source, stream in enumerate(ctx.chance):
            restart(stream, derive(derive(key, source), deal if source in card_sources else 0))
        return ctx
