from simkit.engine.builtin_policies import policies_of
from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.inputs.cards import EFFECTS, card_metrics
from simkit.inputs.matches import match_of
from simkit.inputs.metrics import OF_EVERY_GAME, OF_RIVALS, other_metrics
from simkit.kit.policy import parameters_of
from simkit.studies.common import planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.summary import envelope
from simkit.studies.describe import rows
from simkit.studies.describe.options import Options
from simkit.studies.describe.result import DescribeResult
from simkit.studies.describe.summary import DescribeSummary, MetricRow


def plan(options: Options) -> Match:
    return match_of(planning.rule_inputs_of(options))


def execute(match: Match) -> DescribeResult:
    game, ruleset, policies = match.game, match.ruleset, policies_of(match.game)
    summary: DescribeSummary = {
        **envelope("describe", ruleset.assumptions()),
        **rows.about(game),
        "players": match.players,
        "unit": game.unit,
        "aim": game.aim,
        "rules_version": game.version,
        "kind": game.kind,
        "roles": list(match.role_names),
        "settings": rows.setting_rows(ruleset),
        "policies": [
            {"policy": name, "version": each.version, "help": each.help} for name, each in policies.items()
        ],
        "parameters": [
            {"policy": name, "parameter": key, "pinned": key in each.pinned, **rows.knob_row(knob)}
            for name, each in policies.items()
            for key, knob in parameters_of(each).items()
        ],
        "moves": [
            {"move": kind.name, "items": list(ruleset.names(kind.item)) if kind.item else []}
            for kind in game.actions._all
        ],
        "metrics": _metrics(match),
        "columns": rows.column_rows(ruleset),
        "phrases": rows.phrase_rows(ruleset),
        "tables": rows.game_tables(ruleset),
        "file_notes": list(match.file_notes),
    }
    return DescribeResult(summary)


def _metrics(match: Match) -> list[MetricRow]:
    metrics: list[MetricRow] = []
    for name, column in Columns(match).by_name.items():
        metrics.append({"metric": name, "family": column.family, "help": column.help})
    known = other_metrics(match)
    for name, help in (OF_EVERY_GAME | OF_RIVALS).items():
        if name in known:
            metrics.append({"metric": name, "family": name, "help": help})
    for name, each in card_metrics(match).items():
        metrics.append({"metric": name, "family": f"cards.NAME.{each.effect}", "help": EFFECTS[each.effect]})
    return metrics


STUDY = Study(Options, plan, execute, DescribeResult)
describe = STUDY.function
