"""The parts that the studies' summaries share. A summary is the JSON that `--json` prints and `--out` saves.

The keys are released, and a CSV file's columns follow the order in which a row's keys are written.
"""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from simkit.engine.columns import TRUNCATED
from simkit.engine.match import Contender, Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.sources import code_digest
from simkit.engine.tally import Tally
from simkit.kit.tables import tables_of
from simkit.runner.playing import Timing
from simkit.stats.conditions import Status
from simkit.stats.intervals import Estimate
from simkit.studies.common.players import PlayedBy, played_by
from simkit.version import __version__

FORMAT = 1


class Envelope(TypedDict):
    """What every summary begins with."""

    format: int
    command: str
    complete: bool  # False after Ctrl-C
    assumptions: list[str]


class GameSummary(Envelope):
    game: str


class GivenFile(TypedDict):
    flag: str
    path: str


class Versions(TypedDict):
    simkit: str
    rules: int
    policies: dict[str, int]


class CutOff(TypedDict):
    """Games that reached `max_turns` or `max_decisions`."""

    share: float  # of all that the study played
    most: float  # of those at any one table


class MatchSummary(GameSummary):
    """All that is needed to play the same games again."""

    title: str
    players: int
    seed: int
    lineup: list[str]
    fixed_seats: bool
    settings: dict[str, Any]
    settings_given: dict[str, Any]
    tables_given: dict[str, list[dict[str, Any]]]
    files: list[GivenFile]
    file_notes: list[str]
    kind: str
    cast: list[str] | None
    draws_roles: NotRequired[bool]  # results of releases 0.1 and 0.2 lack it
    score_unit: str
    versions: Versions
    played_by: NotRequired[list[PlayedBy]]  # results of the first release have none


class Timed(TypedDict, total=False):
    timing: Timing  # a summary inside another has none


class PlayedSummary(MatchSummary, Timed):
    games: int
    games_cut_off: NotRequired[CutOff]  # results of releases 0.1 and 0.2 lack it
    digest: str


class Interval(TypedDict):
    """The ends are None when there were too few games for them."""

    low: float | None
    high: float | None


class Measure(Interval):
    value: float | None  # None when nothing was there to measure


class Effect(Interval):
    value: float


class WinRate(Interval):
    win_rate: float


class Share(TypedDict):
    """Of the games that had a winner."""

    share: float | None
    share_low: float | None
    share_high: float | None


class MeanScore(TypedDict):
    """A policy's. Results of the first release lack these keys, so pages read them with mean_score_of()."""

    mean_score: float
    score_low: float | None
    score_high: float | None


class Requirement(Measure):
    condition: str
    status: Status
    cell: NotRequired[dict[str, Any]]  # in a sweep
    step: NotRequired[str]  # in an experiment


class CutOffCount:
    def __init__(self) -> None:
        self._games, self._cut_off, self._most = 0, 0, 0.0

    def add(self, tally: Tally) -> None:
        self._games += tally.games
        self._cut_off += tally.sums[TRUNCATED]
        self._most = max(self._most, tally.cut_off)
        if tally.variant:
            self.add(tally.variant)

    def summary(self) -> CutOff:
        return {"share": self._cut_off / max(1, self._games), "most": self._most}


def timed(timing: Timing | None) -> Timed:
    return {"timing": timing} if timing else {}


def as_measure(found: Estimate) -> Measure:
    return {"value": found.value, "low": found.low, "high": found.high}


def as_win_rate(found: Estimate) -> WinRate:
    return {"win_rate": found.number, "low": found.low, "high": found.high}


def as_share(found: Estimate) -> Share:
    return {"share": found.value, "share_low": found.low, "share_high": found.high}


def as_mean_score(found: Estimate) -> MeanScore:
    return {"mean_score": found.number, "score_low": found.low, "score_high": found.high}


def mean_score_of(row: MeanScore) -> str:
    return f"{row['mean_score']:.2f}" if "mean_score" in row else "-"


def share_bounds(row: Share) -> tuple[float, float] | None:
    low, high = row["share_low"], row["share_high"]
    return None if low is None or high is None else (low, high)


def has_rivals(summary: MatchSummary) -> bool:
    return summary["kind"] != "cooperative" and summary["players"] > 1


def envelope(command: str, assumptions: list[str], complete: bool = True) -> Envelope:
    return {"format": FORMAT, "command": command, "complete": complete, "assumptions": assumptions}


def match_summary(
    command: str, match: Match, complete: bool = True, others: Sequence[Contender] = ()
) -> MatchSummary:
    """`others` are policies that the study played besides the match's own."""
    game, ruleset = match.game, match.ruleset
    policy_versions: dict[str, int] = {}
    by_label: dict[str, Contender] = {}
    for contender in (*match.contenders, *others):
        policy_versions |= _versions(contender)
        by_label.setdefault(contender.label, contender)
    return {
        **envelope(command, ruleset.assumptions(), complete),
        "game": game.name,
        "title": game.title,
        "players": match.players,
        "seed": match.seed,
        "lineup": [contender.label for contender in match.lineup],
        "fixed_seats": match.fixed_seats,
        "settings": dict(ruleset.values),
        "settings_given": dict(ruleset.given),
        "tables_given": {name: ruleset.rows(name) for name, _ in ruleset.tables},
        "files": [{"flag": flag, "path": path} for flag, path in match.files],
        "file_notes": list(match.file_notes),
        "kind": game.kind,
        "cast": [match.role_names[role] for role in match.cast] if match.chosen_roles else None,
        "draws_roles": match.draws_roles,
        "score_unit": game.score_unit,
        "versions": {"simkit": __version__, "rules": game.version, "policies": policy_versions},
        "played_by": [played_by(each, ruleset) for each in by_label.values()],
    }


class RulesAsPlayed(TypedDict):
    """Enough to play the same games after an edit of the game's own sheets or defaults."""

    settings: dict[str, Any]
    tables: dict[str, list[dict[str, Any]]]
    code: str  # a digest, since code cannot be kept


def rules_as_played(ruleset: Ruleset) -> RulesAsPlayed:
    tables = {name: ruleset.rows(name) for name in tables_of(ruleset.game.rules)}
    return {"settings": dict(ruleset.values), "tables": tables, "code": code_digest(ruleset.game)}


def _versions(contender: Contender) -> dict[str, int]:
    """Of a policy, and of any that its parameters name."""
    versions = {contender.policy.name: contender.policy.version}
    for _, value in contender.values:
        if isinstance(value, Contender):
            versions |= _versions(value)
    return versions
