"""`load`: open a saved result again, without playing."""

import csv
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.inputs.paths import path_of
from simkit.render.run_page import run_page
from simkit.runner.folder import SUMMARY
from simkit.studies.cards import CardsResult
from simkit.studies.compare import CompareResult
from simkit.studies.experiment import ExperimentResult
from simkit.studies.report import ReportResult
from simkit.studies.result import FORMAT, Result, Summary
from simkit.studies.run_result import RunResult
from simkit.studies.sweep import SweepResult
from simkit.studies.tournament import TournamentResult
from simkit.studies.train import TrainResult
from simkit.studies.tune import TuneResult

_KINDS: dict[str, Callable[[Summary], Result]] = {
    "cards": CardsResult,
    "report": ReportResult,
    "tune": TuneResult,
    "compare": CompareResult,
    "experiment": ExperimentResult,
    "sweep": SweepResult,
    "tournament": TournamentResult,
    "train": TrainResult,
}


def load(folder: str | os.PathLike[str]) -> Any:
    """The result that `--out` saved there, with its DataFrames and figures."""
    path = path_of(folder, "load")
    try:
        summary = json.loads((path / SUMMARY).read_bytes())
        if summary["format"] > FORMAT:
            raise InputError(
                f"{path} has format {summary['format']}, from a newer simkit; upgrade to open it"
            )
        result = _result(summary, path)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path} holds no whole result: {error.filename}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"the result in {path} is damaged ({type(error).__name__}: {error})") from None
    vars(result)["out"] = path
    return result


def _result(summary: Summary, path: Path) -> Result:
    if summary["command"] == "plot":
        raise InputError(f"{path} holds only redrawn figures; give the folder of the result itself")
    if summary["command"] != "run":
        return _KINDS[summary["command"]](summary)
    tables = {name: summary[name] for name in ("seats", "policies")}
    tables |= {name: _numbers(path / f"{name}.csv") for name in ("outcomes", "lengths", "scores")}
    tables |= {name: summary[name] for name in ("metrics", "roles", "matchups") if name in summary}
    return RunResult(summary, tables, run_page)


def _numbers(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            {
                key: text if key == "outcome" else json.loads(text or "null")
                for key, text in row.items()
                if key != "assumed"
            }
            for row in csv.DictReader(file)
        ]
