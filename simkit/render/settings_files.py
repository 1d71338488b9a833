"""A game's settings as a TOML file that `--rules` reads."""

from collections.abc import Mapping
from typing import Any

from simkit.render.page import printable


def settings_file(
    about: str,
    game: str,
    file_format: int,
    settings: Mapping[str, Any],
    remarks: Mapping[str, str] | None = None,
) -> str:
    """`about` heads the file as a comment, and each of `remarks` follows the setting with that key."""
    import tomlkit

    table = tomlkit.table()
    for key, value in settings.items():
        item = tomlkit.item(value)
        if remarks:
            item.comment(_on_one_line(remarks[key]))
        table.add(key, item)
    document = tomlkit.document()
    document.add(tomlkit.comment(_on_one_line(about)))
    document.update({"format": file_format, "game": game, "settings": table})
    return tomlkit.dumps(document)


def _on_one_line(text: str) -> str:
    return " ".join(printable(text).split())
