"""The checks that every game and every policy must pass. They run on the checked build."""

from collections.abc import Callable, Iterator

from simkit.engine.conformance import hidden, knobs, meanings, play, secrets
from simkit.engine.conformance.suite import Suite
from simkit.errors import RunError

CHECKS: dict[str, Callable[[Suite], Iterator[str]]] = {
    "plays": play.plays_to_the_end,
    "repeats": play.repeats_exactly,
    "uncompiled": play.agrees_across_builds,
    "resample": hidden.resamples_what_is_hidden,
    "secrets": secrets.keeps_its_secrets,
    "meanings": meanings.fields_hold_what_they_say,
    "no-peeking": hidden.policies_only_look,
    "settings": knobs.every_setting_matters,
    "parameters": knobs.every_parameter_matters,
}


def faults(suite: Suite, check: str) -> list[str]:
    """What one check finds wrong, in words. A game that crashes ends the check."""
    found: dict[str, None] = {}
    try:
        for fault in CHECKS[check](suite):
            found[fault] = None
    except RunError as error:
        found[str(error)] = None
    return list(found)
