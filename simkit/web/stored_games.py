"""The file of each game in the studio, which holds its moves and the rules that it began under."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.engine.match import Match
from simkit.engine.network.history import rules_digest
from simkit.engine.ruleset import Ruleset
from simkit.engine.sources import code_digest
from simkit.errors import InputError
from simkit.inputs.policies import read_policy
from simkit.kit import Game
from simkit.kit.tables import Row, Table, tables_of
from simkit.studies.common.summary import rules_as_played
from simkit.web.workshop import refuse_a_file

FORMAT = 1
CURRENT_VERSION = "as given"  # in a log of playtests
Saved = dict[str, Any]


def new_record(match: Match, index: int, people: list[int]) -> Saved:
    ruleset = match.ruleset
    return {
        "format": FORMAT,
        "game": match.game.name,
        "players": match.players,
        "settings_given": dict(ruleset.given),
        "tables_given": {name: ruleset.rows(name) for name, _ in ruleset.tables},
        "rules": rules_as_played(ruleset),
        "version": version_of(ruleset),
        "lineup": [each.label for each in match.lineup],
        "fixed_seats": match.fixed_seats,
        "cast": match.cast,
        "mirrors": match.mirrors,
        "draws_roles": match.draws_roles,
        "seed": match.seed,
        "index": index,
        "people": people,
        "moves": [],
        "seconds": 0.0,
        "saved_at": time.time(),
    }


def version_of(ruleset: Ruleset) -> str:
    return rules_digest(ruleset)[:3] + code_digest(ruleset.game)[:3]


def has_other_code(saved: Mapping[str, Any], game: Game) -> bool:
    return "rules" in saved and bool(saved["rules"]["code"] != code_digest(game))


def match_in(saved: Mapping[str, Any], game: Game) -> Match:
    """By its own copy of the settings and the sheets, so that a later edit of either changes no game."""
    # Release 0.2 stored only what differed from the game's own.
    rules = saved.get("rules") or {"settings": saved["settings_given"], "tables": saved["tables_given"]}
    own = Ruleset(game, saved["players"])
    known = tables_of(game.rules)
    tables = {name: _rows_for(known[name], rows) for name, rows in rules["tables"].items() if name in known}
    settings = {key: value for key, value in rules["settings"].items() if key in own.knobs or "." in key}
    ruleset = replace(own, given=tuple(sorted(settings.items())), tables=tuple(sorted(tables.items())))
    ruleset = ruleset.without_defaults()
    for label in saved["lineup"]:
        refuse_a_file(label)
    lineup = tuple(read_policy(label, ruleset) for label in saved["lineup"])
    match = Match(ruleset, lineup, saved["fixed_seats"], saved["seed"], tuple(saved["cast"]))
    # Release 0.2 stored neither, since it played every seating.
    return replace(match, mirrors=saved.get("mirrors", False), draws_roles=saved.get("draws_roles", False))


def _rows_for(table: Table, rows: list[dict[str, Any]]) -> tuple[Row, ...]:
    """In the columns that the table has now. One that has since been added gets its default."""
    return tuple(
        (
            ("name", row["name"]),
            *((column, row.get(column, table.defaults[column])) for column in table.columns),
        )
        for row in rows
    )


class StoredGames:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, key: str) -> Saved:
        if not re.fullmatch(r"[0-9a-f]{12}", key):
            raise InputError("there is no such game")
        try:
            saved: Saved = json.loads((self._folder / f"{key}.json").read_bytes())
            if saved["format"] > FORMAT:
                raise InputError("this game was saved by a newer simkit; upgrade to open it")
        except InputError:
            raise
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError("that game's file is missing or damaged") from None
        return saved

    def write(self, key: str, saved: Saved) -> None:
        aside = self._folder / f"{key}.new"
        aside.write_text(json.dumps(saved), encoding="utf-8")
        aside.replace(aside.with_suffix(".json"))

    def _all_of(self, name: str) -> list[tuple[str, Saved]]:
        """The games that people played, the latest first."""
        found = []
        for path in self._folder.glob("*.json"):
            try:
                saved = self.read(path.stem)
                if saved["game"] == name and saved["people"]:
                    found.append((path.stem, saved))
            except (InputError, KeyError):
                continue  # one damaged file must not hide the rest
        return sorted(found, key=lambda each: -each[1]["saved_at"])

    def listed(self, name: str) -> list[dict[str, Any]]:
        return [
            {
                "id": key,
                "players": saved["players"],
                "turn": saved["turn"],
                "is_over": bool(saved["result"]),
                "saved_at": saved["saved_at"],
            }
            for key, saved in self._all_of(name)
        ]

    def as_a_log(self, name: str, current: Mapping[int, Ruleset]) -> list[dict[str, Any]]:
        """The finished games, as rows that `playtests` reads. `current` has the rules, by players."""
        rows = []
        for key, saved in reversed(self._all_of(name)):
            if result := saved["result"]:
                rows.append(
                    {
                        "game": f"game {key}",
                        "players": saved["players"],
                        "winner": " and ".join(str(seat + 1) for seat in result["winners"]) or "nobody",
                        "scores": " / ".join(map(str, result["scores"])),
                        "length": saved["turn"],
                        "minutes": round(saved["seconds"] / 60, 1),
                        "version": _version_in_a_log(saved, current.get(saved["players"])),
                    }
                )
        return rows


def _version_in_a_log(saved: Saved, now: Ruleset | None) -> str:
    if now and saved.get("version") == version_of(now):
        return CURRENT_VERSION
    changes = [f"{setting}={value}" for setting, value in saved["settings_given"].items()]
    return ", ".join([*changes, *saved["tables_given"], f"rules {saved.get('version', 'of release 0.2')}"])
