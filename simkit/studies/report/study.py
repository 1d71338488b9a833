from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from simkit.errors import Interrupted, blaming
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.values import lookup, real_number, several_names
from simkit.render.progress import progress_bar
from simkit.studies.common import good_play, phrases, planning, saving
from simkit.studies.common.criteria import read_aims
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session
from simkit.studies.report import sections
from simkit.studies.report.brief import EFFORTS, Brief, games_for
from simkit.studies.report.causes import with_symptoms_joined
from simkit.studies.report.fairness import verdict_at
from simkit.studies.report.findings import Raised, Recheck, as_rows, cautions_in, raised_in
from simkit.studies.report.options import Options
from simkit.studies.report.result import FORMATS, HTML_FILE, MARKDOWN_FILE, ReportResult
from simkit.studies.report.section import Work
from simkit.studies.report.summary import Main, ReportSummary
from simkit.studies.run.other_play import with_play_tested
from simkit.studies.run.summarising import counts_of, summarise

_MAX_GAMES = planning.MAX_GAMES // 100  # for one table, since a report plays many


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    brief: Brief
    effort: str
    pace: float
    main: Work[Main]
    sections: dict[str, Work[Any] | None]
    rechecks: bool  # whether to look again at its findings with learned players
    flags: list[str]  # that repeat it, besides those of the match


def plan(options: Options) -> Plan:
    match = uniform_match_of(planning.inputs_of(options), "report")
    with blaming("effort"):
        effort = lookup("effort", options.effort, EFFORTS)
    with blaming("section"):
        only = [lookup("section", each, sections.NAMES) for each in several_names(options.section, "section")]
    with blaming("pace"):
        pace = match.game.pace
        if options.pace is not None:
            pace = real_number(options.pace, "--pace (seconds)", 0.01, 10**6)
    games = None if options.games is None else planning.read_games(options.games, 0, _MAX_GAMES)
    criteria = read_aims(match, options)
    out = planning.read_out(options) or Path("results", f"{match.game.name}-report")

    decisions = good_play.read_decisions(options.decisions, EFFORTS[effort].practice)
    match = good_play.with_practice(match, decisions, options.decisions is not None)
    brief = Brief(match, criteria, games or games_for(match, EFFORTS[effort]), EFFORTS[effort], decisions)
    works = {name: sections.named(name).plan(brief) for name in sections.NAMES if name in only or not only}
    main = _plan_main(brief)
    tasks = [task for work in (main, *works.values()) if work for task in work.tasks]

    flags = ["--effort", effort]
    given = {
        "--games": games,
        "--decisions": options.decisions,
        "--pace": options.pace,
        "--target": options.target,
    }
    for flag, value in given.items():
        if value is not None:
            flags += [flag, str(value)]
    if 100 * criteria.tolerance != Options.tolerance:
        flags += ["--tolerance", str(options.tolerance)]
    for name in only:
        flags += ["--section", name]
    return Plan(
        brief=brief,
        effort=effort,
        pace=pace,
        main=main,
        sections=works,
        rechecks=not only and good_play.has_good_players(match),
        flags=flags,
        out=out,
        workload=planning.workload_of(tasks, options),
    )


def _plan_main(brief: Brief) -> Work[Main]:
    match = brief.match
    task = brief.task(match, 2)

    def do(session: Session) -> Main:
        (tally,) = session.play([task])
        criteria = with_play_tested(session, match, brief.criteria, tally, in_full=True)
        counts = counts_of(match, criteria, tally)
        return {
            "run": summarise(session.as_played(match), criteria, tally, True),
            "table": verdict_at(match, criteria, tally),
            "topics": {each.name: each.topic for each in match.game.metrics if each.topic},
            "lengths": counts["lengths"],
            "scores": counts["scores"],
        }

    return Work([task], do)


def execute(plan: Plan) -> ReportResult:
    with open_session(plan, "report", ReportResult, lambda: _file_names(plan)) as session:
        session.remembers = True  # several sections look at the same games
        main = plan.main.do(session)
        found: dict[str, object] = {}
        with progress_bar(len(plan.sections), "sections") as show_progress:
            for name, work in plan.sections.items():
                found[name] = work.do(session) if work else None
                if session.ctrl_c.pressed:
                    raise Interrupted from session.ctrl_c.caught
                show_progress(len(found))
        played = session.summary("report", plan.brief.match, plan.workload.tasks)
        summary: ReportSummary = {
            **played,
            "main": main,
            "sections": found,
            "effort": plan.effort,
            "tolerance": plan.brief.criteria.tolerance,
            "pace": plan.pace,
            "repeat": phrases.command(played, "report", *plan.flags),
            "findings": [],
            "cautions": [],
        }
        raised = with_symptoms_joined(summary, plan.brief, partial(_look_again, session, summary))
        is_hand_written = summary["played_by"][0]["kind"] != "learned"
        recheck = (
            _recheck(session, plan.brief, summary, raised) if plan.rechecks and is_hand_written else Recheck()
        )
        summary.update(session.summary("report", plan.brief.match, plan.workload.tasks))  # type: ignore[typeddict-item]
        summary["findings"] = as_rows(raised, summary, plan.brief.match, recheck)
        summary["cautions"] = cautions_in(summary)
        return session.finish(ReportResult(summary))


def _recheck(session: Session, brief: Brief, summary: ReportSummary, raised: list[Raised]) -> Recheck:
    """Plays each section that raised a finding again, with learned players."""
    doubtful = [each for each in raised if not (each.finding.is_of_learned_play or each.finding.is_of_bots)]
    names = [name for name in sections.NAMES if any(each.section == name for each in doubtful)]
    names = [name for name in names if sections.named(name).can_be_rechecked]
    if not names:
        return Recheck()
    good = good_play.good_table(brief.match, brief.decisions)
    sizes = {brief.match.players, *(each.finding.players for each in doubtful if each.finding.players)}
    again = brief._replace(match=good, is_a_recheck=True, sizes=sizes)
    return Recheck(names, [each.subject for each in raised_in(_look_again(session, summary, again, names))])


def _look_again(
    session: Session, summary: ReportSummary, brief: Brief, names: Collection[str]
) -> ReportSummary:
    """The same report, with those sections played again under another brief."""
    works = {name: sections.named(name).plan(brief) for name in summary["sections"] if name in names}
    second = summary.copy()
    second["main"] = _plan_main(brief).do(session)
    second["sections"] = summary["sections"] | {
        name: work.do(session) if work else None for name, work in works.items()
    }
    return second


def _file_names(plan: Plan) -> list[str]:
    """Of every section, so that a shorter report clears away the files of a longer one."""
    game = plan.brief.match.game
    figures = [figure for name in sections.NAMES for figure in sections.named(name).figure_names(game)]
    return [*saving.file_names([*figures, "findings"], figures, formats=FORMATS), HTML_FILE, MARKDOWN_FILE]


STUDY = Study(Options, plan, execute, ReportResult)
report = STUDY.function
