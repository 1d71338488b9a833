"""The compiled loop over a range of blocks: deal, seat, play and add up."""

from typing import Any

from simkit.engine.columns import DECIDED, FIRST_SEAT, LENGTH, NO_WINNER, SHARED, SOLE, TRUNCATED, WHOLE_WIN
from simkit.engine.contract import invariants, is_raised, note_the_end, score, setup, winners
from simkit.engine.loop import Table, play_out, sit_down
from simkit.engine.rows import ROLES, ROW_WIDTH
from simkit.engine.sides import RoleDraw, count_roles, draw_roles, whole_teams, winning_teams
from simkit.kit import Array, Context, Int8, Int64, List, Me, Record, clear, field, size_of
from simkit.kit.chance import derive, restart
from simkit.kit.context import BEGUN, MAX_COLUMNS, MAX_SOURCES, UNBOUNDED, trace
from simkit.kit.internal.primitives import checking
from simkit.kit.memory import word_of
from simkit.kit.records import MAX_SEATS, Link

BINS = 4096
MAX_BLOCK_VALUE = 2**30  # its square can be added to a nearly full total without overflow
_NEARLY_FULL = 2**61
_SHARES = (0, *(WHOLE_WIN // sharing for sharing in range(1, MAX_SEATS + 1)))


class Histogram(Record):
    """Exact counts for any values, in a hash table. The loop hands it over long before it is full."""

    used: int
    values: Array[Int64] = field(BINS)
    counts: Array[Int64] = field(BINS)


class Totals(Record):
    sums: Array[Int64] = field(MAX_COLUMNS)
    squares: Array[Int64] = field(MAX_COLUMNS)
    products: Array[Int64] = field(MAX_COLUMNS)
    lengths: Histogram
    winning_scores: Histogram
    other_scores: Histogram
    first_with: Array[Int64] = field(4)  # 1 + the first game with each outcome
    longest: Int64
    longest_game: Int64
    shortest: Int64
    shortest_game: Int64


class Ratio(Record):
    column: int
    over: int


class Casting(Record):
    role: Array[Int8] = field(MAX_SEATS)
    team: Array[Int8] = field(MAX_SEATS)
    rotation: Int64  # of the roles that are drawn


class Job(Record):
    """What the loop needs to know of a match, and where it leaves its results."""

    players: int
    source_keys: List[Int64] = field(MAX_SOURCES)
    seat_keys: Array[Int64] = field(MAX_SEATS)
    seating_count: int
    seatings: Link[Array[Array[Int8]]] = field(UNBOUNDED, MAX_SEATS)  # seat -> place in the line-up
    castings: Link[Array[Casting]] = field(UNBOUNDED)
    role_draw: RoleDraw
    roles_dealt: Int64  # in the current game, a byte for each seat
    is_competitive: bool
    in_teams: bool
    roles: int
    first_role: int
    lineup: Array[Link[Me]] = field(MAX_SEATS)
    policy_columns: Array[int] = field(MAX_SEATS)  # by place in the line-up
    columns: int
    ratios: List[Ratio] = field(MAX_COLUMNS)
    keeps_rows: bool
    rows: Link[Array[Int64]] = field(UNBOUNDED)
    keeps_blocks: bool
    blocks_kept: Int64  # numbers, so far
    blocks: Link[Array[Int64]] = field(UNBOUNDED)
    scores: Array[Int64] = field(MAX_SEATS)
    totals: Totals


def begin(state: Any, rules: Any, ctx: Context, table: Table, job: Job, deal: int, seating: int) -> None:
    """Set up one game. Nothing of an earlier game may reach it."""
    ctx._game = deal * job.seating_count + seating
    for source in range(len(job.source_keys)):
        restart(ctx.chance[source], derive(job.source_keys[source], deal))
    for seat in range(job.players):
        me = job.lineup[job.seatings[seating][seat]]
        table.seated[seat] = me
        sit_down(me, derive(job.seat_keys[seat], deal))
    clear(state)
    state.players = job.players
    state.role, state.team = job.castings[seating].role, job.castings[seating].team
    if len(job.role_draw.cast) > 0:
        draw_roles(state, job.role_draw, deal, job.castings[seating].rotation, job.in_teams)
    job.roles_dealt = word_of(state.role, 0)
    if ctx._marks_games:
        ctx._scored_turn = -1
        trace(ctx, BEGUN, 0, 0, 0)
    setup(state, rules, ctx)
    invariants(state, rules)


def play_games(state: Any, rules: Any, ctx: Context, table: Table, job: Job, first: int, stop: int) -> int:
    """Play the games from `first` up to `stop`, and return the number of the first one not played.

    It returns early, at the end of a block, when the totals need emptying.
    """
    return _play_games(state, rules, ctx, table, job, first, stop)  # a helper's code outlives an edit


def _play_games(state: Any, rules: Any, ctx: Context, table: Table, job: Job, first: int, stop: int) -> int:
    totals = job.totals
    deal, seating = divmod(first, job.seating_count)
    for game in range(first, stop):
        begin(state, rules, ctx, table, job, deal, seating)
        ended = play_out(state, rules, ctx, table)
        if is_raised(table.halt):
            return game
        _count_game(state, rules, ctx, table, job, seating, ended, game - first)
        seating += 1
        if seating == job.seating_count:
            deal, seating = deal + 1, 0
            full = _count_block(ctx, job)
            if (
                full
                or max(totals.lengths.used, totals.winning_scores.used, totals.other_scores.used) > BINS // 8
            ):
                return game + 1
    return stop


def _count_game(
    state: Any, rules: Any, ctx: Context, table: Table, job: Job, seating: int, ended: bool, row: int
) -> None:
    block, totals, players = ctx._block, job.totals, job.players
    won = winners(state, rules) if ended else 0
    note_the_end(state, rules, ctx)
    if checking() and won >> players != 0:
        raise IndexError("winners() names a seat that is not at this table")
    sharing = size_of(won)
    if not job.is_competitive:
        teams = winning_teams(state, won)
        won, sharing = whole_teams(state, teams), size_of(teams)
    if job.roles:
        count_roles(state, won, block, job.first_role, job.roles, job.in_teams)
    outcome = _outcome(ended, sharing)
    length = min(state.turn, table.max_turns)
    block[outcome] += 1
    block[DECIDED] += sharing > 0
    block[LENGTH] += length
    _count_value(totals.lengths, length)
    for seat in range(players):
        wins = won >> seat & 1
        points = job.scores[seat] = score(state, rules, seat)
        block[FIRST_SEAT + seat] += wins * _SHARES[sharing]
        block[FIRST_SEAT + players + seat] += points
        of_policy = job.policy_columns[job.seatings[seating][seat]]
        block[of_policy] += wins * _SHARES[sharing]
        block[of_policy + 1] += points
        _count_value(totals.winning_scores if wins else totals.other_scores, points)
    if totals.first_with[outcome] == 0:
        totals.first_with[outcome] = ctx._game + 1
    if row == 0 or length > totals.longest:
        totals.longest, totals.longest_game = length, ctx._game
    if row == 0 or length < totals.shortest:
        totals.shortest, totals.shortest_game = length, ctx._game
    if job.keeps_rows:
        start = row * ROW_WIDTH
        job.rows[start], job.rows[start + 1], job.rows[start + 2] = outcome, length, won
        job.rows[start + ROLES] = job.roles_dealt
        for seat in range(players):
            job.rows[start + 3 + seat] = job.scores[seat]


def _outcome(ended: bool, winners: int) -> int:
    if not ended:
        return TRUNCATED
    if winners == 0:
        return NO_WINNER
    return SOLE if winners == 1 else SHARED


def _count_value(histogram: Histogram, value: int) -> None:
    place = value & (BINS - 1)
    while histogram.values[place] != value and histogram.counts[place] != 0:
        place = (place + 1) & (BINS - 1)
    if histogram.counts[place] == 0:
        if histogram.used == BINS - 1:
            raise OverflowError("one block of games has more than 4,000 different scores or lengths")
        histogram.values[place] = value
        histogram.used += 1
    histogram.counts[place] += 1


def _count_block(ctx: Context, job: Job) -> bool:
    """Move a finished block into the totals, and say whether they are nearly full."""
    block, totals = ctx._block, job.totals
    for index in range(len(job.ratios)):
        totals.products[index] += block[job.ratios[index].column] * block[job.ratios[index].over]
    if job.keeps_blocks:
        for column in range(job.columns):
            job.blocks[job.blocks_kept + column] = block[column]
        job.blocks_kept += job.columns
    largest = fullest = 0
    for column in range(job.columns):
        value = block[column]
        block[column] = 0
        totals.sums[column] += value
        totals.squares[column] += value * value
        largest |= abs(value)
        fullest |= totals.squares[column]
    if largest >= MAX_BLOCK_VALUE:
        raise OverflowError("a score, length or metric adds up to more than a billion in one block of games")
    return fullest >= _NEARLY_FULL
