"""The sections of a report. Each is a file here that defines SECTION."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simkit.studies.report.section import Section

# In the report's order.
NAMES = (
    "seats",
    "matchups",
    "places",
    "length",
    "scores",
    "winners",
    "turns",
    "exploit",
    "strategies",
    "skill",
    "cards",
    "build",
    "supplies",
    "tension",
    "luck",
    "assumptions",
    "sample",
)


def named(name: str) -> Section[Any]:
    """It is imported only now, so that `--help` can list the names without loading Matplotlib."""
    section: Section[Any] = import_module(f"{__name__}.{name}").SECTION
    return section
