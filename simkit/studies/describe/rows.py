"""What a game declares, as rows. `list` and `export` show some of them too."""

from simkit.engine.ruleset import Ruleset
from simkit.kit import Game
from simkit.kit.kinds import Kind
from simkit.kit.notation import spelling
from simkit.kit.settings import Knob
from simkit.kit.tables import tables_of
from simkit.studies.describe.summary import About, ColumnRow, GameTable, KnobRow, PhraseRow, SettingRow


def about(game: Game) -> About:
    fewest, most = game.players
    return {
        "game": game.name,
        "title": game.title,
        "min_players": fewest,
        "max_players": most,
        "help": game.help,
    }


def knob_row(knob: Knob) -> KnobRow:
    return {"default": knob.default, "allowed": knob.allowed, "help": knob.help}


def setting_rows(ruleset: Ruleset) -> list[SettingRow]:
    given = dict(ruleset.given)
    return [
        {
            "setting": key,
            "value": ruleset.values[key],
            **knob_row(knob),
            "provenance": "user" if key in given else knob.provenance,
        }
        for key, knob in ruleset.knobs.items()
    ]


def game_tables(ruleset: Ruleset) -> list[GameTable]:
    return [
        {
            "table": name,
            "help": table.help,
            "provenance": ruleset.provenance_of(name),
            "room": table.room,
            "header": ["name", *table.columns],
            "rows": ruleset.rows(name),
        }
        for name, table in tables_of(ruleset.game.rules).items()
    ]


def column_rows(ruleset: Ruleset) -> list[ColumnRow]:
    rows: list[ColumnRow] = []
    for name, table in tables_of(ruleset.game.rules).items():
        for column, knob in table.knobs.items():
            rows.append({"table": name, "column": column, **knob_row(knob)})
        for column, text in table.text_columns.items():
            about_it: KnobRow = {"default": text.default, "allowed": text.allowed, "help": text.help}
            rows.append({"table": name, "column": column, **about_it})
        for column, effects in table.effect_columns.items():
            allowed = f"up to {effects.shape[0]} phrases"
            rows.append(
                {"table": name, "column": column, "default": "", "allowed": allowed, "help": effects.help}
            )
    return rows


def phrase_rows(ruleset: Ruleset) -> list[PhraseRow]:
    return [
        {"table": name, "column": column, "phrase": spelling(verb), "names": _names(verb, ruleset)}
        for name, table in tables_of(ruleset.game.rules).items()
        for column, effects in table.effect_columns.items()
        for verb in effects.vocabulary._all
    ]


def _names(verb: Kind, ruleset: Ruleset) -> list[str]:
    """What each NAME of a phrase may be, in the order that they stand in it."""
    sources = {"{item}": verb.item, "{other}": verb.other}
    names = []
    for slot in sorted(sources, key=verb.text.find):
        if source := sources[slot]:
            names.append(
                f"a row of {source}" if isinstance(source, str) else ", ".join(ruleset.names(source))
            )
    return names
