"""The result of a run: made from a tally, and drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from simkit.engine.columns import OUTCOMES, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.inputs.values import lookup
from simkit.kit import Game
from simkit.render.run_page import run_page
from simkit.stats import stopping
from simkit.stats.conditions import Effects, judge
from simkit.stats.intervals import ALPHA, Estimate, estimate, quantile, standard_deviation
from simkit.stats.verdict import Verdict, judge_roles, judge_seats, judge_table, role_shares, seat_shares
from simkit.studies.question import Question
from simkit.studies.result import envelope, match_summary
from simkit.studies.saving import Saveable, names_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TABLES = ("seats", "policies", "outcomes", "lengths", "scores", "metrics")
FIGURES = ("seats", "policies", "length", "scores")


class RunResult(Saveable):
    """Holds the DataFrames `seats`, `policies`, `outcomes`, `lengths`, `scores` and `metrics`."""

    @property
    def verdict(self) -> str:
        return str(self._summary["verdict"])

    @property
    def verdict_reason(self) -> str:
        return str(self._summary["verdict_reason"])

    @property
    def games(self) -> int:
        return int(self._summary["games"])

    def plot(
        self, figure: str = "seats", ax: Axes | None = None, *, title: bool = True, footer: bool = True
    ) -> Axes:
        """Draw "seats", "policies", "length", "scores" or one of the game's curves, in the current style."""
        kind = lookup("figure", figure, self._figures())
        from simkit.render import figures

        return figures.draw(kind, self._summary, self._tables, ax, title=title, footer=footer)

    def _figures(self) -> list[str]:
        curves = (curve["metric"] for curve in self._summary["curves"])
        return [*FIGURES, *["roles"] * ("roles" in self._summary), *curves]

    def _draw(self, kind: str, figure: Any, title: bool = True, footer: bool = True) -> Any:
        return self.plot(kind, figure.add_subplot(), title=title, footer=footer)


def summarise(
    match: Match, question: Question, tally: Tally, complete: bool, effects: Effects | None = None
) -> RunResult:
    columns = Columns(match)
    alpha = ALPHA if question.precision is None else stopping.ALPHA_PER_LOOK
    found = {name: estimate(tally, column, alpha) for name, column in columns.by_name.items()}
    shares = seat_shares(tally, columns, match.players, alpha)
    verdict, role_verdict = verdicts_of(match, columns, question, tally, alpha)
    of_roles = _role_tables(tally, columns, alpha) if match.role_names else {}
    seats = [
        {"seat": seat}
        | found[f"seat{seat}.win_rate"].fields("win_rate")
        | found[f"seat{seat}.mean_score"].fields("mean_score", "score_")
        | share.fields("share", "share_")
        for seat, share in enumerate(shares, 1)
    ]
    policies = [
        {"policy": each.label}
        | found[f"policy.{each.label}.win_rate"].fields("win_rate")
        | {"seats": match.lineup.count(each)}
        for each in match.contenders
    ]
    metrics = [
        {"metric": name}
        | found[name].fields()
        | {"family": column.family, "is_rate": column.kind == "rate", "help": column.help}
        for name, column in columns.by_name.items()
        if column.index >= columns.first_metric
    ]
    precision = question.precision and {
        "target": question.precision,
        "reached": stopping.is_precise(tally, columns, question.precision),
    }
    summary: dict[str, Any] = {
        **envelope("run", match.ruleset.assumptions(), complete),
        **match_summary(match),
        "games": tally.games,
        "blocks": tally.blocks,
        "seatings": tally.seatings,
        "tolerance": question.tolerance,
        "precision": precision,
        "verdict": verdict.word,
        "verdict_reason": verdict.reason,
        "games_needed": verdict.games_needed,
        "seats": seats,
        "policies": policies,
        **of_roles,
        **(
            {"role_verdict": role_verdict.word, "role_verdict_reason": role_verdict.reason}
            if of_roles
            else {}
        ),
        **({"won": found["won"].fields() | {"target": question.target}} if "won" in found else {}),
        "outcomes": {name: found[name].value for name in OUTCOMES},
        "length": {"unit": match.game.unit}
        | found["length"].fields("mean")
        | {"sd": standard_deviation(tally.lengths)}
        | {f"p{percent}": quantile(tally.lengths, percent) for percent in (5, 50, 95)}
        | {"min": tally.shortest[0], "max": tally.longest[0]},
        "metrics": metrics,
        "curves": [{"metric": each.name, "axis": each.curve} for each in match.game.metrics if each.curve],
        "notable_games": notable_games(tally),
        "requirements": [
            {"condition": each.condition.text, "status": each.status} | each.estimate.fields()
            for each in judge(
                question.conditions,
                tally,
                {"fair-seats": verdict, "fair-roles": role_verdict},
                alpha,
                effects,
            )
        ],
        "digest": tally.digest(match.players),
    }
    tables: dict[str, Any] = {
        "seats": seats,
        "policies": policies,
        "outcomes": [
            {"outcome": name, "games": tally.sums[index]} | found[name].fields("rate")
            for index, name in enumerate(OUTCOMES)
        ],
        "lengths": [{"length": length, "games": games} for length, games in sorted(tally.lengths.items())],
        "scores": [
            {"score": score, "winners": tally.winning_scores[score], "others": tally.other_scores[score]}
            for score in sorted(tally.winning_scores + tally.other_scores)
        ],
        "metrics": metrics,
        **of_roles,
    }
    return RunResult(summary, tables, run_page)


