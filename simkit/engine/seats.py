"""Makes the records of tables and seats, with each policy's code and parameters in place."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simkit.engine.build import Build, Code, ask
from simkit.engine.builtin_policies import RANDOM
from simkit.engine.contract import Flag
from simkit.engine.learned.policy import LEARNED, equip, play_as_learned
from simkit.engine.learned.shipped import networks_of, shipped_networks
from simkit.engine.loop import Table
from simkit.engine.match import Contender, Match
from simkit.engine.naming import fill_cards
from simkit.engine.outside import OutsidePolicy
from simkit.engine.ruleset import Ruleset
from simkit.engine.search import make_room, search
from simkit.kit import Context, Game, Me, Policy
from simkit.kit.context import new_context
from simkit.kit.memory import Pointer, allocate
from simkit.kit.policy import parameters_of
from simkit.kit.settings import fill


def context_for(game: Game) -> Context:
    return new_context(len(game.chance or ()), len(game.events._all))


def new_table(ruleset: Ruleset, halt: Flag) -> Table:
    table = Table()
    table.halt = halt
    table.max_turns, table.max_decisions = (
        int(ruleset.values["max_turns"]),
        int(ruleset.values["max_decisions"]),
    )
    return table


def policy_code(policy: Policy, build: Build) -> Code:
    game = build.game
    arguments = [game.state._struct, game.rules._struct, Table().moves._layout, policy.me._struct]
    return build.code(ask, arguments, int, choose=policy.choose)


def only_looks_at_the_table(policy: Policy, players: int) -> bool:
    """The others redeal, or read the whole state, and so need what each seat remembers."""
    reads_all = isinstance(policy, OutsidePolicy) or policy.choose in (search, play_as_learned)
    return not reads_all and not shipped_networks(policy, players)


def may_redeal(contender: Contender) -> bool:
    policies = [each.policy for each in contender.with_inner()]
    return any(isinstance(policy, OutsidePolicy) or policy.choose is search for policy in policies)


def new_me(contender: Contender, match: Match, build: Build, halt: Flag, real_game: Context) -> Me:
    if not shipped_networks(contender.policy, match.players):
        return _new_me(contender, match, build, halt, real_game)
    networks = networks_of(contender, match.ruleset)
    me: Any = _new_me(
        replace(contender, policy=LEARNED, values=(), networks=networks), match, build, halt, real_game
    )
    me.start = advisers = new_table(match.ruleset, halt)
    for seat in range(match.players):
        advisers.seated[seat] = _new_me(
            replace(contender, noise=0.0, musts=()), match, build, halt, real_game
        )
    return me  # type: ignore[no-any-return]


def restrict(
    steering: Any, noise: float, bans: Sequence[tuple[int, int]], musts: Sequence[tuple[int, int]]
) -> None:
    steering.noise, steering.restricted = noise, bool(noise or bans or musts)
    for moves, listed in ((bans, steering.bans), (musts, steering.musts)):
        listed.clear()
        for kind, item in moves:
            entry = listed.add()
            entry.kind, entry.item = kind, item


def _new_me(contender: Contender, match: Match, build: Build, halt: Flag, real_game: Context) -> Me:
    policy, values, ruleset = contender.policy, dict(contender.values), match.ruleset
    me = policy.me()
    fill(me, values)
    fill_cards(me, policy, values, ruleset)
    steering = me._steering
    if isinstance(policy, OutsidePolicy):
        steering.code = policy.address(match, build, real_game)
    elif policy is not RANDOM:
        steering.code = policy_code(policy, build).address
    restrict(steering, contender.noise, (*contender.bans, *match.bans), contender.musts)

    kept = {*Me._fields, *parameters_of(policy)}
    for name, (offset, layout) in policy.me._struct.members.items():
        inner = values.get(name)
        if isinstance(inner, Contender):
            table = new_table(ruleset, halt)
            for seat in range(ruleset.players):
                table.seated[seat] = new_me(inner, match, build, halt, real_game)
            setattr(me, name, table)
        elif isinstance(layout, Pointer):
            is_context = layout.target is Context._struct
            setattr(me, name, context_for(build.game) if is_context else allocate(layout.target))
        elif name not in kept and policy.choose is not play_as_learned:
            steering.memory_start = steering.memory_start or offset
            steering.memory_size = offset + layout.size - steering.memory_start
    if policy.choose is play_as_learned:
        equip(me, contender.networks, match, build, real_game)
    if policy.choose is search:
        make_room(me, build.game)
    return me
