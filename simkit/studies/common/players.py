"""Says who played: a hand-written policy, a learned one and for how long, or a search."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NotRequired, TypedDict

from simkit.engine.builtin_policies import NOBODY, RANDOM
from simkit.engine.learned.policy import is_learned
from simkit.engine.learned.shipped import networks_of
from simkit.engine.match import Contender
from simkit.engine.network.history import cards_in, rules_digest
from simkit.engine.network.weights import Network
from simkit.engine.ruleset import Ruleset
from simkit.engine.search import search
from simkit.engine.sources import code_digest
from simkit.render.words import counted, listed, short

_MOST_CARDS_NAMED = 5


class PlayedBy(TypedDict):
    policy: str
    kind: Literal["hand-written", "random", "search", "learned"]
    text: str  # a phrase that follows "POLICY is"
    learners: NotRequired[int]
    practice_decisions: NotRequired[int]  # these two are the mean for a learner
    practice_games: NotRequired[int]
    after: NotRequired[int]  # the earlier rules whose players it went on from
    has_other_rules: NotRequired[bool]  # it has not practised these rules


def played_by(contender: Contender, ruleset: Ruleset) -> PlayedBy:
    label, values = contender.label, dict(contender.values)
    if contender.policy is RANDOM:
        return {"policy": label, "kind": "random", "text": "random play"}
    if is_learned(contender):
        found = _learned(label, contender.networks, _how_it_learned(contender), ruleset)
        if (after := int(str(values["after"]))) > 0:
            found["after"] = after
        return found
    if contender.policy.choose is search:
        rollout = values["rollout"]
        assert isinstance(rollout, Contender)
        size = counted(int(str(values["iterations"])), "iterations")
        return {
            "policy": label,
            "kind": "search",
            "text": f"a search of {size} over {_named(rollout, ruleset)}",
        }
    if networks := networks_of(contender, ruleset):
        return _learned(label, networks, "on top of a hand-written policy", ruleset)
    return {"policy": label, "kind": "hand-written", "text": "a hand-written policy"}


def _named(inner: Contender, ruleset: Ruleset) -> str:
    if inner.policy is RANDOM:
        return "random play"
    return f"{short(inner.label)} ({played_by(inner, ruleset)['text']})"


def _how_it_learned(contender: Contender) -> str:
    start, rival = (dict(contender.values)[key] for key in ("start", "against"))
    assert isinstance(start, Contender) and isinstance(rival, Contender)
    text = "from nothing" if start.policy is RANDOM else f"on top of {short(start.label)}"
    return text if rival == NOBODY else f"{text}, against {short(rival.label)},"


def _learned(label: str, networks: Sequence[Network], how: str, ruleset: Ruleset) -> PlayedBy:
    histories = [network.history for network in networks]
    if not histories:
        return {"policy": label, "kind": "learned", "text": "learned"}
    games = round(fmean(each.games for each in histories))
    text = f"learned {how} in {counted(games, 'games')} of practice"
    if len(histories) > 1:
        text += f", by each of {len(histories)} learners who take turns"
    has_other_values = histories[0].rules != rules_digest(ruleset)
    has_other_code = histories[0].code not in ("", code_digest(ruleset.game))
    if has_other_code:
        text += ", before the rules' code was changed"
    elif has_other_values:
        text += ", under other rules than these"
    if unseen := [card for card in cards_in(ruleset) if card not in histories[0].cards]:
        if len(unseen) > _MOST_CARDS_NAMED:
            unseen = [*unseen[: _MOST_CARDS_NAMED - 1], f"{len(unseen) - _MOST_CARDS_NAMED + 1} more"]
        text += f", and without {listed(unseen)}"
    return {
        "policy": label,
        "kind": "learned",
        "text": text,
        "learners": len(histories),
        "practice_decisions": round(fmean(each.decisions for each in histories)),
        "practice_games": games,
        "has_other_rules": has_other_values or has_other_code,
    }
