"""How large a batch of practice is, and how it is cut into chunks. The number of threads has no say."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from simkit.engine.training.progress import Progress
from simkit.engine.training.self_play import Player

LINEUPS = 4  # in each batch
MOST_DECISIONS = 4000  # for one line-up
_DECISIONS_FOR_A_CHUNK = 1000  # with fewer, Python's work on each would count
_GAMES_APART = 2**12  # in number, between the first games of two line-ups


class Chunk(NamedTuple):
    """Some games of one line-up, which one thread plays and learns from."""

    number: int  # within its batch
    lineup: list[Player]
    first: int
    games: int


def chunk_count(progress: Progress) -> int:
    """The most in a batch, throughout the iteration that begins now."""
    return LINEUPS * max(1, _decisions_for_a_lineup(progress) // _DECISIONS_FOR_A_CHUNK)


def chunks_of(lineups: Sequence[list[Player]], progress: Progress, trainees: int, most: int) -> list[Chunk]:
    """For the next batch. Its size allows for so many `trainees` at each table."""
    gauges, games = progress.gauges, 2
    if gauges.batches:
        decisions_in_a_game = max(1.0, gauges.decisions_in_a_game * trainees)
        games = math.ceil(_decisions_for_a_lineup(progress) / decisions_in_a_game)
    cuts, chunks = min(most // LINEUPS, games), []
    for number, lineup in enumerate(lineups):
        first = (gauges.batches * LINEUPS + number) * _GAMES_APART
        for cut in range(cuts):
            start, stop = games * cut // cuts, games * (cut + 1) // cuts
            chunks.append(Chunk(number * cuts + cut, lineup, first + start, stop - start))
    return chunks


def _decisions_for_a_lineup(progress: Progress) -> int:
    """There is much to learn from a few games at first, so early batches are small."""
    return min(progress.first_chunk + progress.earlier_batches + progress.gauges.batches, MOST_DECISIONS)


def batches_for(decisions: float) -> int:
    """About how many it takes to practise so much, since each is a little larger than the last."""
    return int(math.sqrt(2 * decisions / LINEUPS))
