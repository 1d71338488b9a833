"""What stands out in a report, ranked by roughly how many points of win rate are at stake.

Only what an interval settles is raised. docs/report.md gives each threshold.
"""

from collections.abc import Iterator
from typing import NamedTuple

from simkit.render import cards_page, tournament_page
from simkit.render.report import phrases
from simkit.render.words import Summary, counted, listed, percent, short, written
from simkit.stats.differences import FEW_CUT_OFF
from simkit.stats.intervals import MIN_BLOCKS

EARLY = 0.3  # of a game
RUNAWAY = 0.15  # beyond the chance of a leader under steady scoring
MOSTLY = 0.5
OFTEN = 0.25
# An early leader or a decisive deck is often the mark of a seat or a card, which should then come first.
_SYMPTOM = 0.5


class Finding(NamedTuple):
    section: str
    size: float  # as a fraction
    headline: str
    detail: str


def drawn_from(summary: Summary) -> Summary:
    sections = {name: section for name, section in summary["sections"].items() if section is not None}
    found = [
        each
        for name, section in sections.items()
        if name in _FINDERS
        for each in _FINDERS[name](section, summary)
    ]
    found += _cut_off(summary["main"]["run"])
    found.sort(key=lambda each: -each.size)
    return {"findings": [each._asdict() for each in found], "cautions": list(_cautions(sections, summary))}


def _cut_off(run: Summary) -> Iterator[Finding]:
    if (rate := run["outcomes"]["truncated"]) > FEW_CUT_OFF:
        detail = (
            f"{percent(rate)} of games were cut off at the cap,"
            " and every figure counts them as far as they got."
        )
        yield Finding("length", 0.02 + rate, "Some games do not end", detail)


def _seats(section: Summary, summary: Summary) -> Iterator[Finding]:
    unfair = [table for table in section["by_players"] if table["verdict"] == "imbalanced"]
    others = section["by_policy"][1:]
    differing = listed([short(table["policy"]) for table in others if table["disagrees"]])
    if unfair:
        worst = max(unfair, key=lambda table: table["gap"]["value"])
        detail = f"With {counted(worst['players'], 'players')}, {phrases.spread(worst, summary)}."
        if also := [str(table["players"]) for table in unfair if table is not worst]:
            detail += f" It is off with {listed(also)} players too."
        if differing:
            detail += (
                f" It depends on play: with {summary['players']} players the verdict changes under"
                f" {differing}."
            )
        elif all(table["verdict"] == "imbalanced" for table in section["by_policy"]):
            detail += f" With {summary['players']} players it holds under every other way of playing tried."
        yield Finding("seats", worst["gap"]["value"], phrases.UNFAIR[summary["kind"]], detail)
    elif differing:
        worst = max(
            (table for table in others if table["disagrees"]), key=lambda table: table["gap"]["value"]
        )
        detail = f"If everyone plays {short(worst['policy'])}, {phrases.spread(worst, summary)}."
        yield Finding(
            "seats", _SYMPTOM * worst["gap"]["value"], "Fairness depends on how people play", detail
        )
    roles = [
        table
        for table in section["by_players"]
        if table["roles"] and table["roles"]["verdict"] == "imbalanced"
    ]
    if roles:
        worst = max(roles, key=lambda table: table["roles"]["gap"]["value"])
        detail = f"With {worst['players']} players: {worst['roles']['verdict_reason']}"
        yield Finding("seats", worst["roles"]["gap"]["value"], "The roles are not equal", detail)


def _scores(section: Summary, summary: Summary) -> Iterator[Finding]:
    run = summary["main"]["run"]
    # The margin is at least the reach of a rate's interval.
    outcomes, margin = run["outcomes"], 1 / run["blocks"] ** 0.5 if run["blocks"] >= MIN_BLOCKS else 1
    if tournament_page.has_rivals(summary) and outcomes["no_winner"] - margin > 0.05:
        detail = f"{percent(outcomes['no_winner'])} of games end with no winner at all."
        yield Finding("scores", OFTEN * outcomes["no_winner"], "Often nobody wins", detail)
    if outcomes["shared"] - margin > 0.1:
        detail = f"{percent(outcomes['shared'])} of games end in a tie, after any tie-breaks."
        yield Finding("scores", OFTEN * outcomes["shared"], "Ties are common", detail)
    for rows in phrases.of_topic(summary, "eliminations"):
        if rows[0]["is_rate"] and sum(row["low"] or 0 for row in rows) > OFTEN:
            size = 0.1 * min(1, sum(row["value"] for row in rows))
            yield Finding("scores", size, "Many players are knocked out", phrases.in_words(rows))
            break


def _strategies(section: Summary, summary: Summary) -> Iterator[Finding]:
    if best := section["dominant"]:
        detail = f"Of the {len(section['ranking'])} styles tried, {short(best)} beats every other"
        cells = [cell for cell in section["matrix"] if cell["policy"] == best]
        size = section["ranking"][0]["win_rate"] - section["ranking"][1]["win_rate"]
        if cells:
            closest = min(cells, key=lambda cell: cell["share"])
            size = closest["share"] - closest["fair"]
            detail += f". Even at a table of {short(closest['against'])} it wins {percent(closest['share'])}"
            detail += f", where {closest['fair']:.1%} is fair"
        if all(row["policy"] != "default" for row in section["ranking"]):
            detail += ". The default policy did not play, and may be stronger still"
        # The styles are programs, and one may only be better written.
        yield Finding("strategies", _SYMPTOM * size, "One style of play beats the others", f"{detail}.")


