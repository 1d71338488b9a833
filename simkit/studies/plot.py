"""`plot`: a saved result's figures again, for a paper."""

import json
import os
import re
from functools import partial
from pathlib import Path

from simkit.errors import InputError
from simkit.inputs.matches import Texts
from simkit.inputs.paths import path_of
from simkit.inputs.values import lookup, real_number, several, several_names
from simkit.render import words
from simkit.render.page import Line, Page
from simkit.runner.folder import SUMMARY, open_folder
from simkit.studies import saving
from simkit.studies.load import load
from simkit.studies.result import Result, Summary, envelope

FORMATS = ("pdf", "svg", "png", "eps")
_PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1, "pt": 72}
_NARROWEST, _WIDEST = 60, 1000  # millimetres


def plot(
    folder: str | os.PathLike[str],
    *,
    figure: Texts = None,
    format: Texts = None,
    style: Texts = None,
    width: str = "170mm",
    out: saving.Out = None,
) -> Result:
    """Redraw what `--out` saved, with no title or footer. `out` is its subfolder `figures` by default."""
    from simkit.render import figures

    source, inches = path_of(folder, "DIR"), _read_width(width)
    formats = [lookup("format", each.strip("."), FORMATS) for each in several_names(format, "format")]
    styles, found = [_read_style(each) for each in several(style, "style")], _figures_in(source)
    if not found:
        raise InputError(f"the result in {source} has no figures")
    wanted = [lookup("figure", each, found) for each in several_names(figure, "figure")] or list(found)
    path = saving.read_out(out) or source / "figures"
    files = {name: [f"{name}.{each}" for each in dict.fromkeys(formats or FORMATS[:1])] for name in wanted}
    names = [each for listed in files.values() for each in listed]
    assumed = dict.fromkeys(each for result, _ in found.values() for each in result._summary["assumptions"])
    summary = envelope("plot", list(assumed), all(result.complete for result, _ in found.values()))
    summary |= {"files": [str(path / name) for name in names], "width_mm": round(25.4 * inches, 3)}
    with open_folder(path, [SUMMARY, *names], "plot") as target:
        for name, listed in files.items():
            result, kind = found[name]
            fill = partial(result._draw, kind, title=False, footer=False)
            figures.save_for_print(fill, [target.staging / each for each in listed], inches, styles)
        (target.staging / SUMMARY).write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
        target.publish()
    return Result(summary, {}, _page)


def _read_width(width: str) -> float:
    parts = re.fullmatch(r"(.*?)\s*(mm|cm|in|pt)", str(width).strip().lower())
    if not parts:
        raise InputError(f"--width needs a unit, as in 85mm, 8.5cm, 3.3in or 240pt, not {width!r}")
    inches = real_number(parts[1], "--width") / _PER_INCH[parts[2]]
    if not _NARROWEST <= round(25.4 * inches, 6) <= _WIDEST:
        raise InputError(f"--width must be from {_NARROWEST}mm to {_WIDEST}mm, not {width}")
    return inches


def _read_style(given: str) -> str:
    import matplotlib.style

    if given.endswith(".mplstyle") or Path(given).is_file():
        path = path_of(given, "--style")
        try:
            matplotlib.rc_params_from_file(path, fail_on_error=True, use_default_template=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot read the style {path}: {getattr(error, 'strerror', None) or error}"
            ) from None
        return str(path)
    return lookup(
        "Matplotlib style",
        given,
        ["default", *(each for each in matplotlib.style.available if each[0] != "_")],
    )


def _figures_in(folder: Path) -> dict[str, tuple[saving.Saveable, str]]:
    """By the name of the file to write. An experiment's are those of its steps."""
    result = load(folder)
    if isinstance(result, saving.Saveable):
        return {kind: (result, kind) for kind in result._figures()}
    steps = [each["step"] for each in result._summary["steps"] if (folder / each["step"] / SUMMARY).exists()]
    return {f"{step}-{name}": each for step in steps for name, each in _figures_in(folder / step).items()}


def _page(summary: Summary) -> Page:
    caution = "These are of a partial run, and no longer say so."
    return [
        Line(f"Drew {len(summary['files'])} at {summary['width_mm']:g} mm wide:"),
        *(Line(f"  {each}", verbatim=True) for each in summary["files"]),
        *[Line(caution, "unsure")] * (not summary["complete"]),
        *words.stand_in_warning(summary),
    ]
