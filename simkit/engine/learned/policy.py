"""Seats a network at a table, as the policy `learned`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.engine.contract import call_policy, score
from simkit.engine.learned.lookahead import Lookahead, look_for_a_sure_win, new_lookahead, search_for
from simkit.engine.learned.shopping import ShoppingList, next_purchase
from simkit.engine.loop import Table, decide, sit_down
from simkit.engine.match import Contender, Match
from simkit.engine.network.features import Features, features_of
from simkit.engine.network.forward import forward_pass
from simkit.engine.network.layout import NetworkLayout, vectors
from simkit.engine.network.records import (
    MAX_OPTIONS,
    MOST_THINGS,
    PENDING_ROWS,
    READINGS_AT_ONCE,
    SOURCES_AT_ONCE,
    STRANGE_MOVES,
    Change,
    Model,
    Option,
    RolloutBuffer,
    Sighting,
    Step,
    StrangeMove,
    Workspace,
    many,
)
from simkit.engine.network.state_features import scores_are_public
from simkit.engine.network.thing_layout import thing_layout_of
from simkit.engine.network.thing_records import Description, Measured, Memo
from simkit.engine.network.weights import MAX_LEARNERS, Network
from simkit.engine.ruleset import Ruleset
from simkit.engine.search.tree import place_of
from simkit.kit import (
    NONE,
    Array,
    Context,
    GameState,
    Int64,
    Me,
    Moves,
    Policy,
    clear,
    field,
    kind_of,
    parameter,
    pick,
)
from simkit.kit.chance import next_bits, uniform
from simkit.kit.game import NoRules
from simkit.kit.memory import numbers
from simkit.kit.records import Link

NEAREST_RULES = -1
RIVALS_WEIGHT = 0.5  # below 1, so that a table where nobody scores is not as good as any other
_OPTIONS_FOR_A_STEP, _CHANGES_FOR_A_STEP = 16, 256
_TOO_MANY_OPTIONS = (
    f"a question has more than {MAX_OPTIONS:,} options, which is the limit for a learned player. Split it"
    " into several questions, or seat another policy, such as `random` or `search:rollout=random`"
)


class Learned(Me):
    decisions: Int64 = parameter(0, "if not 0, the most decisions that each learner practises", high=10**12)
    games: Int64 = parameter(0, "if not 0, the most games that it practises instead", high=10**11)
    learners: int = parameter(4, "how many learn, each on its own", low=1, high=MAX_LEARNERS)
    seed: int = parameter(0, "of their practice", high=2**31 - 1)
    start: Link[Table] = parameter("random", "a policy whose play they start from, and improve on")
    against: Link[Table] = parameter("", "a policy that they practise against alone, to find its weaknesses")
    after: int = parameter(
        NEAREST_RULES,
        "the earlier rules whose stored players they go on from: a number, 0 for none, or -1 for the nearest",
        low=-1,
        high=2**31 - 1,
    )
    mixed: bool = parameter(False, "whether each seat of a table gets another learner")
    workspace: Link[Workspace]
    real_game: Link[Context]  # whose number says which learner plays it, even within a search
    models: Array[Link[Model]] = field(MAX_LEARNERS)
    model_count: int
    games_in_a_block: int
    forward_address: Int64  # where forward_pass() is
    lookahead: Link[Lookahead]
    lookahead_address: Int64  # where its search is, or 0 in a game that cannot be looked ahead in
    reads_scores: bool
    shopping: ShoppingList
    random_opening: int  # decisions of each game that it makes at random, in practice


def play_as_learned(state: Any, rules: Any, moves: Moves, me: Learned) -> int:
    if len(moves) > MAX_OPTIONS:
        raise ValueError(_TOO_MANY_OPTIONS)
    workspace, steering = me.workspace, me._steering
    if steering.decisions < me.random_opening:
        steering.decisions += 1
        return pick(me.stream, moves)
    workspace.is_new_game = not steering.has_begun or workspace.seat != state.actor
    if workspace.is_new_game:
        steering.has_begun, workspace.seat = True, state.actor
        workspace.game = me.real_game._game
        learner = workspace.game // me.games_in_a_block + (state.actor if me.mixed else 0)
        workspace.model = me.models[learner % me.model_count]
        clear(me.shopping.taken)
    if workspace.is_new_game or workspace.last_turn != state.turn:
        workspace.last_move, workspace.last_turn = NONE, state.turn
    steering.decisions += 1
    workspace.decisions = steering.decisions
    if me.reads_scores:
        for seat in range(state.players):
            workspace.scores[seat] = score(state, rules, seat)
        if workspace.buffer.is_kept:
            workspace.standing = _standing(state, workspace.scores)
    sound = moves
    if me.lookahead_address:
        call_policy(me.lookahead_address, state, rules, moves, me.lookahead)
        sound = me.lookahead.sound
    workspace.advised = _advice(state, rules, moves, sound, me)
    workspace.planned = next_purchase(me.shopping, sound, steering.decisions)
    workspace.luck = uniform(me.stream)
    place = call_policy(me.forward_address, state, rules, sound, workspace)
    steering.outlook = workspace.outlook
    move: int = sound[workspace.advised if _is_out_of_its_depth(workspace) else place]
    workspace.last_move = move if kind_of(move) < workspace.model.kinds else NONE
    return move


def _is_out_of_its_depth(workspace: Workspace) -> bool:
    """A game twice as long as those that it practised is left to its adviser, which knows how to end it."""
    return (
        not workspace.is_exploring
        and workspace.advised != NONE
        and workspace.decisions > workspace.model.patience // 2
    )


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
    if me.workspace.is_new_game:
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
    pinned=("decisions", "games", "learners", "seed", "after", "mixed"),
    version=7,
)


def is_learned(contender: Contender) -> bool:
    return contender.policy.choose is play_as_learned


def learners_in(match: Match) -> int:
    """They take turns, a block of games each. It is 1 at a table where nobody has learned."""
    return max(len(each.networks) or 1 for each in match.all_policies())


def kernel_build(build: Build) -> Build:
    """The network's own code is the same for every game. So it needs no guards, and is always optimised."""
    if build.mode is Mode.UNCOMPILED:
        return build
    return build.in_mode(Mode.FAST)


