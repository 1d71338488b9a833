"""Hashes that change whenever the games would."""

from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from simkit.engine import batch, contract
from simkit.engine import watch as watching
from simkit.engine.build import Build, ask
from simkit.engine.columns import Columns
from simkit.engine.learned.shipped import networks_of
from simkit.engine.match import Contender, Match
from simkit.engine.naming import cards_named
from simkit.engine.network.features import Features, features_of
from simkit.engine.network.forward import forward_pass
from simkit.engine.network.history import cards_in, rules_digest
from simkit.engine.network.thing_layout import thing_layout_of
from simkit.engine.network.weights import Network
from simkit.engine.outside import OutsidePolicy
from simkit.engine.ruleset import Ruleset
from simkit.engine.sources import code_digest
from simkit.engine.task import Task
from simkit.engine.training.learner import TrainingRun
from simkit.engine.watch.cards import decks_of
from simkit.kit import Policy, Record
from simkit.kit.memory import Layout, Row, Scalar, Struct


def _described(layout: Layout) -> str:
    if isinstance(layout, Struct) and issubclass(layout.view, Record):
        fields = layout.view._fields
        return repr(
            [(name, fields[name].seen_by, _described(of)) for name, (_, of) in layout.members.items()]
        )
    if isinstance(layout, Row):
        return f"{layout.length, layout.grows} of {_described(layout.item)}"
    return repr(layout) if isinstance(layout, Scalar) else "link"


def game_code(build: Build) -> list[str]:
    game = build.game
    functions = [build.fingerprint(function) for function in (batch.play_games, contract.resample)]
    layouts = [_described(game.state._struct), _described(game.rules._struct)]
    return [*functions, *layouts, game.kind, game.aim, repr(len(game.chance or ()))]


def policy_code(policy: Policy, build: Build) -> str:
    if isinstance(policy, OutsidePolicy):
        return policy.unique_key
    return build.fingerprint(ask, policy.choose) + _described(policy.me._struct)


def _network(network: Network, ruleset: Ruleset, build: Build) -> object:
    """It finds its rows by the names of what it reads, so those decide its play too."""
    things = network.reads_things and _things_digest(ruleset)
    return network.digest, build.fingerprint(forward_pass), _features_digest(features_of(ruleset)), things


@lru_cache(maxsize=8)
def _things_digest(ruleset: Ruleset) -> str:
    return digest(thing_layout_of(ruleset).names)


@lru_cache(maxsize=8)
def _features_digest(features: Features) -> str:
    return digest([list(features.meanings.items()), list(features.kinds)])


def _seat(contender: Contender, match: Match, build: Build) -> object:
    ruleset = match.ruleset
    return [
        (
            policy_code(each.policy, build),
            [(key, value) for key, value in each.values if not isinstance(value, Contender)],
            cards_named(each.policy, dict(each.values), ruleset),
            each.noise,
            (each.bans + match.bans, each.musts),
            [_network(network, ruleset, build) for network in networks_of(each, ruleset)],
        )
        for each in contender.with_inner()
    ]


def _match(match: Match, build: Build) -> object:
    rules, columns = match.ruleset, Columns(match)
    spans = columns.spans.values()
    return (
        (bytes(rules.record()._memory), rules.values["max_turns"], rules.values["max_decisions"]),
        [_seat(contender, match, build) for contender in match.contenders],
        (match.policy_seatings, match.role_seatings, match.seed, match.borrowed),
        match.draws_roles and (match.cast, match.mirrors, match.challenger),
        [match.teams(casting) for casting in match.castings],
        [
            (int(span.metric.event), span.metric.measure, span.metric.per, span.items, span.seats)
            for span in spans
        ],
        # A variant is paired with its baseline by the names of their figures.
        [(name, column.index, column.over) for name, column in columns.by_name.items()],
    )


def digest(parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


def task_key(task: Task, build: Build) -> str:
    """Of the code, the rules, the policies and the seed, but not of how many games are wanted."""
    decks = [(deck.dealt, [(kind, kind.name) for kind in deck.uses]) for deck in decks_of(build.game)]
    topics = [metric.topic for metric in build.game.metrics]
    watch = task.watch and (task.watch, watching.VERSION, decks, topics, build.game.unit)
    return digest([game_code(build), watch, *(_match(match, build) for match in task.matches)])


def training_key(training_run: TrainingRun, build: Build) -> str:
    """Changes whenever the learner would end with another network."""
    setup, earlier = training_run.setup, training_run.earlier
    match, rules = setup.match, setup.match.ruleset
    return digest(
        [
            (learning_code(), game_code(build), _match(match, build)),
            (
                _features_digest(features_of(rules)),
                cards_in(rules),
                rules_digest(rules),
                code_digest(rules.game),
            ),
            [_seat(each, match, build) for each in (setup.start, setup.bot) if each],
            (setup.meets_only_the_bot, setup.handicaps),
            (training_run.budget, training_run.counts_games, training_run.goes_on_by, training_run.stage),
            earlier and (earlier.digest, earlier.history),
        ]
    )


@cache
def learning_code() -> str:
    engine = Path(__file__).parent
    files = [path for folder in ("network", "learned", "training") for path in (engine / folder).glob("*.py")]
    return digest([path.read_bytes() for path in sorted([*files, engine / "vectors.py"])])
