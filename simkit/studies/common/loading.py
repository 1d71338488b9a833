"""`load`: open a saved result again, without playing."""

import json
from typing import Any

from simkit.errors import InputError
from simkit.inputs.arguments import FilePath
from simkit.kit.internal.paths import path_of
from simkit.runner.folder import SUMMARY
from simkit.studies.common import catalogue
from simkit.studies.common.summary import FORMAT


def load(folder: FilePath) -> Any:
    """Open a result that was saved with `out`, without playing any game.

    Args:
        folder: The folder that the study saved its result in.

    Returns:
        The same kind of result as the study gave, with its DataFrames and figures.

    Raises:
        InputError: The folder holds no whole result, or one from a newer simkit.
    """
    path = path_of(folder, "load")
    try:
        summary = json.loads((path / SUMMARY).read_bytes())
        if summary["format"] > FORMAT:
            raise InputError(
                f"{path} has format {summary['format']}, from a newer simkit; upgrade to open it"
            )
        if summary["command"] == "shard":
            raise InputError(f"{path} holds one shard; `simkit merge` makes a result of them all")
        if summary["command"] not in catalogue.names():
            raise KeyError(summary["command"])
        result = catalogue.study(summary["command"]).result._from_saved(summary, path)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path} holds no whole result: {error.filename}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"the result in {path} is damaged ({type(error).__name__}: {error})") from None
    result.out = path
    return result
