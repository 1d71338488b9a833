"""Does the best deck break the game? docs/guides/sides.md gives the reasons."""

from simkit.render.words import listed
from simkit.studies.build.summary import BuildVerdict, Built, size_of
from simkit.studies.common.phrases import FOREGONE

MUCH_THE_SAME = 2 / 3  # of its cards. An answer that has so many of the best deck's is only a version of it.


def beats_them_all(built: Built, fair: float, tolerance: float) -> bool:
    lows = [built["share"]["low"], *(each["share_low"] for each in built["meetings"])]
    return all(low is not None and low > fair + tolerance for low in lows)


def verdict_on(best: Built, answer: Built | None, fair: float, tolerance: float) -> tuple[BuildVerdict, str]:
    if not beats_them_all(best, fair, tolerance):
        highs = {each["against"]: each["share_high"] for each in best["meetings"]}
        if level := [side for side, high in highs.items() if high is not None and high < fair + tolerance]:
            return (
                "sound",
                f"The best deck found gains nothing against {listed(level)}. A longer search may find more.",
            )
        return "undecided", "These games cannot tell whether the best deck found beats every list."
    beats = "The best deck found clearly does better than every list"
    if answer is None:
        return "strong", f"{beats}."
    share = f"{answer['share']['value'] or 0:.1%}"
    if answer["in_common"] == size_of(answer) == size_of(best):
        return "broken", f"{beats}, and the best answer found is the same deck."
    if answer["in_common"] >= MUCH_THE_SAME * size_of(answer):
        shared = f"{answer['in_common']} of its {size_of(answer)} cards"
        return "broken", f"{beats}, and the best answer found is much the same deck: it shares {shared}."
    if (answer["share"]["low"] or 0) > fair - tolerance:
        return "strong", f"{beats}, but a different deck wins {share} against it, so it can be answered."
    if (answer["share"]["high"] or 1) < fair - tolerance:
        return (
            "broken",
            f"{beats}, and the best answer found wins only {share}. A longer search may find a better one.",
        )
    return "undecided", f"{beats}. The best answer found wins {share}, which may or may not hold it."


def verdict_without_rivals(best: Built, level: float, tolerance: float) -> tuple[BuildVerdict, str]:
    """`level` is what the best of the game's own lists wins."""
    low, high = best["share"]["low"], best["share"]["high"]
    if low is not None and low > level + tolerance:
        return "strong", "The best deck found clearly does better than every list."
    if high is None or high >= level + tolerance:
        return "undecided", "These games cannot tell whether the best deck found beats every list."
    if min(level, 1 - level) < 2 * tolerance:
        return "undecided", f"No deck can show what it is worth, since {FOREGONE}."
    return (
        "sound",
        "The best deck found is no better than the game's best list. A longer search may find more.",
    )
