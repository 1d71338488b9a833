"""Seats a network at a table, as the policy `learned`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.engine.contract import call_policy, score
from simkit.engine.learning.foresight import Foresight, can_be_foreseen, foresee, new_foresight
from simkit.engine.learning.network import MAX_LEARNERS, Network
from simkit.engine.learning.readings import scores_are_public
from simkit.engine.learning.records import (
    READINGS_AT_ONCE,
    STRANGE_MOVES,
    Brain,
    Change,
    Journal,
    Mind,
    News,
    Option,
    Sighting,
    Step,
    StrangeMove,
    many,
)
from simkit.engine.learning.senses import Senses, senses_of
from simkit.engine.learning.thinking import think
from simkit.engine.learning.wiring import Wiring
from simkit.engine.loop import Table, decide, sit_down
from simkit.engine.match import Contender, Match
from simkit.engine.search.tree import place_of
from simkit.kit import NONE, Array, Context, GameState, Int64, Me, Moves, Policy, field, parameter
from simkit.kit.chance import next_bits, uniform
from simkit.kit.game import NoRules
from simkit.kit.memory import numbers
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import Link

LEAST_CHANCE = 0.5  # in earnest play, a move must be this near to the likeliest
RIVALS_WEIGHT = 0.5  # below 1, so that a table where nobody scores is not as good as any other
_OPTIONS_FOR_A_STEP, _CHANGES_FOR_A_STEP = 16, 128


class Learned(Me):
    decisions: Int64 = parameter(
        4_000_000, "the most decisions that each learner practises", low=1000, high=10**12
    )
    games: Int64 = parameter(0, "if not 0, the most games that it practises instead", high=10**11)
    learners: int = parameter(4, "how many learn, each on its own", low=1, high=MAX_LEARNERS)
    seed: int = parameter(0, "of their practice", high=2**31 - 1)
    start: Link[Table] = parameter("random", "a policy whose play they start from, and improve on")
    against: Link[Table] = parameter("", "a policy that they practise against alone, to find its weaknesses")
    mind: Link[Mind]
    real_game: Link[Context]  # whose number says which learner plays it, even within a search
    brains: Array[Link[Brain]] = field(MAX_LEARNERS)
    brain_count: int
    games_in_a_block: int
    thinking: Int64  # where think() is
    foresight: Link[Foresight]
    foreseeing: Int64  # where foresee() is, or 0 in a game that cannot be foreseen
    reads_scores: bool


def play_as_learned(state: Any, rules: Any, moves: Moves, me: Learned) -> int:
    mind, steering = me.mind, me._steering
    mind.is_new_game = not steering.has_begun or mind.seat != state.actor
    if mind.is_new_game:
        steering.has_begun, mind.seat = True, state.actor
        mind.game = me.real_game._game
        mind.brain = me.brains[mind.game // me.games_in_a_block % me.brain_count]
    steering.decisions += 1
    mind.decisions = steering.decisions
    if me.reads_scores:
        for seat in range(state.players):
            mind.scores[seat] = score(state, rules, seat)
        if mind.journal.is_kept:
            mind.standing = _standing(state, mind.scores)
    sound = moves
    if me.foreseeing:
        call_policy(me.foreseeing, state, rules, moves, me.foresight)
        sound = me.foresight.sound
    mind.advised = _advice(state, rules, moves, sound, me)
    mind.luck = uniform(me.stream)
    place = call_policy(me.thinking, state, rules, sound, mind)
    steering.outlook = mind.outlook
    return sound[mind.advised if _is_out_of_its_depth(mind) else place]


def _is_out_of_its_depth(mind: Mind) -> bool:
    """A game twice as long as those that it practised is left to its adviser, which knows how to end it."""
    is_in_earnest = mind.least_chance > 0
    return is_in_earnest and mind.advised != NONE and mind.decisions > mind.brain.patience // 2


def _standing(state: GameState, scores: Array[int]) -> float:
    """rewards.py works out the same for the end of a game."""
    ours = theirs = rivals = 0
    for seat in range(state.players):
        if state.team[seat] == state.team[state.actor]:
            ours += scores[seat]
        else:
            theirs += scores[seat]
            rivals += 1
    return ours / (state.players - rivals) - RIVALS_WEIGHT * theirs / max(1, rivals)


def _advice(state: Any, rules: Any, moves: Moves, sound: Moves, me: Learned) -> int:
    """The place of the bot's move among the sound ones, if it is there."""
    table = me.start
    bot = table.seated[state.actor]
    if bot._steering.code == 0:
        return NONE
    if me.mind.is_new_game:
        sit_down(bot, next_bits(me.stream))
    table.moves.clear()
    for move in moves:
        table.moves.append(move)
    return place_of(sound, decide(state, rules, table, bot))


LEARNED = Policy(
    "learned",
    "Learns the game by playing it, from the rules alone, and then plays at speed.",
    play_as_learned,
    Learned,
    pinned=("decisions", "games", "learners", "seed"),
    version=3,
)


def is_learned(contender: Contender) -> bool:
    return contender.policy.choose is play_as_learned


def learners_in(match: Match) -> int:
    """They take turns, a block of games each. It is 1 at a table where nobody has learned."""
    return max(len(each.networks) or 1 for each in match.all_policies())


def kernel_build(build: Build) -> Build:
    """The network's own code needs none of the guards that a user's rules get."""
    if build.mode in (Mode.FAST, Mode.UNCOMPILED):
        return build
    return build.in_mode(Mode.FAST)


def new_journal(senses: Senses, steps: int = 0) -> Journal:
    """With no steps, it is for a player that does not learn."""
    journal = Journal()
    journal.is_kept, journal.step_room = steps > 0, steps + 1
    journal.option_room = steps * _OPTIONS_FOR_A_STEP + 2 * MAX_MOVES
    journal.change_room = steps * _CHANGES_FOR_A_STEP
    journal.steps, journal.options = many(Step, journal.step_room), many(Option, journal.option_room)
    journal.changes = many(Change, journal.change_room)
    if steps:
        journal.sightings = many(Sighting, len(senses.subjects))
        journal.strange_moves = many(StrangeMove, STRANGE_MOVES)
    return journal


@lru_cache(maxsize=4 * MAX_LEARNERS)
def _brain_of(network: Network, senses: Senses) -> Brain:
    return Wiring(network, senses).brain()


def equip(me: Any, networks: Sequence[Network], match: Match, build: Build, real_game: Context) -> None:
    """Give a new record of the policy all that it needs to play."""
    ruleset = match.ruleset
    senses = senses_of(ruleset)
    me.real_game, me.games_in_a_block = real_game, len(match.seatings)
    readings = READINGS_AT_ONCE * max(len(looks) for looks in senses.looks)  # at the most
    mind = me.mind
    mind.words, mind.values, mind.journal = numbers(readings), numbers(readings), new_journal(senses)
    mind.changed, mind.news = numbers(readings + 1), many(News, readings + 1)
    mind.least_chance = LEAST_CHANCE
    for number, network in enumerate(networks):
        me.brains[number] = _brain_of(network, senses)
    me.brain_count, me.reads_scores = len(networks), scores_are_public(ruleset.game)
    layouts = [GameState._struct, NoRules._struct, Table().moves._layout, Mind._struct]
    if can_be_foreseen(ruleset):
        me.foresight = foresight = new_foresight(ruleset.game)
        arguments = [ruleset.game.state._struct, ruleset.game.rules._struct, layouts[2], foresight._layout]
        me.foreseeing = build.code(foresee, arguments, int).address
    me.thinking = kernel_build(build).code(think, layouts, int).address
