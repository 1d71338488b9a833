"""Pairs of games that differ in a secret, and in which a seat comes to see the very same table."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.other_deals import with_other_luck, with_other_secrets
from simkit.engine.sight import bits_seen_by, lasting_bits
from simkit.errors import RunError
from simkit.kit import Game, Zone, kind_of
from simkit.kit.context import MAX_SOURCES
from simkit.kit.internal.walking import places_in
from simkit.kit.lowering.assembly import FLOW_FIELD
from simkit.kit.secret_roles import ROLES_FIELD
from simkit.kit.zones.directory import MEMORIES_FIELD, POOLS_FIELD
from simkit.stepping.moments import Moment, opening, played
from simkit.stepping.position import Position
from simkit.stepping.stepper import Stepper
from simkit.stepping.visibility import SPECTATOR, KindName, name_of

_MOVES, _MOVES_OF_A_GAME, _SET_UPS = 10_000, 500, 40
_TRIES = 100  # for each kind of move or event, so that the time goes to the rare ones
_STEPS = 10  # that two games are followed for, besides a night with two questions for each seat


class Lookalikes(NamedTuple):
    seat: int
    one: list[Moment]  # all that happened in each, from where they parted
    other: list[Moment]


def lookalikes(stepper: Stepper) -> Iterator[Lookalikes]:
    """From the set-ups and the moves of some random games."""
    search, tries = _Search(stepper), Counter[KindName]()
    for deal in range(_SET_UPS):
        yield from search.of_a_set_up(deal)
    for position, after in search.random_play():
        names = {name_of(entry, stepper.match.game) for entry in after.entries}
        if any(tries[name] < _TRIES for name in names):
            tries.update(names)
            yield from search.of_a_move(position, after)


class _Search:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper, self.game, self.random = stepper, stepper.match.game, random.Random(0)
        assert self.game._assembly
        self.card_sources = self.game._assembly.card_sources
        self.sources = len(stepper.records.ctx.chance)
        self.has_own_secrets = bool(_own_hidden_bytes(self.game).any())

    def random_play(self) -> Iterator[tuple[Position, Moment]]:
        deal, moves = 0, _MOVES
        while moves > 0:
            deal, moves = deal + 1, moves - 1
            with with_other_secrets(self.stepper.records, deal):
                position = self._opening(deal).position
            for _ in range(min(_MOVES_OF_A_GAME, moves)):
                if position.over:
                    break
                after = played(position, self._any_move(position.moves()))
                yield position, after
                position, moves = after.position, moves - 1

    def of_a_set_up(self, deal: int) -> Iterator[Lookalikes]:
        """Two deals seldom give a seat the same hand, so these are watched from outside the table."""
        records, seat = self.stepper.records, SPECTATOR if self.stepper.match.players > 1 else 0
        one = self._opening(deal)
        with with_other_secrets(records, deal):
            other = self._opening(deal)
        yield from self._followed(seat, one, other)
        if self.has_own_secrets and self.sources:
            with with_other_luck(records, [deal % self.sources], deal):
                other = self._opening(deal)
            yield from self._in_own_secrets(self._followed(seat, one, other))

    def of_a_move(self, position: Position, one: Moment) -> Iterator[Lookalikes]:
        seat, move = self.random.randrange(position.players), one.entries[0].amount
        if other := self._in_another_world(position, move, seat, self.card_sources):
            yield from self._followed(seat, one, other)
        if not self.has_own_secrets:
            return
        # The kit cannot know which luck and which choices go into the game's own hidden fields.
        source = self.random.randrange(max(1, self.sources))
        if other := self._in_another_world(position, move, SPECTATOR, [source]):
            yield from self._in_own_secrets(self._followed(seat, one, other))
        others = [each for each in position.moves() if each != move]
        if others and seat != position.actor:
            other = played(position, self._most_like(move, others))
            yield from self._in_own_secrets(self._followed(seat, one, other))

    def _opening(self, deal: int) -> Moment:
        return opening(self.stepper, deal * len(self.stepper.match.seatings))

    def _in_another_world(
        self, position: Position, move: int, seat: int, sources: Iterable[int]
    ) -> Moment | None:
        """With other luck from some sources, and other secrets unless the seat is SPECTATOR."""
        try:
            world = position._redealt(seat, self.random.getrandbits(62))
        except RunError:  # the `resample` check says why
            return None
        world._take_luck_from(position, set(range(MAX_SOURCES)) - set(sources))
        if world.over or world.actor != position.actor:
            return None
        return _imagined(world, self._most_like(move, world.moves()))

    def _any_move(self, moves: list[int]) -> int:
        """Each kind is as likely, so that one with few moves is tried too."""
        kind = self.random.choice(sorted({kind_of(move) for move in moves}))
        return self.random.choice([move for move in moves if kind_of(move) == kind])

    def _most_like(self, move: int, moves: list[int]) -> int:
        if move in moves:
            return move
        return self.random.choice([each for each in moves if kind_of(each) == kind_of(move)] or moves)

    def _followed(self, seat: int, first: Moment, second: Moment) -> Iterator[Lookalikes]:
        """Plays on alike until the locals of the rules agree too, unless the seat sees the games part."""
        one, other = [first], [second]
        for _ in range(_STEPS + 2 * first.position.players * self.game.secret_roles):
            here, there = one[-1].position, other[-1].position
            if _seen(here, seat) == _seen(there, seat):
                yield Lookalikes(seat, one, other)
                return
            if one[-1].move == other[-1].move and _question(here) != _question(there):
                for behind, ahead in ((one, other), (other, one)):
                    if detour := self._detour(behind[-1].position, ahead[-1].position, seat):
                        yield Lookalikes(seat, behind + detour, ahead)
                        return
            if _table(here, seat) != _table(there, seat) or here.over or there.over:
                return
            if seat in (here.actor, there.actor):
                return  # the question that it is asked tells them apart
            in_both = sorted(set(here.moves()) & set(there.moves()))
            move = self._any_move(in_both or here.moves())
            mine, theirs = _imagined(here, move), _imagined(there, self._most_like(move, there.moves()))
            if mine is None or theirs is None:
                return
            one, other = [*one, mine], [*other, theirs]

    def _detour(self, position: Position, goal: Position, seat: int) -> list[Moment]:
        """Questions that only one game asks, and that leave it looking like the other."""
        detour: list[Moment] = []
        while len(detour) < position.players and not position.over and position.actor != seat:
            if (moment := _imagined(position, self._any_move(position.moves()))) is None:
                break
            detour.append(moment)
            position = moment.position
            if _seen(position, seat) == _seen(goal, seat):
                return detour
        return []

    def _in_own_secrets(self, pairs: Iterator[Lookalikes]) -> Iterator[Lookalikes]:
        """Dice or choices that reach the same position by another road hide nothing."""
        hidden = _own_hidden_bytes(self.game)
        for pair in pairs:
            if _masked(pair.one[-1].position, hidden) != _masked(pair.other[-1].position, hidden):
                yield pair


def _imagined(position: Position, move: int) -> Moment | None:
    """None if the rules fail, as they may in a game that could not have been."""
    try:
        return played(position, move)
    except RunError:
        return None


def _question(position: Position) -> tuple[bool, int, int]:
    state = position._read().state
    return position.over, state.actor, state._flow.at if FLOW_FIELD in state._fields else 0


def _seen(position: Position, seat: int) -> bytes:
    if position.over:
        return _table(position, seat)
    return _masked(position, _bytes_seen(position._stepper.match.game, seat))


def _table(position: Position, seat: int) -> bytes:
    """Without who is being asked what, and without the locals of the rules."""
    game = position._stepper.match.game
    return _masked(position, _bytes_seen(game, seat) & lasting_bits(game.state._struct))


def _masked(position: Position, mask: Any) -> bytes:
    masked: bytes = (np.frombuffer(position._read().state._memory, np.uint8) & mask).tobytes()
    return masked


def _bytes_seen(game: Game, seat: int) -> Any:
    state = game.state._struct
    return bits_seen_by(0, state) & bits_seen_by(1, state) if seat == SPECTATOR else bits_seen_by(seat, state)


@cache
def _own_hidden_bytes(game: Game) -> Any:
    """Those of the fields that the game hides by hand, and not by zones or roles."""
    hidden, members = ~_bytes_seen(game, SPECTATOR), game.state._struct.members
    parts = [(place.offset, place.layout) for place in places_in(game.state, Zone)]
    parts += [
        members[name]
        for name in (MEMORIES_FIELD, POOLS_FIELD, ROLES_FIELD, "role", "team")
        if name in members
    ]
    for offset, layout in parts:
        hidden[offset : offset + layout.size] = 0
    return hidden
