"""Sorts the phrases of each card into options before play, and refuses cards that make no sense."""

from simkit.games.survival.components import (
    MAX_CARDS,
    MAX_OPTIONS,
    MAX_PHRASES,
    NONE,
    Option,
    Resource,
    Rules,
)
from simkit.games.survival.terms import CardKind, Keeping, Peril, Power, Verb
from simkit.kit import Effect, InputError, List, RowError, has

_SETS = {
    CardKind.BASIC: "basics",
    CardKind.ARTIFACT: "artifact_cards",
    CardKind.EQUIPMENT: "equipment",
    CardKind.STRONGHOLD: "strongholds",
}
_LOSSES: dict[int, str] = {Verb.DISCARD: "cards", Verb.TOPPLE: "strongholds", Verb.DROP: "equipment"}


def prepare(rules: Rules, players: int) -> None:
    rules.deck_size = sum(row.copies for row in rules.resources)
    if not 1 <= rules.deck_size <= MAX_CARDS:
        raise InputError(f"resources has {rules.deck_size} cards, and must have from 1 to {MAX_CARDS}")
    for card, row in enumerate(rules.resources):
        if name := _SETS.get(CardKind(row.kind)):
            setattr(rules, name, getattr(rules, name) | 1 << card)
        rules.eaten |= (row.meal > 0) << card
        for option, count in ((rules.meal, row.meal), (rules.repair, row.repair)):
            if count and len(option.cost) == MAX_PHRASES:
                raise InputError(f"a meal or a repair can take {MAX_PHRASES} kinds of card at most")
            _add_cost(option, card, count)
    for card, row in enumerate(rules.resources):
        _read_resource(rules, card, row)
        rules._ignoring |= (row.ignores != 0) << card
    for event, peril in enumerate(rules.events):
        alternatives = _alternatives(peril.effect, "events", event)
        for phrases in alternatives:
            option = _add_option(rules, peril.options, phrases, len(alternatives) > 1, "events", event)
            option.is_fatal = any(each.verb == Peril.DIE for each in phrases)
            for amount in option.cost:
                peril.takes |= 1 << amount.card
                peril.most[amount.card] = max(peril.most[amount.card], amount.count)
            peril.helpers |= option.needs
            if option.strongholds > 0:
                peril.helpers |= rules.strongholds
            if option.equipment > 0:
                peril.helpers |= rules.equipment
            spoils = any(each.verb == Verb.LOSE and has(rules.eaten, each.item) for each in option.results)
            rules.spoiling |= spoils << event
        peril.helpers |= sum(has(row.ignores, event) << card for card, row in enumerate(rules.resources))
        rules.forked |= (len(alternatives) > 1) << event
        rules.idle |= (not alternatives) << event
        rules.deadly |= (bool(alternatives) and all(map(_has_a_price, peril.options))) << event


def _has_a_price(option: Option) -> bool:
    losses = option.cards + option.strongholds + option.equipment
    return len(option.cost) + losses + option.needs > 0 or option.is_fatal


def _is_a_hand_card(rules: Rules, card: int) -> bool:
    kind = rules.resources[card].kind
    return kind < CardKind.EQUIPMENT and (kind != CardKind.ARTIFACT or rules.artifacts == Keeping.HAND)


def _alternatives(effect: List[Effect], table: str, row: int) -> list[list[Effect]]:
    count = max((each.option + 1 for each in effect), default=0)
    if count > MAX_OPTIONS:
        raise RowError(table, row, f"it has {count} options, and there is room for {MAX_OPTIONS}")
    return [[each for each in effect if each.option == option] for option in range(count)]


def _add_cost(option: Option, card: int, count: int) -> None:
    if count > 0:
        same = [each for each in option.cost if each.card == card]
        amount = same[0] if same else option.cost.add()
        amount.card, amount.count = card, amount.count + count


def _add_option(
    rules: Rules, options: List[Option], phrases: list[Effect], is_chosen: bool, table: str, row: int
) -> Option:
    """In an option that a player chooses, each loss is a price, and must be borne in full."""
    option = options.add()
    option.conflict = NONE
    for each in phrases:
        verb, is_laid = each.verb, rules.resources[each.item].kind >= CardKind.EQUIPMENT
        if verb in (Verb.PAY, Verb.LOSE) and not _is_a_hand_card(rules, each.item):
            raise RowError(table, row, "`pay` and `lose` take cards in hand, not those kept on the table")
        if table == "resources" and verb == Power.STEAL and is_laid:
            raise RowError(table, row, "a laid card cannot be stolen by name; write `steal equipment`")
        if verb == Verb.USE and not is_laid:
            raise RowError(table, row, "`use` needs equipment or a stronghold; other cards are paid")
        if verb == Verb.PAY or (verb == Verb.LOSE and is_chosen):
            _add_cost(option, each.item, each.amount)
        elif verb == Verb.USE:
            option.needs |= 1 << each.item
        else:
            option.results.append(each)
            if is_chosen and (loss := _LOSSES.get(verb)):
                setattr(option, loss, getattr(option, loss) + each.amount)
    return option


def _read_resource(rules: Rules, card: int, row: Resource) -> None:
    is_laid = row.kind >= CardKind.EQUIPMENT
    alternatives = _alternatives(row.effect, "resources", card)
    protections = [each for each in row.effect if each.verb >= Power.IGNORE]
    faults = {
        "only an artifact can have points": row.points > 0 and row.kind != CardKind.ARTIFACT,
        "only equipment or a stronghold protects; name this card in the event's price": (
            bool(protections) and not is_laid
        ),
        "protection always holds, so `or` cannot choose it": len({each.option for each in protections}) > 1,
        "a card that is kept on the table cannot be eaten or used for repairs": (
            row.meal + row.repair > 0 and not _is_a_hand_card(rules, card)
        ),
        "with artifacts=table, an artifact cannot be played": (
            bool(alternatives) and not is_laid and not _is_a_hand_card(rules, card)
        ),
    }
    for phrases in alternatives:
        active = [each for each in phrases if each.verb < Power.IGNORE]
        verbs = {each.verb for each in active}
        conflicts = [each.verb for each in active if each.verb >= Power.BESIEGE]
        is_priced = bool(verbs & {Verb.PAY, Verb.USE})
        if len(conflicts) > 1:
            faults["an option can hold one attack or answer; join others with `or`"] = True
        if is_priced and len(active) < len(phrases):
            faults["protection is always free; put `or` between it and an ability that has a price"] = True
        if is_laid and Power.DEFEND in verbs and verbs & {Verb.GAIN, Verb.DRAW}:
            faults["put `or` between a defence and what the card gives once a turn"] = True
        if active:
            option = _add_option(rules, row.options, active, True, "resources", card)
            option.conflict = conflicts[0] if conflicts else NONE
            rules.productive |= (not conflicts and Verb.GAIN in verbs) << card
            rules.playable |= (option.conflict < Power.DEFEND) << card
    for fault, found in faults.items():
        if found:
            raise RowError("resources", card, fault)
    for each in protections:
        row.ignores |= (each.verb == Power.IGNORE) << each.item
        rules.bulletproof |= (each.verb == Power.BULLETPROOF) << card
        rules.fortified |= (each.verb == Power.FORTIFIED) << card
