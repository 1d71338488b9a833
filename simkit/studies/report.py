"""`report`: what is off, and how sure are we?"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.errors import InputError
from simkit.inputs.matches import Paths, Policies, Settings, Texts, read_contenders
from simkit.inputs.values import lookup, real_number, several_names, whole_number
from simkit.kit import Game
from simkit.render import words
from simkit.render.progress import progress_bar
from simkit.render.report.opening import report_page
from simkit.studies import playing, saving
from simkit.studies.question import read_question
from simkit.studies.reporting import findings, sections
from simkit.studies.reporting.sections import EFFORTS, SECTIONS, Brief
from simkit.studies.result import Summary
from simkit.studies.session import open_session

if TYPE_CHECKING:
    from simkit.render.charts import Chart

HTML_FILE, MARKDOWN_FILE = "report.html", "report.md"
FORMATS = ("png", "svg", "pdf")


class ReportResult(saving.Charted):
    """Holds the DataFrame `findings`, and one for each figure."""

    _formats = FORMATS

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary, {}, report_page)
        behind = {kind: [dict(row) for row in chart.rows] for kind, chart in self._charts().items()}
        self._tables = {**behind, "findings": summary["findings"]}

    def _charts(self) -> dict[str, Chart]:
        from simkit.render.report.charts import charts_of

        return charts_of(self._summary)

    def _draw_all(self, folder: Path) -> None:
        from simkit.render import figures
        from simkit.render.report import documents

        super()._draw_all(folder)
        pictures = {
            kind: documents.Drawn(
                (folder / f"{kind}.svg").read_bytes(),
                figures.for_a_phone(lambda figure, kind=kind: self._draw(kind, figure, footer=False)),  # type: ignore[misc]
            )
            for kind in self._figures()
        }
        (folder / HTML_FILE).write_text(documents.html(self._summary, pictures), encoding="utf-8")

    def _shown(self) -> list[str]:
        return [MARKDOWN_FILE]

    def _texts(self) -> dict[str, str]:
        from simkit.render.report import documents

        return {MARKDOWN_FILE: documents.markdown(self._summary, self._figures())}


def report(
    game: str | Game,
    *,
    effort: str = "standard",
    section: Texts = None,
    pace: float | str | None = None,
    players: int | str | None = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    policy: Policies = None,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    tolerance: float | str = 2,
    target: float | str | None = None,
    threads: int | str | None = None,
    cluster: Any = None,
    out: saving.Out = None,
) -> ReportResult:
    """Write a balance report as HTML and Markdown. `out` is results/GAME-report by default."""
    match, named = read_contenders(
        game, players, policy, set, seed, rules=rules, add=add, plugin=plugin, role=role
    )
    if len(named) > 1:
        raise InputError("report takes one --policy, which every seat plays")
    level = lookup("effort", effort, EFFORTS)
    given = [lookup("section", each, SECTIONS) for each in several_names(section, "section")]
    chosen = [name for name in SECTIONS if name in given or not given]
    seconds = match.game.pace if pace is None else real_number(pace, "--pace (seconds)", 0.01, 10**6)
    count = None if games is None else whole_number(games, "--games", 1, playing.MAX_GAMES // 100)
    question, path = read_question(match, tolerance, target, None), saving.read_out(out)
    brief = Brief(match, question, count or sections.games_for(match, EFFORTS[level]), EFFORTS[level])
    steps = {name: SECTIONS[name](brief) for name in chosen}
    main = sections.main(brief)
    plan = playing.make_plan(
        [task for step in (main, *steps.values()) for task in step.tasks], threads, cluster
    )
    kinds = [*sections.FIGURES, *(f"curve-{each.name}" for each in match.game.metrics if each.curve)]
    names = [*saving.names_of([*kinds, "findings"], kinds, formats=FORMATS), HTML_FILE, MARKDOWN_FILE]
    with open_session(plan, path or Path("results", f"{match.game.name}-report"), "report", names) as session:
        session.remembers = True
        found: Summary = {"main": main.work(session), "sections": {}}
        with progress_bar(len(steps), "sections") as show_progress:
            for name, step in steps.items():
                found["sections"][name] = step.work(session)
                show_progress(len(found["sections"]))
        summary = session.summary("report", match, plan.tasks) | found
        summary |= {"effort": level, "tolerance": question.tolerance, "pace": seconds}
        flags = {"effort": level, "games": count, "pace": pace, "target": target}
        flags |= {"tolerance": None if question.tolerance == 0.02 else tolerance}
        extra = [
            word for key, value in flags.items() if value is not None for word in (f"--{key}", str(value))
        ]
        summary["repeat"] = words.command(
            summary, "report", *extra, *(word for each in given for word in ("--section", each))
        )
        return session.finish(ReportResult({**summary, **findings.drawn_from(summary)}))
