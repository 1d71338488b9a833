"""Good players for a table, and the same players once they have got used to a ban or a must."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.engine.builtin_policies import RANDOM, can_learn, contender_of, policies_of
from simkit.engine.learned.policy import LEARNED, is_learned
from simkit.engine.match import Contender, Match
from simkit.engine.network.weights import MAX_LEARNERS
from simkit.engine.search import search
from simkit.engine.task import Task
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.self_play import Handicap, TrainingSetup
from simkit.errors import blaming
from simkit.inputs.arguments import Count
from simkit.inputs.policies import MAX_NESTING, keys_written, with_values
from simkit.inputs.values import whole_number
from simkit.kit.settings import Value
from simkit.runner.training_runs import RELEARNING, practice_table
from simkit.studies.common import duels
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session, reseeded

USUAL_DECISIONS = 4_000_000
_MOST_ADAPTING = 2  # handicaps that get a full share of practice. More than that divide the same.
_ADAPTING_SEED = 2**31  # beyond any seed of a learned policy


def read_decisions(decisions: Count, default: int = USUAL_DECISIONS) -> int:
    with blaming("decisions"):
        return default if decisions is None else whole_number(decisions, "--decisions", 1000, 10**12)


def has_good_players(match: Match) -> bool:
    return can_learn(match.game) and policies_of(match.game)["learned"] is LEARNED


def can_be_practised_with(policy: Contender) -> bool:
    """A search is too slow to be asked at every decision of training."""
    is_slow = any(each.policy.choose is search for each in policy.with_inner())
    return not is_slow and policy.label.count("(") < MAX_NESTING - 1


def can_be_built_on(policy: Contender) -> bool:
    """Random play has no advice."""
    return policy.policy is not RANDOM and can_be_practised_with(policy)


def with_practice(match: Match, decisions: int, is_given: bool) -> Match:
    """A learned policy whose budget was left open gets this one, if that was asked for or is unusual.

    Otherwise it is the very player that `run` seats, so the two agree and it is trained only once.
    """
    policy = match.lineup[0]
    has_a_budget = bool(policy.networks or keys_written(policy.label) & {"decisions", "games"})
    if not is_learned(policy) or has_a_budget or (decisions == USUAL_DECISIONS and not is_given):
        return match
    return seated(match, with_values(policy, {"decisions": decisions}, match.ruleset))


def seated(match: Match, policy: Contender) -> Match:
    return replace(match, lineup=(policy,) * match.players)


def good_table(match: Match, decisions: int) -> Match:
    """The match's own policy if that learns, and otherwise one that learns on top of it."""
    usual = match.lineup[0]
    if is_learned(usual):
        return match
    values: dict[str, Value | Contender] = {"start": usual} if can_be_built_on(usual) else {}
    values["decisions"] = decisions
    return seated(match, with_values(contender_of(match.game, "learned"), values, match.ruleset))


def handicapped(player: Contender, handicap: Handicap, label: str = "challenger") -> Contender:
    return replace(player, label=label, bans=player.bans + handicap.bans, musts=player.musts + handicap.musts)


def alone_at(match: Match, lone: Contender, table: Contender, games: int, *deals: int) -> Task:
    """`deals` are any numbers that no other task of the study has."""
    duel = duels.duel(reseeded(match, *deals), lone, table)
    return Task(duel, (read_blocks(games, duel),))


def adapted(
    session: Session,
    match: Match,
    player: Contender,
    handicaps: Sequence[Handicap],
    decisions: int,
    table: Contender | None = None,
) -> list[Contender]:
    """For each handicap, a trained player that has gone on practising with it.

    One player practises them all, and is told which it has. Without a `table`, the other seats are copies of
    it with the first handicap. They learn too, so it cannot live on some flaw of theirs.
    """
    start = dict(player.values)["start"]
    assert isinstance(start, Contender)
    budget = max(1, decisions // RELEARNING) * min(len(handicaps), _MOST_ADAPTING)
    training_runs = []
    for number, network in enumerate(player.networks):
        # Each meets the very players that it will be judged against.
        rival = table and replace(table, networks=table.networks[number : number + 1] or table.networks)
        practice = practice_table(match, _ADAPTING_SEED, number)
        setup = TrainingSetup(practice, start, rival, bool(rival) and match.has_rivals, tuple(handicaps))
        training_runs.append(TrainingRun(setup, budget, earlier=network, goes_on_by="adapting"))
    networks = session.workload.players.learners.train_all(training_runs, session.ctrl_c)
    return [
        replace(handicapped(player, handicap), networks=tuple(each.when_told(number) for each in networks))
        for number, handicap in enumerate(handicaps)
    ]


def afresh(session: Session, match: Match, handicaps: Sequence[Handicap], decisions: int) -> list[Contender]:
    """For each handicap, one player that learns from nothing at tables where everyone has it."""
    random, practice = contender_of(match.game, "random"), practice_table(match, _ADAPTING_SEED, MAX_LEARNERS)
    training_runs = [
        TrainingRun(TrainingSetup(practice, random, handicaps=(each,)), decisions) for each in handicaps
    ]
    networks = session.workload.players.learners.train_all(training_runs, session.ctrl_c)
    learned = contender_of(match.game, "learned")
    return [
        replace(handicapped(learned, each), networks=(network.when_told(0),))
        for each, network in zip(handicaps, networks, strict=True)
    ]
