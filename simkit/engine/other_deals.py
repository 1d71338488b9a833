"""Sets a game up with other secrets and the same luck, to learn what depends on the secrets."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from simkit.engine.simulator import Records
from simkit.kit.chance import derive
from simkit.kit.memory import copy, duplicate


@contextmanager
def with_other_secrets(records: Records, key: int) -> Iterator[None]:
    """Meanwhile, a game of the first seating has other secret roles, or other cards in its zones."""
    job, match = records.job, records.match
    game, casting = match.game, job.castings[0]
    assert game._assembly
    usual_casting, usual_keys = duplicate(casting), duplicate(job.source_keys)
    usual_draw = duplicate(job.role_draw)
    chooser, card_sources = random.Random(key), game._assembly.card_sources
    # One or the other, so that the two games often look alike to some seat.
    if game.secret_roles and game.shuffles_roles and (not card_sources or chooser.random() < 0.5):
        roles = tuple(chooser.sample(match.castings[0], match.players))
        job.role_draw.cast.clear()
        for seat, team in enumerate(match.teams(roles)):
            casting.role[seat], casting.team[seat] = roles[seat], team
    else:
        for source in card_sources:
            job.source_keys[source] = derive(usual_keys[source], key)
    try:
        yield
    finally:
        copy(casting, usual_casting)
        copy(job.role_draw, usual_draw)
        copy(job.source_keys, usual_keys)
