"""What `tournament` prints."""

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, in_points, listed, percent, short, with_interval, with_reach
from simkit.studies.common import notices, phrases
from simkit.studies.common.summary import has_rivals, mean_score_of
from simkit.studies.tournament.summary import (
    LadderSummary,
    RankedPolicy,
    RoundRobinSummary,
    Rung,
    TournamentSummary,
    aim_of,
    by_aim,
    measure,
    shares_are_win_rates,
)

_INTERVAL = ">95% interval"
_BEATS = "* The row beats the column: it gains at that table, and the column does not gain in return."
_BY_THE_MIX = (
    "If every seat draws its policy from the best mix, no policy clearly gains. They are ranked against it,"
    " so that a hopeless policy or a copy moves nobody. The other figures are means over the tables below."
)
_FEW_UNPLAYED = 0.05
_TELLING = 100  # iterations; with fewer, a search seldom dares to overrule its rollout policy


def tournament_page(summary: TournamentSummary) -> Page:
    answer: Page
    if summary["ladder"] is True:
        what, figures = "a skill ladder", rungs(summary)
        answer = [Line(f"{luck(summary)}.", "strong"), Line(challengers_edge(summary))]
    else:
        what, figures = "a tournament", standings(summary)
        answer = [Line(f"{dominance(summary)}.", "strong")]
        if summary["dominant"]:
            answer.append(
                Line("That is only among these policies. `simkit exploit` looks for a way to beat it.")
            )
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    heading = Line(f"{summary['title']}: {what}, {size}, seed {summary['seed']}", "strong")
    return paragraphs(
        [heading, *notices.caveats(summary)], figures, answer, notices.footer(summary, summary["timing"])
    )


def dominance(summary: RoundRobinSummary) -> str:
    ranking, limit = summary["ranking"], f"{summary['tolerance'] * 100:g} points"
    if aim_of(summary) != "wins":
        return _dominance_by_aim(summary)
    if best := summary["dominant"]:
        if any(row["policy"].partition(":")[0] == "default" for row in ranking):
            return f"{short(best)} is dominant: it beats every other policy here by more than {limit}"
        return f"{short(best)} is dominant among these, but default did not play"
    if summary["verdict"] == "undecided":
        return "It is not clear whether one policy is dominant; more games may settle it"
    if summary["cycles"]:
        return f"No policy is dominant: {_cycle(summary['cycles'][0])}"
    top = ranking[0]["policy"]
    opening = f"No policy is dominant: {short(top)} ranks first, but"
    gaining = [
        short(cell["policy"])
        for cell in summary["matrix"]
        if cell["against"] == top and (cell["share_low"] or 0) - cell["fair"] > summary["tolerance"]
    ]
    if gaining:
        return f"{opening} at a table of it a lone {' or '.join(gaining)} wins more than a fair share"
    beaten = {top, *(each["against"] for each in summary["victories"] if each["policy"] == top)}
    rest = listed([short(row["policy"]) for row in ranking if row["policy"] not in beaten])
    return f"{opening} has no clear lead of {limit} over {rest}"


def _dominance_by_aim(summary: RoundRobinSummary) -> str:
    by = f"by {aimed_at(summary).lower()}"
    if summary["dominant"]:
        return f"{short(summary['dominant'])} is dominant among these: it beats each of the others {by}"
    if summary["verdict"] == "undecided":
        return f"It is not clear whether one policy is dominant {by}; more games may settle it"
    return f"No policy is dominant {by}, though {short(summary['ranking'][0]['policy'])} ranks first"


def aimed_at(summary: TournamentSummary) -> str:
    """What policies are judged by, in a game that is not played to win."""
    return f"Mean {summary['score_unit'] if aim_of(summary) == 'points' else summary['unit']}"


def _figures_of(row: RankedPolicy | Rung, summary: TournamentSummary) -> list[str]:
    lengths = [f"{row['length']:.1f}"] if aim_of(summary) == "turns" else []
    return [mean_score_of(row), *lengths]


