from dataclasses import dataclass, replace

from simkit.engine.builtin_policies import RANDOM, contender_of, policies_of
from simkit.engine.learned.policy import LEARNED, is_learned
from simkit.engine.match import Contender, Match
from simkit.engine.network.weights import FIXED_ROWS, Network
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.matches import contenders_of, policy_texts
from simkit.inputs.players import SavedPlayer, player_as_text
from simkit.inputs.policies import POLICY_FILE, read_policy, with_values
from simkit.inputs.values import whole_number
from simkit.kit.settings import Value
from simkit.runner.players import has_a_learner
from simkit.runner.training_runs import training_runs_of
from simkit.studies.common import aims, duels, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session
from simkit.studies.common.summary import as_measure
from simkit.studies.learn import judging
from simkit.studies.learn.options import Options
from simkit.studies.learn.result import LearnResult
from simkit.studies.learn.summary import LearnSummary
from simkit.studies.learn.training import Course, train_with_checkpoints

DEFAULT_DECISIONS = 16_000_000
_CURVE_FROM = 1 / 40  # of the practice
SMALL_SEARCH = "search:iterations=50,rollout=random"


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    player: Contender  # before it has learned
    earlier: Network | None  # a saved player to go on from
    rivals: list[Contender]


def plan(options: Options) -> Plan:
    inputs = planning.inputs_of(options, options.against)
    game = inputs.game
    if policies_of(game)["learned"] is not LEARNED:
        raise InputError(f"{game.name} has a policy of its own called learned; rename it", key="game")
    match, named = contenders_of(replace(inputs, policy=policy_texts(options.policy) or ["random"]))
    if len(named) > 1:
        raise InputError("learn takes one --policy to build on; name its rivals with --against", key="policy")
    start, earlier = _read_start(named[0])
    player = with_values(contender_of(game, "learned"), _parameters(options, match, start), match.ruleset)
    with blaming("against"):
        rivals = [read_policy(text, match.ruleset) for text in policy_texts(options.against)]
    rivals = list(dict.fromkeys(rivals or _usual_rivals(match, start)))
    if any(rival.label == player.label for rival in rivals):
        raise InputError("--against names the very player that is to be trained", key="against")
    tasks = [Task(duels.duel(match, player, rival), (judging.FEWEST_GAMES,)) for rival in rivals]
    return Plan(
        match=match,
        player=player,
        earlier=earlier,
        rivals=rivals,
        out=planning.read_out(options),
        workload=planning.workload_of(tasks, options),
    )


def _read_start(given: Contender) -> tuple[Contender, Network | None]:
    """The bot to build on, and the network to go on from."""
    start, earlier = given, None
    if is_learned(given):
        inner = dict(given.values)["start"]
        assert isinstance(inner, Contender)
        start, earlier = inner, given.networks[0] if given.networks else None
    if any(map(is_learned, start.with_inner())):
        raise InputError(f"--policy {start.label} cannot be built on, as it has to learn too", key="policy")
    return start, earlier


def _parameters(options: Options, match: Match, start: Contender) -> dict[str, Value | Contender]:
    """Those of the policy `learned` that is the same player."""
    if options.games is not None and options.decisions is not None:
        raise InputError("give --games or --decisions, not both", key="decisions")
    values: dict[str, Value | Contender] = {"learners": 1}
    if options.games is not None:
        values["games"] = planning.read_games(options.games, 0, 10**11)
    else:
        with blaming("decisions"):
            given = DEFAULT_DECISIONS if options.decisions is None else options.decisions
            values["decisions"] = whole_number(given, "--decisions", 1000, 10**12)
    if match.seed:
        values["seed"] = match.seed % 2**31
    if start.policy is not RANDOM:
        values["start"] = start
    return values


def _usual_rivals(match: Match, start: Contender) -> list[Contender]:
    own = [contender_of(match.game, each.name) for each in match.game.policies]
    bots = [each for each in (start, *own) if each.policy is not RANDOM]
    bots = [bot for bot in bots if not has_a_learner(duels.duel(match, bot, bot))]
    return [*bots, contender_of(match.game, "random"), read_policy(SMALL_SEARCH, match.ruleset)]


def execute(plan: Plan) -> LearnResult:
    with open_session(plan, "learn", LearnResult) as session:
        (training_run,) = training_runs_of(plan.player, plan.match)
        training_run = replace(training_run, earlier=plan.earlier)
        course = train_with_checkpoints(session, training_run)
        network = course.progress.network
        player = replace(plan.player, networks=(network,))
        if plan.earlier:
            player = replace(player, label="learned")  # no parameters would train the same player again
        result = LearnResult(_summary(session, plan, player, course, training_run.setup.bot))
        result._player = player_as_text(
            SavedPlayer((network,), training_run.setup.start.label), plan.match.ruleset
        )
        return session.finish(result)


def _summary(
    session: Session, plan: Plan, player: Contender, course: Course, met: Contender | None
) -> LearnSummary:
    match, network = replace(plan.match, lineup=(player,) * plan.match.players), player.networks[0]
    before = plan.earlier.history if plan.earlier else None
    rows = judging.against(session, match, player, plan.rivals, met)
    table = judging.yardstick(match, player, plan.rivals, rows)
    decisions = network.history.decisions - (before.decisions if before else 0)
    games = network.history.games - (before.games if before else 0)
    finished = replace(network, history=network.history._replace(decisions=decisions, games=games))
    selves = [each for each in course.milestones if each.history.decisions >= _CURVE_FROM * decisions]
    curve = judging.curve(session, match, player, [*selves, finished], table)
    halfway = course.shortcut.network if course.shortcut else finished
    gain, verdict = judging.late_gain(session, match, player, halfway)
    start = dict(player.values)["start"]
    assert isinstance(start, Contender)
    others = [Task(duels.duel(match, rival, rival), ()) for rival in plan.rivals]
    return {
        **session.summary("learn", match, others),
        "policy": f"@{plan.out / POLICY_FILE}" if plan.out else player.label,
        "start": None if start.policy is RANDOM else start.label,
        "aim": aims.aim_at(match),
        "unit": match.game.unit,
        "practice_decisions": decisions,
        "practice_games": games,
        "kept_to_the_bot": start.policy is not RANDOM and network.names == FIXED_ROWS,
        "curve_against": table.label if match.has_rivals else None,
        "curve": curve,
        "late_gain": as_measure(gain),
        "verdict": verdict if halfway is not finished else "undecided",
        "against": rows,
    }


STUDY = Study(Options, plan, execute, LearnResult)
learn = STUDY.function