def verdicts_of(
    match: Match, columns: Columns, question: Question, tally: Tally, alpha: float
) -> tuple[Verdict, Verdict]:
    """The main verdict, which is on the seats, the teams or the table; and that on the roles."""
    tolerance, kind = question.tolerance, match.game.kind
    of_roles = Verdict("undecided", "The game has no roles.")
    if match.role_names:
        of_roles = judge_roles(match, tally, role_shares(tally, columns, alpha), tolerance)
    if kind == "cooperative":
        return judge_table(
            tally, estimate(tally, columns.by_name["won"], alpha), question.target, tolerance
        ), of_roles
    if kind == "teams":
        return of_roles, of_roles
    return judge_seats(match, tally, seat_shares(tally, columns, match.players, alpha), tolerance), of_roles


def shares_judged(
    match: Match, columns: Columns, question: Question, tally: Tally, alpha: float, of_roles: bool = False
) -> tuple[dict[str, Estimate], float]:
    """What the main verdict, or that on the roles, looks at; and what each should be."""
    if match.game.kind == "cooperative":
        return {"the table": estimate(tally, columns.by_name["won"], alpha)}, question.target
    if match.game.kind == "teams" or of_roles:
        shares = role_shares(tally, columns, alpha)
        return shares, 1 / (len(shares) if match.game.kind == "teams" else match.players)
    seats = enumerate(seat_shares(tally, columns, match.players, alpha), 1)
    return {str(seat): share for seat, share in seats}, 1 / match.players


def _role_tables(tally: Tally, columns: Columns, alpha: float) -> dict[str, list[dict[str, Any]]]:
    roles = [
        {"role": role}
        | estimate(tally, columns.by_name[f"role.{role}.win_rate"], alpha).fields("win_rate")
        | share.fields("share", "share_")
        for role, share in role_shares(tally, columns, alpha).items()
    ]
    matchups = [
        dict(zip(("role", "against"), name.split(".")[1::2], strict=True))
        | estimate(tally, column, alpha).fields("share")
        for name, column in columns.by_name.items()
        if column.family == "role.NAME.against.NAME"
    ]
    return {"roles": roles, "matchups": matchups}


def notable_games(tally: Tally) -> dict[str, int | None]:
    """The game that `replay --find` tells for each outcome: the first, where several qualify."""
    firsts = {name: tally.first_with.get(name) for name in OUTCOMES[1:]}
    return {"longest": tally.longest[1], "shortest": tally.shortest[1], **firsts}


def file_names(keep_games: bool, game: Game | None = None) -> list[str]:
    has_roles, curves = (
        bool(game and game.roles),
        [each.name for each in game.metrics if each.curve] if game else [],
    )
    figures, tables = (
        (*FIGURES, *["roles"] * has_roles, *curves),
        (*TABLES, *["roles", "matchups"] * has_roles),
    )
    return names_of(tables, figures, keep_games)
