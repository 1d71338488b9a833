import secrets
from dataclasses import dataclass, replace

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Match
from simkit.errors import InputError, blaming
from simkit.inputs.matches import match_of
from simkit.inputs.values import whole_numbers
from simkit.runner.interrupts import CtrlC
from simkit.stepping.playthrough import Playthrough, ending_of
from simkit.studies.common import planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.starting import stepper_for, with_roles_drawn
from simkit.studies.common.summary import match_summary
from simkit.studies.play.options import Options
from simkit.studies.play.result import PlayResult
from simkit.studies.play.terminal import converse


@dataclass(frozen=True)
class Plan:
    match: Match
    people: list[int]  # from 0


def plan(options: Options) -> Plan:
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    inputs = planning.rule_inputs_of(options, options.policy)
    match = match_of(replace(inputs, policy=options.policy, seed=seed, role=options.role))
    with blaming("seat"):
        people = [seat - 1 for seat in whole_numbers(options.seat, "--seat", 1, match.players)]
    if not people:
        raise InputError("give --seat, to say where you sit", key="seat")
    bots, adviser = iter(match.lineup), contender_of(match.game, "default")
    if len(people) < match.players:
        adviser = match.lineup[0]  # so that no policy has to be trained only for hints
    lineup = tuple(adviser if seat in people else next(bots) for seat in range(match.players))
    return Plan(with_roles_drawn(replace(match, lineup=lineup)), people)


def execute(plan: Plan) -> PlayResult:
    with CtrlC() as ctrl_c:
        stepper = stepper_for(plan.match, ctrl_c)
    playthrough = Playthrough(stepper, 0, plan.people)
    converse(playthrough)
    position = playthrough.position
    summary = match_summary("play", stepper.match, position.over)
    summary["cast"] = None  # roles may be secret
    return PlayResult(
        {
            **summary,
            "people": [seat + 1 for seat in plan.people],
            "length": position.turn,
            "unit": plan.match.game.unit,
            "scores": position.scores() if position.over else None,
            "winners": [seat + 1 for seat in position.winners()] if position.over else None,
            "ending": ending_of(position) or "You left the game.",
        }
    )


STUDY = Study(Options, plan, execute, PlayResult, is_step=False)
play = STUDY.function