def _skill(section: Summary, summary: Summary) -> Iterator[Finding]:
    if section["verdict"] == "luck":
        detail = "A player who moves at random does as well as one who thinks ahead."
        yield Finding("skill", 0.1, "Choices make no difference", detail)


def _cards(section: Summary, summary: Summary) -> Iterator[Finding]:
    for word in ("strong", "weak"):
        if cards := cards_page.outliers(section, word):
            which = (
                f"{phrases.sentence(cards[0]['card'])} is" if len(cards) == 1 else f"{len(cards)} cards are"
            )
            headline = f"{which} {word}er than the rest"
            how = "being dealt" if cards[0]["deal_effect"] else "being free to use"
            detail = f"Points of win rate from {how} {'it' if len(cards) == 1 else 'one'},"
            detail += f" against an average card: {cards_page.named(cards)}."
            yield Finding("cards", abs(cards[0]["edge"]["value"]), headline, detail)


def _supplies(section: Summary, summary: Summary) -> Iterator[Finding]:
    families = [
        [row for row in rows if row["is_rate"] and (row["low"] or 0) > OFTEN]
        for rows in phrases.of_topic(summary, "supplies")
    ]
    if told := [phrases.in_words(rows) for rows in families if rows]:
        size = 0.02 * max(row["value"] for rows in families for row in rows)
        yield Finding("supplies", size, "Supplies often run out", " ".join(told))


def _tension(section: Summary, summary: Summary) -> Iterator[Finding]:
    early = next(stage for stage in section["stages"] if stage["played"] == EARLY)
    if (early["has_leader"] or 0) > MOSTLY and (early["low"] or 0) > early["if_steady"] + RUNAWAY:
        detail = f"Whoever leads after {EARLY:.0%} of the game wins {early['leader_wins']:.0%} of the time."
        detail += f" If points came steadily and at random, it would be {early['if_steady']:.0%}."
        size = _SYMPTOM * (early["leader_wins"] - early["if_steady"])
        yield Finding("tension", size, "The early leader runs away with it", detail)


def _luck(section: Summary, summary: Summary) -> Iterator[Finding]:
    # Between equal players, a game's only source of chance is bound to explain everything.
    is_all_luck = (summary["sections"].get("skill") or {}).get("verdict") == "luck"
    for row in section["sources"] if len(section["sources"]) > 1 or is_all_luck else ():
        if (row["low"] or 0) > MOSTLY:
            detail = f"Between equal players, the luck of the {phrases.plain(row['source'])} alone explains"
            detail += f" {row['share']:.0%} of who wins."
            yield Finding(
                "luck", _SYMPTOM * (row["share"] - MOSTLY), "One piece of luck decides the game", detail
            )


def _assumptions(section: Summary, summary: Summary) -> Iterator[Finding]:
    if flips := [row for row in section["readings"] if row["flips"]]:
        usual = summary["main"]["table"]["gap"]["value"]
        size = max(abs(row["gap"]["value"] - usual) for row in flips)
        changed = listed([f"{row['setting']}={written(row['value'])}" for row in flips])
        detail = (
            f"The verdict on the {phrases.SUBJECTS[summary['kind']]} changes with {changed}."
            " Check the real rule."
        )
        yield Finding("assumptions", _SYMPTOM * size, "A verdict rests on an assumed rule", detail)


def _cautions(sections: Summary, summary: Summary) -> Iterator[str]:
    """Why the findings might not hold for people."""
    policy = short(summary["lineup"][0])
    yield (
        f"Every game was played by a program, `{policy}` unless another is named."
        " People may play differently."
    )
    edge = sections.get("skill", {}).get("edge")
    if edge and (edge["low"] or 0) > summary["tolerance"]:
        yield (
            f"`{edge['policy']}` beats it by {100 * edge['value']:.0f} points,"
            " so strong players may find what it misses."
        )
    if unused := [card["card"] for card in sections.get("cards", {}).get("cards", ()) if card["never"]]:
        yield (
            f"It passes up some use of {listed(unused)},"
            f" so it may undervalue {'that card' if len(unused) == 1 else 'those cards'}."
        )
    open_ = [
        str(table["players"])
        for table in sections.get("seats", {}).get("by_players", ())
        if table["verdict"] == "undecided"
    ]
    if open_:
        yield (
            f"With {listed(open_)} players,"
            f" these games do not settle the verdict on the {phrases.SUBJECTS[summary['kind']]}."
        )
    if count := sum(card["verdict"] == "undecided" for card in sections.get("cards", {}).get("cards", ())):
        yield (
            f"For {counted(count, 'cards')},"
            " these games are too few to say whether the effect is within the tolerance."
        )


_FINDERS = {
    finder.__name__.lstrip("_"): finder
    for finder in (_seats, _scores, _strategies, _skill, _cards, _supplies, _tension, _luck, _assumptions)
}
