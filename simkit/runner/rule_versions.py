"""Remembers the players of earlier versions of the rules, so that a small edit need not be learned anew."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from simkit.engine import cache
from simkit.engine.identity import digest, learning_code
from simkit.engine.match import Contender, Match
from simkit.engine.network.saving import DAMAGE
from simkit.engine.network.weights import Network
from simkit.engine.ruleset import CAPS, Ruleset
from simkit.engine.sources import sources_of
from simkit.errors import InputError
from simkit.inputs.roles import read_cast
from simkit.kit.tables import tables_of
from simkit.runner.careers import player_as_data, player_from

# A change is small if so few differ, or so small a share: of the settings, the cells and the lines of code.
FEW_CHANGES, SMALL_SHARE = 3, 0.1
_KEPT_VERSIONS = 8  # for one game and table

Description = list[list[str]]  # the settings, the cells and the lines of code


def described(ruleset: Ruleset) -> Description:
    settings = [f"{key}={value}" for key, value in ruleset.values.items() if key not in CAPS]
    cells = [
        f"{table}.{name}.{column}={value}"
        for table in tables_of(ruleset.game.rules)
        for name, row in zip(ruleset.names(table), ruleset.rows(table), strict=True)
        for column, value in row.items()
    ]
    lines = {line.strip() for source in sources_of(ruleset.game) for line in source.splitlines()}
    return [sorted(settings), sorted(cells), sorted(lines)]


def count_of_changes(one: Description, other: Description) -> int | None:
    """How many things differ, or None if that is no small change."""
    total = 0
    for ours, theirs in zip(map(set, one), map(set, other), strict=True):
        changes = max(len(ours - theirs), len(theirs - ours))
        if changes > max(FEW_CHANGES, SMALL_SHARE * len(ours)):
            return None
        total += changes
    return total


def own_rules_if_near(match: Match) -> Match | None:
    """The same table under the game's own rules and usual roles, if the match is a small change from that."""
    limits = tuple((key, value) for key, value in match.ruleset.given if key in CAPS)
    rules = Ruleset(match.game, match.players, limits)
    if (match.ruleset == rules and not match.chosen_roles) or not rules.is_playable():
        return None
    if count_of_changes(described(rules), described(match.ruleset)) is None:
        return None
    try:
        return read_cast(Match(rules, match.lineup, bans=match.bans, files=match.files), [])
    except InputError:
        return None


def number_of(description: Description) -> int:
    """What a version is called, in `learned:after=NUMBER`."""
    return 100_000_000 + int(digest(description), 16) % 900_000_000


class RuleVersions:
    """Those under which one policy has learned one table from nothing. Others are never gone on from."""

    def __init__(self, match: Match, learner: Contender) -> None:
        game, values = match.game, dict(learner.values)
        self._now = described(match.ruleset)
        self.current = number_of(self._now)
        table = (match.players, match.bans, match.chosen_roles and match.cast)
        caps = [match.ruleset.values[key] for key in CAPS]  # a player that met others is never gone on from
        sort_of_game = (game.name, game.kind, game.aim, [kind.name for kind in game.actions._all])
        self._key = digest(
            ["versions", learning_code(), sort_of_game, table, caps, values["learners"], values["seed"]]
        )

    def nearest(self) -> int | None:
        """The current version itself, if that is stored."""
        changes: dict[int, int | None] = {}
        with cache.locked_folder(self._key) as folder:
            for path in folder.glob("*.rules"):
                with suppress(OSError, *DAMAGE):
                    changes[int(path.stem)] = count_of_changes(self._now, json.loads(path.read_bytes()))
        near = [(count, number) for number, count in changes.items() if count is not None]
        return min(near)[1] if near else None

    def players_of(self, number: int) -> tuple[Network, ...]:
        with cache.locked_folder(self._key) as folder, suppress(OSError, *DAMAGE):
            return tuple(map(player_from, json.loads((folder / f"{number}.players").read_bytes())))
        return ()

    def remember(self, networks: Sequence[Network]) -> None:
        with cache.locked_folder(self._key) as folder, suppress(OSError):
            rules = folder / f"{self.current}.rules"
            if not rules.exists():
                players = json.dumps([player_as_data(each) for each in networks])
                rules.with_suffix(".players").write_text(players, encoding="utf-8")
                rules.write_text(json.dumps(self._now), encoding="utf-8")
                _forget_the_oldest(folder)


def _forget_the_oldest(folder: Path) -> None:
    by_age = sorted(folder.glob("*.rules"), key=lambda path: path.stat().st_mtime)
    for path in by_age[:-_KEPT_VERSIONS]:
        path.unlink()
        path.with_suffix(".players").unlink()
