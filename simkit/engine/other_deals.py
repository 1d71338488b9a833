"""Sets a game up with other secrets and the same luck, to learn what depends on the secrets."""

import random
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from simkit.engine.simulator import Records
from simkit.kit.chance import derive
from simkit.kit.memory import copy, duplicate


def with_other_secrets(records: Records, key: int) -> AbstractContextManager[None]:
    """Meanwhile, a game of the first seating has other secret roles, or other cards in its zones."""
    game = records.match.game
    assert game._assembly
    chooser, card_sources = random.Random(key), game._assembly.card_sources
    # One or the other, so that the two games often look alike to some seat.
    if game.secret_roles and game.shuffles_roles and (not card_sources or chooser.random() < 0.5):
        return _with_other_roles(records, chooser)
    return with_other_luck(records, card_sources, key)


@contextmanager
def with_other_luck(records: Records, sources: Iterable[int], key: int) -> Iterator[None]:
    keys = records.job.source_keys
    usual_keys = duplicate(keys)
    for source in sources:
        keys[source] = derive(usual_keys[source], key)
    try:
        yield
    finally:
        copy(keys, usual_keys)


@contextmanager
def _with_other_roles(records: Records, chooser: random.Random) -> Iterator[None]:
    job, match = records.job, records.match
    casting = job.castings[0]
    usual_casting, usual_draw = duplicate(casting), duplicate(job.role_draw)
    roles = tuple(chooser.sample(match.castings[0], match.players))
    job.role_draw.cast.clear()
    for seat, team in enumerate(match.teams(roles)):
        casting.role[seat], casting.team[seat] = roles[seat], team
    try:
        yield
    finally:
        copy(casting, usual_casting)
        copy(job.role_draw, usual_draw)