def new_buffer(features: Features, steps: int = 0) -> RolloutBuffer:
    """With no steps, it is for a player that does not learn."""
    buffer = RolloutBuffer()
    buffer.is_kept, buffer.step_room = steps > 0, steps + 1
    buffer.option_room = steps * _OPTIONS_FOR_A_STEP + 2 * MAX_OPTIONS
    buffer.change_room = steps * _CHANGES_FOR_A_STEP
    buffer.steps, buffer.options = many(Step, buffer.step_room), many(Option, buffer.option_room)
    buffer.thing_room = steps * _OPTIONS_FOR_A_STEP + 2 * MOST_THINGS
    buffer.changes, buffer.descriptions = (
        many(Change, buffer.change_room + PENDING_ROWS),
        many(Description, buffer.thing_room),
    )
    if steps:
        buffer.sightings = many(Sighting, len(features.subjects))
        buffer.strange_moves = many(StrangeMove, STRANGE_MOVES)
    return buffer


@lru_cache(maxsize=4 * MAX_LEARNERS)
def _model_of(network: Network, ruleset: Ruleset) -> Model:
    return NetworkLayout(network, ruleset).model()


def _make_room(workspace: Workspace, ruleset: Ruleset, reads_things: bool) -> None:
    features = features_of(ruleset)
    readings = max(features.reading_counts)
    sources = readings // READINGS_AT_ONCE + SOURCES_AT_ONCE
    workspace.words, workspace.new_words, workspace.lengths = (numbers(sources) for _ in range(3))
    workspace.values, workspace.changed = numbers(readings), numbers(readings + 1)
    workspace.buffer = new_buffer(features)
    if reads_things:
        things = thing_layout_of(ruleset)
        workspace.values, workspace.unit_counts = numbers(things.cell_count), numbers(things.cell_count)
        workspace.measured = many(Measured, things.thing_count)
        workspace.offsets = numbers(things.probe_count + 1)
        workspace.memos, workspace.things = many(Memo, things.memo_count), vectors(things.memo_count + 1)


def equip(me: Any, networks: Sequence[Network], match: Match, build: Build, real_game: Context) -> None:
    """Give a new record of the policy all that it needs to play."""
    ruleset = match.ruleset
    features = features_of(ruleset)
    me.real_game, me.games_in_a_block = real_game, len(match.seatings)
    is_a_trainee = not networks
    reads_things = is_a_trainee or any(each.reads_things for each in networks)
    _make_room(me.workspace, ruleset, reads_things)
    for number, network in enumerate(networks):
        me.models[number] = _model_of(network, ruleset if network.reads_things else features.ruleset)
    me.model_count, me.reads_scores = len(networks), scores_are_public(ruleset.game)
    layouts = [GameState._struct, NoRules._struct, Table().moves._layout, Workspace._struct]
    search = search_for(ruleset)
    if search is look_for_a_sure_win and not all(each.takes_sure_wins for each in networks):
        search = None  # a saved player goes on playing as it did
    if search:
        me.lookahead = lookahead = new_lookahead(ruleset.game, is_for_practice=is_a_trainee)
        arguments = [ruleset.game.state._struct, ruleset.game.rules._struct, layouts[2], lookahead._layout]
        me.lookahead_address = build.code(search, arguments, int).address
    me.forward_address = kernel_build(build).code(forward_pass, layouts, int).address
