"""Matplotlib's own font has no Chinese, Japanese or Korean, so any that is installed stands behind it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib
from matplotlib import font_manager

from simkit.render.progress import announce

# Those of Windows, macOS and the usual Linux packages.
_FAMILIES = (
    *("Microsoft YaHei", "Malgun Gothic", "Yu Gothic", "SimSun"),
    *("PingFang SC", "Hiragino Sans GB", "Apple SD Gothic Neo", "Arial Unicode MS"),
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "Noto Sans CJK KR", "WenQuanYi Micro Hei", "NanumGothic"),
)


@cache
def _installed() -> list[str]:
    names = {font.name for font in font_manager.fontManager.ttflist}
    return [family for family in _FAMILIES if family in names]


@cache
def _say_that_a_font_is_missing() -> None:
    announce(
        "Note: no installed font has some letters of these names, so the figures show boxes."
        " Noto Sans CJK has most."
    )


@contextmanager
def for_any_script() -> Iterator[None]:
    """One note takes the place of a warning for every letter in every figure."""
    families = [*matplotlib.rcParams["font.family"], *_installed()]
    with matplotlib.rc_context({"font.family": families}), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing from")
        yield
    for each in caught:
        if "missing from" in str(each.message):
            _say_that_a_font_is_missing()
        else:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
