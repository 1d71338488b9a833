"""`sweep`: how do the figures change over a grid of rules?"""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING, Any

from simkit.engine.columns import Columns
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted
from simkit.inputs.cards import card_metrics
from simkit.inputs.matches import Paths, Policies, Settings, Texts
from simkit.inputs.values import lookup, several
from simkit.inputs.variants import Alternatives, Variants, read_grid
from simkit.kit import Game
from simkit.render.sweep_page import describe_cell, sweep_page
from simkit.stats.conditions import Effects
from simkit.stats.intervals import ALPHA, estimate
from simkit.studies import card_effects, playing, saving
from simkit.studies.question import read_question
from simkit.studies.result import Summary, envelope
from simkit.studies.run_result import summarise
from simkit.studies.session import Session

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SEATS = "seats"  # stands for every seat's win rate


class SweepResult(saving.Saveable):
    """Holds the DataFrame `cells`, with a row for each cell and metric."""

    def __init__(self, summary: Summary) -> None:
        rows = [
            {
                "cell": number,
                **cell["settings"],
                **found,
                **{key: cell["result"][key] for key in ("verdict", "role_verdict") if key in cell["result"]},
                "games": cell["result"]["games"],
            }
            for number, cell in enumerate(summary["cells"])
            for found in cell["metrics"]
        ]
        super().__init__(summary, {"cells": rows}, sweep_page)

    def plot(
        self, figure: str | None = None, ax: Axes | None = None, *, title: bool = True, footer: bool = True
    ) -> Any:
        """Draw one of the sweep's metrics. Returns the Axes, or with several panels a list of them."""
        from simkit.render import sweep_charts

        metrics = self._summary["metrics"]
        metric = lookup("metric of this sweep:", figure or metrics[0], metrics)
        return sweep_charts.draw(self._summary, metric, ax, None, title, footer)

    def _figures(self) -> list[str]:
        return _file_stems(self._summary["metrics"])

    def _draw(self, kind: str, figure: Any, title: bool = True, footer: bool = True) -> Any:
        from simkit.render import sweep_charts

        metric = self._summary["metrics"][self._figures().index(kind)]
        return sweep_charts.draw(self._summary, metric, None, figure, title, footer)


def _file_stems(metrics: list[str]) -> list[str]:
    stems = [re.sub(r"[^\w.-]+", "_", metric)[:80] for metric in metrics]
    return [stem if stems.count(stem) == 1 else f"{stem}-{place}" for place, stem in enumerate(stems, 1)]


def sweep(
    game: str | Game,
    *,
    vary: Alternatives = None,
    metric: Texts = None,
    players: int | str | None = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    policy: Policies = None,
    fixed_seats: bool = False,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    tolerance: float | str = 2,
    target: float | str | None = None,
    require: Texts = None,
    threads: int | str | None = None,
    cluster: Any = None,
    out: saving.Out = None,
    keep_games: bool = False,
    uncompiled: bool = False,
) -> SweepResult:
    """Play `games` games in each cell of a grid, all on the same deals. `require` is judged in each."""
    grid = read_grid(vary)
    shared = {"players": players, "policy": policy, "settings": set, "fixed_seats": fixed_seats, "seed": seed}
    variants = Variants(game, rules=rules, add=add, plugin=plugin, role=role, **shared)
    cells, tasks, questions = (
        [dict(zip(grid, values, strict=True)) for values in product(*grid.values())],
        [],
        [],
    )
    for cell in cells:
        try:
            match = variants.match(list(cell.items()))
            questions.append(read_question(match, tolerance, target, require))
        except InputError as error:
            raise InputError(f"with {describe_cell(cell)}: {error}") from None
        tasks.append(Task(match, (playing.read_blocks(games, match),)))
    metrics = _read_metrics(metric, tasks)
    path = saving.read_out(out, keep_games)
    plan = playing.make_plan(tasks, threads, cluster, uncompiled)
    with saving.working_in(path, "sweep", saving.names_of(["cells"], _file_stems(metrics), keep_games)) as (
        ctrl_c,
        folder,
    ):
        with saving.keeping_rows(folder, plan, keep_games, by_cell=True) as keep:
            played = playing.play(plan, ctrl_c, folder, keep=keep)
        found, wanted = [], []
        for task, question in zip(tasks, questions, strict=True):
            count = task.stops[-1] * task.block_games
            wanted.append(card_effects.Wanted(task.match, count, [*metrics, *question.metrics]))
        effects = card_effects.measure(wanted, Session(plan, ctrl_c, folder))
        for cell, task, question, tally, of_cards in zip(
            cells, tasks, questions, played.tallies, effects, strict=True
        ):
            if tally is not None:
                run = summarise(
                    task.match, question, tally, tally.blocks == task.stops[-1], of_cards
                )._summary
                found.append(
                    {"settings": cell, "result": run, "metrics": _measure(task, tally, metrics, of_cards)}
                )
        if not found:
            raise Interrupted from ctrl_c.caught
        result = SweepResult(_summary(grid, metrics, found, played))
        if folder:
            saving.save(result, folder, ctrl_c)
    if ctrl_c.pressed:
        raise Interrupted(result) from ctrl_c.caught
    return result


def _read_metrics(given: Texts, tasks: list[Task]) -> list[str]:
    match = tasks[0].match
    usual = {"cooperative": ["won"], "teams": []}.get(match.game.kind, [SEATS])
    usual += [
        name for name in Columns(match).by_name if name.startswith("role.") and name.endswith(".win_rate")
    ]
    if not several(given, "metric"):
        return [*usual, "length"]
    known = dict.fromkeys(
        [
            SEATS,
            *(name for task in tasks for name in (*Columns(task.match).by_name, *card_metrics(task.match))),
        ]
    )
    return list(
        dict.fromkeys(lookup("metric for --metric:", each, known) for each in several(given, "metric"))
    )


def _measure(task: Task, tally: Any, metrics: list[str], effects: Effects) -> list[dict[str, Any]]:
    columns = Columns(task.match).by_name
    seats = [f"seat{seat + 1}.win_rate" for seat in range(task.match.players)]
    rows = []
    for name in dict.fromkeys(
        name for metric in metrics for name in (seats if metric == SEATS else [metric])
    ):
        if name in columns:
            found, is_rate = estimate(tally, columns[name]), columns[name].kind == "rate"
            rows.append({"metric": name} | found.fields() | {"is_rate": is_rate})
        elif name in effects:
            rows.append({"metric": name} | effects[name](ALPHA).fields() | {"is_rate": True})
    return rows


def _summary(
    grid: Mapping[str, list[Any]], metrics: list[str], cells: list[Summary], played: playing.Played
) -> Summary:
    assumed = dict.fromkeys(each for cell in cells for each in cell["result"]["assumptions"])
    requirements = [
        each | {"cell": cell["settings"]} for cell in cells for each in cell["result"]["requirements"]
    ]
    return envelope("sweep", list(assumed), not played.interrupted) | {
        "game": cells[0]["result"]["game"],
        "vary": dict(grid),
        "metrics": metrics,
        "cells": cells,
        "requirements": requirements,
        "timing": played.timing,
    }