def _headings_of_figures(summary: TournamentSummary) -> list[str]:
    lengths = [f">{aimed_at(summary)}"] if aim_of(summary) == "turns" else []
    return [f">Mean {summary['score_unit']}", *lengths]


def _cycle(names: list[str]) -> str:
    first, *rest = map(short, names)
    return f"{first} beats {', which beats '.join([*rest, first])}"


def standings(summary: RoundRobinSummary) -> Page:
    if not summary["matrix"]:
        return [_ranking(summary), Line("Each policy plays every seat.")]
    fair = sum(cell["fair"] for cell in summary["matrix"]) / len(summary["matrix"])
    page: Page = [
        _ranking(summary),
        Line(_BY_THE_MIX if "rating" in summary["ranking"][0] else "Each is the mean over the tables below."),
        *_unplayed_tables(summary),
        Line(),
        _matrix(summary),
    ]
    if aim_of(summary) == "points":
        page.append(
            Line(f"{aimed_at(summary)}, in every seat alike. The game is played for these, not for wins.")
        )
    else:
        page.append(Line(f"{measure(summary)}, in every seat alike; the fair share is {fair:.1%}."))
    if summary["victories"]:
        page.append(Line(_BEATS, "quiet"))
    return [*page, *(Line(f"A cycle: {_cycle(each)}.") for each in summary["cycles"])]


def _unplayed_tables(summary: RoundRobinSummary) -> Page:
    unplayed = summary.get("mix_unplayed", 0.0)
    if unplayed < _FEW_UNPLAYED:
        return []
    text = (
        f"The mix is rough: its mixed tables were too many, so {unplayed:.0%} are estimated from those below."
    )
    return [Line(text, "unsure")]


def _ranking(summary: RoundRobinSummary) -> Table:
    shows_shares = not shares_are_win_rates(summary)
    has_ratings = "rating" in summary["ranking"][0]
    of_the_mix = [">Part of the best mix", ">Wins against it"] if has_ratings else []
    headings = [">", "Policy", *of_the_mix, ">Wins", _INTERVAL]
    if shows_shares:
        headings.append(">Of games with a winner")
    rows = []
    for place, each in enumerate(summary["ranking"], 1):
        row = [str(place), short(each["policy"])]
        if has_ratings:
            rating = with_reach(each["rating"], each["rating_low"], each["rating_high"], rate=True)
            row += [f"{each['weight']:.0%}", rating]
        row += with_interval(each["win_rate"], each["low"], each["high"], rate=True)
        if shows_shares:
            share, _ = with_interval(each["share"], each["share_low"], each["share_high"], rate=True)
            row.append(share)
        rows.append([*row, *_figures_of(each, summary)])
    return Table([*headings, *_headings_of_figures(summary)], rows)


def _matrix(summary: RoundRobinSummary) -> Table:
    names = [row["policy"] for row in summary["ranking"]]
    victories = {(each["policy"], each["against"]) for each in summary["victories"]}
    cells = {}
    for cell in summary["matrix"]:
        pair = (cell["policy"], cell["against"])
        mark = "* " if pair in victories else ""
        if aim_of(summary) == "points":
            cells[pair] = mark + mean_score_of(cell)
        elif cell["share"] is not None:
            cells[pair] = f"{mark}{cell['share']:.1%}"
    names_fit = sum(len(short(name)) + 3 for name in names) < 80
    headings = [f">{short(name) if names_fit else place}" for place, name in enumerate(names, 1)]
    rows = [
        [str(place), short(one), *(cells.get((one, other), "-") for other in names)]
        for place, one in enumerate(names, 1)
    ]
    return Table([">", "Alone at a table of", *headings], rows)


