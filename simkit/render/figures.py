"""The frame of every figure: its style, title, footer and files."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.patches import Patch

from simkit.render import fonts
from simkit.render.page import printable

_STYLE: Any = {
    "figure.figsize": (7.2, 4.5),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    "legend.frameon": False,
    "savefig.dpi": 200,
}
_ALWAYS: Any = {
    "svg.hashsalt": "simkit",  # so that the same result gives the same file
    "svg.fonttype": "path",
    "pdf.fonttype": 42,  # embedded as TrueType, which publishers ask for
    "ps.fonttype": 42,
    "text.usetex": False,  # a card's name is not TeX
}
_NO_DATE: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def new_figure() -> Any:
    import matplotlib.pyplot as plt

    return plt.figure(layout="constrained")


def frame(ax: Axes, title: str, footer: str, complete: bool) -> Axes:
    """Either text may be empty."""
    for text in (ax.xaxis.label, ax.yaxis.label):
        text.set_parse_math(False)
    ax.figure.canvas.figure.draw_without_rendering()  # the width to wrap to is known only after layout
    room = ax.get_window_extent()
    for text, side, most in (
        (ax.xaxis.label, "width", room.width),
        (ax.yaxis.label, "height", 1.1 * room.height),
    ):
        if (size := getattr(text.get_window_extent(), side)) > most:
            longest = max(map(len, text.get_text().splitlines()))
            text.set_text(textwrap.fill(text.get_text(), max(12, int(longest * most / size))))
    if title:
        heading = ax.set_title("", loc="left", parse_math=False, pad=_room_for_legend(ax))
        heading.set_text(_wrapped(ax, _marked(title, complete), float(heading.get_fontsize())))
    if footer:
        under = ax.annotate(
            "",
            (0, 0),
            (0, -8),
            xycoords=("axes fraction", ax.xaxis.label),
            textcoords="offset points",
            va="top",
            fontsize="x-small",
            alpha=0.75,
            parse_math=False,
        )
        under.set_text(_wrapped(ax, footer, float(under.get_fontsize())))
    return ax


def _marked(title: str, complete: bool) -> str:
    return title if complete else f"Partial run. {title}"


def _room_for_legend(ax: Axes) -> float:
    """In points, between the title and the plot."""
    legend = ax.get_legend()
    above = legend.get_window_extent().y1 - ax.get_window_extent().y1 if legend else 0
    return float(max(matplotlib.rcParams["axes.titlepad"], above * 72 / ax.figure.dpi + 6))


def frame_panels(figure: Any, title: str, footer: str, complete: bool) -> None:
    inches, look = figure.get_figwidth(), {"x": 0.02, "ha": "left", "parse_math": False}
    if title:
        text = textwrap.fill(printable(_marked(title, complete)), int(9 * inches))
        figure.suptitle(text, fontweight="bold", **look)
    if footer:
        figure.supxlabel(
            textwrap.fill(printable(footer), int(17 * inches)), fontsize="x-small", alpha=0.75, **look
        )


def _wrapped(ax: Axes, text: str, points: float) -> str:
    width = ax.get_window_extent().width * 72 / ax.figure.dpi
    return textwrap.fill(printable(text), max(20, int(width / (0.6 * points))), break_on_hyphens=False)


def make_room(figure: Any, lines: float, title: bool, footer: bool) -> None:
    """Set the height of a figure for so many lines of text down its side, if there are any."""
    if lines:
        em = matplotlib.rcParams["font.size"] / 72
        narrowness = max(1.0, 50 * em / figure.get_figwidth())
        for_texts = (4.5 if title else 0) + (2.5 if footer else 0)
        figure.set_figheight(em * (1.4 * max(lines, 6) + 7.5 + narrowness * for_texts))


def _make_opaque(figure: Figure) -> None:
    """EPS has no transparency. Each tint becomes the colour that it would show, and goes behind the lines."""
    ground = np.array(to_rgb(figure.get_facecolor()))
    for legend in figure.findobj(Legend):
        legend.get_frame().set_alpha(1.0)
        for key in legend.get_patches():
            key.set_alpha(to_rgba_array(key.get_facecolor())[0, 3])  # a key has its tint in its colour
    for artist in figure.findobj(lambda each: (each.get_alpha() or 1) < 1):
        shape: Any = artist
        is_an_area = isinstance(artist, Patch | PolyCollection)
        colour = to_rgba_array(shape.get_facecolor() if is_an_area else shape.get_color())[0, :3]
        shape.set(color=tuple(ground + shape.get_alpha() * (colour - ground)), alpha=1.0)
        if is_an_area:
            shape.set_zorder(0.1 if isinstance(artist, Patch) else 0.2)


def _draw(fill: Callable[[Figure], object], targets: Mapping[Any, str], styles: Sequence[Any]) -> None:
    """`targets` gives the format of each path or file."""
    with matplotlib.style.context(["default", *styles, _ALWAYS]), fonts.for_any_script():
        figure = Figure(layout="constrained")
        fill(figure)
        for target, kind in sorted(targets.items(), key=lambda each: each[1] == "eps"):
            if kind == "eps":
                _make_opaque(figure)
            figure.savefig(target, format=kind, metadata=_NO_DATE.get(kind))
            figure.set_layout_engine("none")  # it is slow, and would give the same again


def save(fill: Callable[[Figure], object], paths: Sequence[Path]) -> None:
    _draw(fill, {path: path.suffix[1:] for path in paths}, [_STYLE])


def for_a_phone(fill: Callable[[Figure], object]) -> bytes:
    svg = BytesIO()
    _draw(fill, {svg: "svg"}, [_STYLE, {"figure.figsize": (3.7, 3.7), "font.size": 8, "axes.titlesize": 9}])
    return svg.getvalue()


def save_for_print(
    fill: Callable[[Figure], object], paths: Sequence[Path], inches: float, styles: Sequence[str]
) -> None:
    """Exactly as wide as asked, with text of a size to be printed at that width."""
    # After the styles, whose sizes are for a screen. A file of the user's own has the last word on them.
    sized = ("axes.labelsize", "xtick.labelsize", "ytick.labelsize", "legend.fontsize")
    text = {"font.size": 7 if inches < 4.5 else 9, **dict.fromkeys(sized, "medium")}
    named = [each for each in styles if each in ("default", *matplotlib.style.available)]
    files = [each for each in styles if each not in named]
    dots = {"savefig.dpi": 600 if inches < 10 else 200}
    size = {"figure.figsize": (inches, max(2.5, 0.56 * inches)), "savefig.bbox": None}
    _draw(fill, {path: path.suffix[1:] for path in paths}, [_STYLE, *named, text, dots, *files, size])
