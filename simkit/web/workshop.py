"""What the studio was given: its games, which it reads again when their files change, and its folder."""

import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from simkit.engine.builtin_policies import policies_of
from simkit.engine.match import Match
from simkit.engine.ruleset import CAPS
from simkit.errors import InputError, RunError
from simkit.inputs.arguments import GameOrName
from simkit.inputs.matches import MatchInputs, catalogue, match_of, read_game
from simkit.inputs.plugins import Catalogue
from simkit.inputs.values import lookup
from simkit.inputs.watching import SHEET_KINDS, WatchedFiles
from simkit.kit import Game
from simkit.kit.tables import tables_of

UPLOAD_KINDS = (*SHEET_KINDS, ".json", ".bgsplay")
MAX_UPLOAD_BYTES = 10 * 2**20
_MOST_UPLOADS = 200


class Workshop:
    def __init__(self, game: GameOrName | None, plugins: list[str], rules: list[str], folder: Path) -> None:
        self.plugins, self.folder, self.private = plugins, folder, folder / ".studio"
        self._given, self._rules, self._loading = game, rules, threading.RLock()
        self.fault: str | None = None  # why the files as they now are cannot be used
        self._catalogue: Catalogue = catalogue(plugins)
        self._games: dict[str, Game] = {}
        own = self._catalogue.names[-1] if plugins else self._catalogue.names[0]
        self.first_game = self._catalogue.game(own if game is None else game).name
        self._files = WatchedFiles(plugins, rules)
        with self._files.being_read():
            self.match(self.first_game)  # a mistake on the command line is told there

    def make_its_folder(self) -> None:
        try:
            for name in ("games", "uploads"):
                (self.private / name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write to --out {self.folder}: {error.strerror}", key="out") from None

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([self.first_game, *self._catalogue.names]))

    def game(self, name: str) -> Game:
        with self._loading:
            name = lookup("game", name, self.names)
            if name not in self._games:
                is_given = isinstance(self._given, Game) and name == self.first_game
                self._games[name] = self._catalogue.game(self._given if is_given and self._given else name)
            return self._games[name]

    def rules_of(self, name: str) -> list[str]:
        return self._rules if name == self.first_game else []

    def match(
        self,
        name: str,
        players: Any = None,
        policies: Sequence[str] = ("random",),
        settings: Mapping[str, Any] | None = None,
        upload: str | None = None,
        seed: int = 0,
    ) -> Match:
        for policy in policies:
            refuse_a_file(policy)
        rules = [*self.rules_of(name), *([str(self.upload(upload))] if upload else [])]
        with self._loading:
            game = read_game(self.game(name))  # with its own sheets as they now are
            inputs = MatchInputs(
                game, players, list(policies), settings, seed=seed, rules=rules, plugin=self.plugins
            )
            return match_of(inputs)

    def refresh(self) -> str:
        """Reads again whatever has been saved since. The text that it gives changes whenever they do."""
        with self._loading:
            if self._files.have_changed:
                self.fault = None
                try:
                    with self._files.being_read():
                        self._read_again()
                except (InputError, RunError) as error:
                    self.fault = str(error)
            return self._files.version

    def _read_again(self) -> None:
        self._catalogue, self._games = catalogue(self.plugins), {}
        if self.first_game not in self._catalogue.names and not isinstance(self._given, Game):
            self.first_game = self._catalogue.names[-1]  # it has been renamed
        self.match(self.first_game)

    def keep_upload(self, name: str, content: bytes) -> str:
        """Gives the name that it is kept under. Its own name stays, since that may say which table it is."""
        safe = re.sub(r"[^\w. -]", "_", name.replace("\\", "/").rpartition("/")[2])[-100:].lstrip(". ")
        if Path(safe).suffix.lower() not in UPLOAD_KINDS:
            raise InputError(f"the studio takes only sheets and logs: {', '.join(UPLOAD_KINDS)}")
        folder = self.private / "uploads" / sha256(content).hexdigest()[:12]
        if not folder.exists() and len(list(folder.parent.iterdir())) >= _MOST_UPLOADS:
            raise InputError(
                f"{folder.parent} holds {_MOST_UPLOADS} uploads, which is the limit; delete some"
            )
        folder.mkdir(exist_ok=True)
        (folder / safe).write_bytes(content)
        return f"{folder.name}/{safe}"

    def upload(self, name: str) -> Path:
        return within(self.private / "uploads", name)

    def described(self, name: str, players: Any = None, upload: str | None = None) -> dict[str, Any]:
        """What the page needs for its forms."""
        match = self.match(name, players, upload=upload)
        ruleset, game = match.ruleset, match.game
        settings = [
            {"key": key, "value": ruleset.values[key], "help": knob.help, "choices": list(knob.choices)}
            for key, knob in ruleset.knobs.items()
            if key not in CAPS
        ]
        return {
            "name": game.name,
            "title": game.title,
            "help": game.help,
            "players": ruleset.players,
            "player_counts": list(range(game.players[0], game.players[1] + 1)),
            "policies": [{"name": key, "help": policy.help} for key, policy in policies_of(game).items()],
            "settings": settings,
            "notes": list(match.file_notes),
            "tables": [{"name": table, "rows": ruleset.rows(table)} for table in tables_of(game.rules)],
        }


def within(folder: Path, name: str) -> Path:
    """A file or folder that exists inside another, however the name is written or linked."""
    with suppress(OSError, ValueError):
        if (folder / name).resolve(strict=True).is_relative_to(folder.resolve()):
            return folder / name
    raise InputError(f"the studio's folder has no {name!r}")


def refuse_a_file(policy: str) -> None:
    if not isinstance(policy, str) or re.search(r"@|file\W*=", policy, re.IGNORECASE):
        raise InputError("the studio reads no policy from a file")