def luck(summary: LadderSummary) -> str:
    limit = f"{summary['tolerance'] * 100:g} points"
    if summary["verdict"] != "undecided" and aim_of(summary) != "wins":
        return _luck_by_aim(summary)
    if summary["verdict"] == "luck":
        return f"Skill makes no difference here: from random play to search, none gains or loses {limit}"
    if summary["verdict"] == "undecided" and summary["is_foregone"]:
        return f"It is not clear whether skill matters, since {phrases.FOREGONE}"
    if summary["verdict"] == "undecided":
        return "It is not clear whether skill matters; more games may settle it"
    rung = max(summary["rungs"], key=lambda rung: abs((rung["share"] or 0) - rung["fair"]))
    table = short(summary["lineup"][0])
    wins = f"Skill matters: {short(rung['policy'])} wins {percent(rung['share'] or 0)}"
    if not has_rivals(summary):
        return f"{wins} of games, and {table} {percent(rung['fair'])}"
    return f"{wins} at a table of {table}, where the fair share is {rung['fair']:.1%}"


def _luck_by_aim(summary: LadderSummary) -> str:
    what, aim = aimed_at(summary).lower(), aim_of(summary)
    if summary["verdict"] == "luck":
        return f"Skill makes no difference here: from random play to search, the {what} hardly move"
    worst, *_, best = sorted(summary["rungs"], key=lambda rung: by_aim(rung, aim))
    ends = [
        f"{rung['mean_score'] if aim == 'points' else rung['length']:.2f} for {short(rung['policy'])}"
        for rung in (worst, best)
    ]
    return f"Skill matters: the {what} run from {ends[0]} to {ends[1]}"


def challengers_edge(summary: LadderSummary) -> str:
    edge = summary["edge"]
    if aim_of(summary) != "wins":
        return (
            f"The game is played for {aimed_at(summary).lower().removeprefix('mean ')}, so wins say little."
        )
    if edge is None:
        return "No search was finished, so there is no challenger's edge."
    size, interval = in_points(edge["value"], edge["low"], edge["high"])
    level = "the fair share" if has_rivals(summary) else f"what {short(summary['lineup'][0])} wins"
    times = f", or {edge['ratio']:.2f} times {level}" if edge["ratio"] is not None else ""
    known = "too few games for an interval" if edge["low"] is None else interval
    largest = max(rung["iterations"] or 0 for rung in summary["rungs"])
    is_weak = largest < _TELLING and (edge["low"] or 0) <= summary["tolerance"]
    more = "So small a search proves little." if is_weak else "A larger search may find more."
    return f"Challenger's edge: {size} points ({known}){times}, by {short(edge['policy'])}. {more}"


def rungs(summary: LadderSummary) -> Page:
    table = summary["lineup"][0]
    if has_rivals(summary):
        headings = [f"Alone at a table of {short(table)}", ">Games", ">Wins", _INTERVAL]
        headings += [*_headings_of_figures(summary), "A weaker player still wins"]
        rows = [
            [*_rung_cells(rung, rung["policy"] == table), *_figures_of(rung, summary), _upset(rung)]
            for rung in summary["rungs"]
        ]
    else:
        headings = ["Every seat plays", ">Games", ">Wins", _INTERVAL, *_headings_of_figures(summary)]
        rows = [
            [*_rung_cells(rung, is_fair_by_symmetry=False), *_figures_of(rung, summary)]
            for rung in summary["rungs"]
        ]
    note = f"{measure(summary)}. The intervals hold for all the rungs at once."
    return [Table(headings, rows), Line(note, "quiet")]


def _rung_cells(rung: Rung, is_fair_by_symmetry: bool) -> list[str]:
    if is_fair_by_symmetry:
        share, interval = f"{rung['fair']:.1%}", "-"
    else:
        share, interval = with_interval(rung["share"], rung["share_low"], rung["share_high"], rate=True)
    return [short(rung["policy"]), f"{rung['games']:,}", share, interval]


def _upset(rung: Rung) -> str:
    if rung["weaker"] is None or rung["weaker_share"] is None:
        return "-"
    return f"{short(rung['weaker'])}, {percent(rung['weaker_share'])}"
