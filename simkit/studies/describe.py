"""`list` and `describe`: which games, settings, policies, metrics and assumptions are there?"""

from typing import Any

from simkit.engine.builtin_policies import policies_of
from simkit.engine.columns import Columns
from simkit.inputs.cards import EFFECTS, card_metrics
from simkit.inputs.matches import Paths, Settings, catalogue, read_match
from simkit.kit import Game
from simkit.kit.kinds import Kind
from simkit.kit.notation import spelling
from simkit.kit.policy import parameters_of
from simkit.kit.ruleset import Ruleset
from simkit.kit.settings import Knob
from simkit.kit.tables import tables_of
from simkit.render.catalogue import describe_page, list_page
from simkit.studies.result import Result, envelope


def _about(game: Game) -> dict[str, Any]:
    fewest, most = game.players
    return {
        "game": game.name,
        "title": game.title,
        "min_players": fewest,
        "max_players": most,
        "help": game.help,
    }


def list_games(*, plugin: Paths = None) -> Result:
    """The games that can be played. The result holds the DataFrame `games`."""
    known = catalogue(plugin)
    rows = [_about(known.game(name)) for name in known.names]
    return Result(envelope("list", []) | {"games": rows}, {"games": rows}, list_page)


def _knob_row(knob: Knob) -> dict[str, Any]:
    return {"default": knob.default, "allowed": knob.allowed, "help": knob.help}


def table_rows(ruleset: Ruleset) -> tuple[list[dict[str, Any]], list[dict[str, Any]], list[dict[str, Any]]]:
    tables, columns, phrases = [], [], []
    for name, table in tables_of(ruleset.game.rules).items():
        provenance = ruleset.provenance_of(name)
        about = {"table": name, "help": table.help, "provenance": provenance, "room": table.room}
        tables.append(about | {"header": ["name", *table.columns], "rows": ruleset.rows(name)})
        columns += [{"table": name, "column": key} | _knob_row(knob) for key, knob in table.knobs.items()]
        for key, declared in table.effect_columns.items():
            allowed = f"up to {declared.shape[0]} phrases"
            columns.append(
                {"table": name, "column": key, "default": "", "allowed": allowed, "help": declared.help}
            )
            phrases += [
                {"table": name, "column": key, "phrase": spelling(verb), "names": _names(verb, ruleset)}
                for verb in declared.vocabulary._all
            ]
    return tables, columns, phrases


def _names(verb: Kind, ruleset: Ruleset) -> list[str]:
    """What each NAME of a phrase may be, in the order that they stand in it."""
    slots = sorted(
        (verb.text.find(slot), source)
        for slot, source in (("{item}", verb.item), ("{other}", verb.other))
        if source
    )
    return [
        f"a row of {source}" if isinstance(source, str) else ", ".join(ruleset.names(source))
        for _, source in slots
    ]


def setting_rows(ruleset: Ruleset) -> list[dict[str, Any]]:
    return [
        {"setting": key, "value": ruleset.values[key]}
        | _knob_row(knob)
        | {"provenance": "user" if key in dict(ruleset.given) else knob.provenance}
        for key, knob in ruleset.knobs.items()
    ]


def describe(
    game: str | Game,
    *,
    players: int | str | None = None,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
) -> Result:
    """What a game declares: the DataFrames `settings`, `policies`, `parameters`, `moves` and `metrics`."""
    match = read_match(game, players, settings=set, rules=rules, add=add, plugin=plugin)
    ruleset, policies = match.ruleset, policies_of(match.game)
    tables: dict[str, list[dict[str, Any]]] = {
        "settings": setting_rows(ruleset),
        "policies": [
            {"policy": name, "version": each.version, "help": each.help} for name, each in policies.items()
        ],
        "parameters": [
            {"policy": name, "parameter": key, "pinned": key in each.pinned} | _knob_row(knob)
            for name, each in policies.items()
            for key, knob in parameters_of(each).items()
        ],
        "moves": [
            {"move": kind.name, "items": list(ruleset.names(kind.item)) if kind.item else []}
            for kind in match.game.actions._all
        ],
        "metrics": [
            {"metric": name, "family": column.family, "help": column.help}
            for name, column in Columns(match).by_name.items()
        ]
        + [
            {"metric": name, "family": f"cards.NAME.{each.effect}", "help": EFFECTS[each.effect]}
            for name, each in card_metrics(match).items()
        ],
    }
    data, tables["columns"], tables["phrases"] = table_rows(ruleset)
    about = {"players": match.players, "unit": match.game.unit, "rules_version": match.game.version}
    about |= {"kind": match.game.kind, "roles": list(match.role_names)}
    return Result(
        envelope("describe", ruleset.assumptions()) | _about(match.game) | about | tables | {"tables": data},
        tables | {each["table"]: each["rows"] for each in data},
        describe_page,
    )
