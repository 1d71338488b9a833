"""The verdict at one table, and whether another table's disagrees with it."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.errors import InputError
from simkit.inputs.roles import read_cast
from simkit.inputs.settings import apply_setting
from simkit.kit.settings import Knob, Value
from simkit.stats.intervals import ALPHA, estimate
from simkit.stats.verdict import furthest_gap
from simkit.studies.question import Question
from simkit.studies.result import Summary
from simkit.studies.run_result import shares_judged, verdicts_of

_STEP = 0.25  # of an assumed number, either way


def at_other_sizes(match: Match) -> Iterator[Match | int]:
    """A match for each number of players, or the number alone where these rules or roles do not allow it."""
    for players in range(match.game.players[0], match.game.players[1] + 1):
        ruleset = replace(match.ruleset, players=players)
        if players == match.players:
            yield match
        elif match.chosen_roles or not ruleset.is_playable():
            yield players
        else:
            try:
                yield read_cast(replace(match, ruleset=ruleset, lineup=match.lineup[:1] * players), [])
            except InputError:
                yield players


def other_readings(match: Match) -> Iterator[tuple[str, Value, Match]]:
    """Each assumed setting that the user has not given, with each other value that it might have."""
    ruleset = match.ruleset
    for key, knob in ruleset.knobs.items():
        if knob.provenance == "assumed" and key not in dict(ruleset.given):
            for value in _alternatives(knob):
                if (changed := apply_setting(ruleset, key, value)).is_playable():
                    yield key, value, replace(match, ruleset=changed)


def _alternatives(knob: Knob) -> list[Value]:
    usual = knob.default
    if isinstance(usual, str):
        return [choice for choice in knob.choices if choice != usual]
    if isinstance(usual, bool):
        return [not usual]
    step = (
        max(1, round(_STEP * abs(usual)))
        if isinstance(usual, int)
        else _STEP * (abs(usual) or min(1, knob.high))
    )
    values = (
        type(usual)(round(min(max(usual + change, knob.low), knob.high), 12)) for change in (-step, step)
    )
    return [value for value in values if value != usual]


def verdict_at(match: Match, question: Question, tally: Tally, alpha: float = ALPHA) -> Summary:
    columns = Columns(match)
    verdict, of_roles = verdicts_of(match, columns, question, tally, alpha)
    shares, fair = shares_judged(match, columns, question, tally, alpha)
    has_roles = match.game.kind == "competitive" and bool(match.role_names)
    role_gap = (
        furthest_gap(*shares_judged(match, columns, question, tally, alpha, True)) if has_roles else None
    )
    return {
        "players": match.players,
        "policy": match.lineup[0].label,
        "games": tally.games,
        "verdict": verdict.word,
        "verdict_reason": verdict.reason,
        "fair": fair,
        "shares": [{"name": name} | share.fields("share") for name, share in shares.items()],
        "gap": furthest_gap(shares, fair).fields(),
        "roles": role_gap
        and {"verdict": of_roles.word, "verdict_reason": of_roles.reason, "gap": role_gap.fields()},
        **{name: estimate(tally, columns.by_name[name]).value for name in ("length", "no_winner")},
    }


def disagree(usual: Summary, other: Summary) -> bool:
    """Firm verdicts differ, or whoever was most favoured, or least, is now clearly on the other side."""
    pairs = [(usual, other), *[(usual["roles"], other["roles"])] * bool(usual["roles"])]
    if any({one["verdict"], two["verdict"]} == {"balanced", "imbalanced"} for one, two in pairs):
        return True
    if {usual["verdict"], other["verdict"]} != {"imbalanced"}:
        return False
    fair = usual["fair"]
    before, after = max(
        zip(usual["shares"], other["shares"], strict=True), key=lambda pair: abs(pair[0]["share"] - fair)
    )
    return bool(after["high"] < fair if before["share"] > fair else after["low"] > fair)
