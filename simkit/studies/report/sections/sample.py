"""One game, move by move, so that a reader can see that the rules are followed."""

from collections.abc import Iterator

from simkit.render.page import Line
from simkit.studies.common import phrases
from simkit.studies.common.session import Session
from simkit.studies.replay import page
from simkit.studies.replay.summary import ReplaySummary
from simkit.studies.replay.telling import tell_game
from simkit.studies.report.brief import Brief
from simkit.studies.report.section import Fold, Part, Section, Work
from simkit.studies.report.summary import ReportSummary


def plan(brief: Brief) -> Work[ReplaySummary]:
    def do(session: Session) -> ReplaySummary:
        return session.workload.with_simulator(brief.match, lambda each: tell_game(each, 0), session.ctrl_c)

    return Work((), do)


def write(game: ReplaySummary, summary: ReportSummary) -> Iterator[Part]:
    yield Line(page.ending(game))
    yield page.final_scores(game)
    yield Fold("The whole game, move by move", page.story(game))
    yield Line(phrases.replay_command(game, game["index"]), verbatim=True)


SECTION = Section(name="sample", title="One game", plan=plan, write=write)
