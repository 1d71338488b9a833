"""`compare`: what does a change do?"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from simkit.engine.columns import Columns
from simkit.engine.identity import task_key
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted
from simkit.inputs.matches import Paths, Policies, Settings, Texts, pairs_of
from simkit.inputs.variants import Variants
from simkit.kit import Game
from simkit.render.compare_page import compare_page
from simkit.stats.differences import difference, label_of, margin_for
from simkit.stats.intervals import ALPHA
from simkit.studies import card_effects, playing, saving
from simkit.studies.changes import changes_between
from simkit.studies.question import read_question
from simkit.studies.result import Summary, envelope
from simkit.studies.run_result import summarise
from simkit.studies.session import Session

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CompareResult(saving.Saveable):
    """Holds the DataFrames `differences` and `changes`."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary, {name: summary[name] for name in ("differences", "changes")}, compare_page)

    def plot(
        self, figure: str = "differences", ax: Axes | None = None, *, title: bool = True, footer: bool = True
    ) -> Axes:
        """Draw the largest differences, in the current Matplotlib style."""
        if figure != "differences":
            raise InputError(f"a comparison has only the figure 'differences', not {figure!r}")
        from simkit.render import compare_chart

        return compare_chart.draw(self._summary, ax, title, footer)

    def _figures(self) -> list[str]:
        return ["differences"]

    def _draw(self, kind: str, figure: Any, title: bool = True, footer: bool = True) -> Any:
        from simkit.render import compare_chart, figures

        figures.make_room(figure, 1.4 * compare_chart.MAX_SHOWN, title, footer)
        return self.plot(kind, figure.add_subplot(), title=title, footer=footer)


def compare(
    game: str | Game,
    *,
    change: Settings = None,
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
    uncompiled: bool = False,
) -> CompareResult:
    """Play a variant and the baseline on the same deals. `require` is judged on the variant."""
    changes = pairs_of(change, "change")
    if not changes:
        raise InputError("say what to change, as in --change KEY=VALUE or --change rules=FILE")
    shared = {"players": players, "policy": policy, "settings": set, "fixed_seats": fixed_seats, "seed": seed}
    variants = Variants(game, rules=rules, add=add, plugin=plugin, role=role, **shared)
    baseline = variants.match()
    try:
        variant = variants.match(changes)
    except InputError as error:
        raise InputError(str(error).replace("--set ", "--change ")) from None
    questions = [
        read_question(match, tolerance, target, each)
        for match, each in ((baseline, None), (variant, require))
    ]
    stops = (max(playing.read_blocks(games, match) for match in (baseline, variant)),)
    path = saving.read_out(out)
    plan = playing.make_plan([Task(baseline, stops, variant)], threads, cluster, uncompiled)
    with saving.working_in(path, "compare", saving.names_of(["differences", "changes"], ["differences"])) as (
        ctrl_c,
        folder,
    ):
        played = playing.play(plan, ctrl_c, folder)
        tally = played.tallies[0]
        if tally is None or tally.variant is None:
            raise Interrupted from ctrl_c.caught
        wanted = card_effects.Wanted(variant, tally.variant.games, questions[1].metrics)
        (effects,) = card_effects.measure([wanted], Session(plan, ctrl_c, folder))
        before, after = (
            summarise(match, question, side, not played.interrupted, effects)._summary
            for match, question, side in zip(
                (baseline, variant), questions, (tally, tally.variant), strict=True
            )
        )
        is_exact = len({task_key(Task(match, ()), plan.build) for match in (baseline, variant)}) == 1
        assumed = list(dict.fromkeys([*before["assumptions"], *after["assumptions"]]))
        summary = envelope("compare", assumed, not played.interrupted) | {
            "game": before["game"],
            "change": [{"key": key, "value": str(value)} for key, value in changes],
            "changes": _changes(baseline, variant),
            "differences": _differences(baseline, variant, tally, questions[0].tolerance, is_exact),
            "baseline": before,
            "variant": after,
            "requirements": after["requirements"],
            "timing": played.timing,
        }
        result = CompareResult(summary)
        if folder:
            saving.save(result, folder, ctrl_c)
    if ctrl_c.pressed:
        raise Interrupted(result) from ctrl_c.caught
    return result


def _changes(baseline: Match, variant: Match) -> list[dict[str, Any]]:
    tables = [
        {"players": match.players, "policy": ", ".join(each.label for each in match.contenders)}
        for match in (baseline, variant)
    ]
    others = [
        {"change": "changed", "key": key, "before": before, "after": tables[1][key]}
        for key, before in tables[0].items()
        if before != tables[1][key]
    ]
    return [*others, *changes_between(baseline.ruleset, variant.ruleset)]


def _differences(
    baseline: Match, variant: Match, tally: Tally, tolerance: float, is_exact: bool
) -> list[dict[str, Any]]:
    """Largest first, in standard deviations of a game. The labels hold for all the figures at once."""
    mine, theirs = Columns(baseline).by_name, Columns(variant).by_name
    found = {name: difference(tally, mine[name], theirs[name], is_exact) for name in mine if name in theirs}
    rows = []
    for name, each in found.items():
        if each is None:
            continue
        column = mine[name]
        margin = margin_for(column, each, tolerance)
        low, high = each.bounds(ALPHA) or (None, None)
        rows.append(
            {"metric": name, "difference": each.value, "low": low, "high": high}
            | {"label": label_of(tally, column, each, tolerance, ALPHA / len(found))}
            | {"baseline": each.baseline, "variant": each.variant, "margin": margin, "sd": each.spread}
            | {"effect_size": each.value / each.spread if each.spread else None, "variance_saved": each.saved}
            | {"is_rate": column.kind == "rate", "help": column.help}
        )
    return sorted(rows, key=lambda row: -abs(row["effect_size"] or (inf if row["difference"] else 0)))
