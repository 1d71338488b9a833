"""Finds the kinds of move and event whose words tell a seat what the table hides from it."""

from collections import Counter, defaultdict
from weakref import WeakKeyDictionary

from simkit.engine.build import Build
from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Match
from simkit.kit.records import hides
from simkit.stepping.lookalikes import lookalikes
from simkit.stepping.moments import Moment
from simkit.stepping.stepper import Stepper
from simkit.stepping.telling import kind_of_entry, tell
from simkit.stepping.visibility import KindName, name_of, texts_for

# A card can be shown and then shuffled away within one move, which is rare, and is no leak.
_FEWEST_TIMES, _LEAST_SHARE = 2, 0.05
_SEED = 2**61 - 1  # not that of a game being played, whose secrets an example would tell
_FOUND: WeakKeyDictionary[Build, dict[Match, dict[KindName, str]]] = WeakKeyDictionary()


def leaks_in(match: Match, build: Build) -> dict[KindName, str]:
    """For each such kind, what is wrong and how to mend it."""
    if not hides(match.game.state._struct):
        return {}
    lineup = (contender_of(match.game, "random"),) * match.players
    match = Match(match.ruleset, lineup, True, _SEED, tuple(sorted(match.castings[0])) if match.cast else ())
    found = _FOUND.setdefault(build, {})
    if match not in found:
        found[match] = _find(Stepper(match, build))
    return found[match]


def _find(stepper: Stepper) -> dict[KindName, str]:
    met, differed = Counter[KindName](), Counter[KindName]()
    examples: dict[KindName, str] = {}
    for seat, one, other in lookalikes(stepper):
        (shown, mine), (shown_there, theirs) = _lines(one, seat), _lines(other, seat)
        if shown != shown_there:
            continue  # the game means the seat to tell them apart
        for name in mine.keys() | theirs.keys():
            met[name] += 1
            if unlike := (mine[name] - theirs[name]) or (theirs[name] - mine[name]):
                differed[name] += 1
                examples.setdefault(name, next(iter(unlike)))
    return {
        name: _fault(name, examples[name], stepper)
        for name, times in sorted(differed.items())
        if times >= max(_FEWEST_TIMES, _LEAST_SHARE * met[name])
    }


def _lines(moments: list[Moment], seat: int) -> tuple[list[str], dict[KindName, Counter[str]]]:
    """What a seat reads because a kind says that it may, and all else that it reads."""
    ruleset, shown = moments[0].position._stepper.match.ruleset, []
    others: dict[KindName, Counter[str]] = defaultdict(Counter)
    for moment in moments:
        for entry, text in zip(moment.entries, texts_for(moment, seat), strict=True):
            if not text:
                continue
            kind, line = kind_of_entry(entry, ruleset.game), tell([entry], ruleset, [text])[0]["text"]
            if kind.seen_by and text == kind.text:
                shown.append(line)
            else:
                others[name_of(entry, ruleset.game)][line] += 1
    return shown, others


def _fault(name: KindName, line: str, stepper: Stepper) -> str:
    game = stepper.match.game
    kinds = game.actions if name.is_a_move else game.events
    fault = f'{kinds.__name__}.{name.name.upper()} tells a seat what the table hides from it, as in "{line}"'
    if any(kind.for_others for kind in kinds._all if kind.name == name.name):
        return f"{fault} Say less in its for_others"
    advice = 'Give its kind seen_by="everyone" if it is shown on purpose, or else seen_by="owner"'
    if not name.is_a_move:
        advice += ', or seen_by="nobody" if even the seat that it names may not know'
    return f"{fault} {advice}"
