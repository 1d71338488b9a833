"""What `tournament` prints."""

from simkit.render import run_page
from simkit.render.page import Line, Page, Table
from simkit.render.words import FOREGONE, Summary, counted, in_points, listed, percent, short, with_interval

_INTERVAL = ">95% interval"
_BEATS = "* The row beats the column: it gains at that table, and the column does not gain in return."
_TELLING = 100  # iterations; with fewer, a search seldom dares to overrule its rollout policy


def has_rivals(summary: Summary) -> bool:
    return bool(summary["kind"] != "cooperative" and summary["players"] > 1)


def measure(summary: Summary) -> str:
    """What a share is of, in words."""
    rows = summary["rungs"] if summary["ladder"] else summary["ranking"]
    is_all = all(row["share"] is None or abs(row["share"] - row["win_rate"]) < 1e-9 for row in rows)
    return "Games won" if is_all else "Share of games with a winner"


def dominance(summary: Summary) -> str:
    ranking, limit = summary["ranking"], f"{summary['tolerance'] * 100:g} points"
    if summary["verdict"] == "dominant":
        best = short(summary["dominant"])
        if any(row["policy"].partition(":")[0] == "default" for row in ranking):
            return f"{best} is dominant: it beats every other policy here by more than {limit}"
        return f"{best} is dominant among these, but default did not play"
    if summary["verdict"] == "undecided":
        return "It is not clear whether one policy is dominant; more games may settle it"
    if summary["cycles"]:
        return f"No policy is dominant: {_cycle(summary['cycles'][0])}"
    top = ranking[0]["policy"]
    first = f"No policy is dominant: {short(top)} ranks first, but"
    gaining = [
        short(cell["policy"])
        for cell in summary["matrix"]
        if cell["against"] == top and (cell["share_low"] or 0) - cell["fair"] > summary["tolerance"]
    ]
    if gaining:
        return f"{first} at a table of it a lone {' or '.join(gaining)} wins more than a fair share"
    beaten = {top, *(each["against"] for each in summary["victories"] if each["policy"] == top)}
    rest = listed([short(row["policy"]) for row in ranking if row["policy"] not in beaten])
    return f"{first} has no clear lead of {limit} over {rest}"


def _cycle(names: list[str]) -> str:
    first, *rest = map(short, names)
    return f"{first} beats {', which beats '.join([*rest, first])}"


def luck(summary: Summary) -> str:
    limit = f"{summary['tolerance'] * 100:g} points"
    if summary["verdict"] == "luck":
        return f"Skill makes no difference here: from random play to search, none gains or loses {limit}"
    if summary["verdict"] == "undecided" and summary["is_foregone"]:
        return f"It is not clear whether skill matters, since {FOREGONE}"
    if summary["verdict"] == "undecided":
        return "It is not clear whether skill matters; more games may settle it"
    rung = max(summary["rungs"], key=lambda rung: abs((rung["share"] or 0) - rung["fair"]))
    table = short(summary["lineup"][0])
    wins = f"Skill matters: {short(rung['policy'])} wins {percent(rung['share'])}"
    if not has_rivals(summary):
        return f"{wins} of games, and {table} {percent(rung['fair'])}"
    return f"{wins} at a table of {table}, where the fair share is {rung['fair']:.1%}"


def challengers_edge(summary: Summary) -> str:
    edge = summary["edge"]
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


def standings(summary: Summary) -> Page:
    ranking, names = summary["ranking"], [row["policy"] for row in summary["ranking"]]
    has_shares = measure(summary) != "Games won"
    rows = [
        [
            str(place),
            short(row["policy"]),
            *with_interval(row["win_rate"], row["low"], row["high"], rate=True),
        ]
        + [with_interval(row["share"], row["share_low"], row["share_high"], rate=True)[0]] * has_shares
        for place, row in enumerate(ranking, 1)
    ]
    page: Page = [Table([">", "Policy", ">Wins", _INTERVAL, *[">Of games with a winner"] * has_shares], rows)]
    if not summary["matrix"]:
        return [*page, Line("Each policy plays every seat.")]
    shares = {(cell["policy"], cell["against"]): cell["share"] for cell in summary["matrix"]}
    won = {(each["policy"], each["against"]) for each in summary["victories"]}

    def cell(one: str, other: str) -> str:
        share = shares.get((one, other))
        return "-" if share is None else f"{'* ' * ((one, other) in won)}{share:.1%}"

    is_narrow = sum(len(short(name)) + 3 for name in names) < 80
    headings = [f">{short(name) if is_narrow else place}" for place, name in enumerate(names, 1)]
    matrix = [
        [str(place), short(one), *(cell(one, other) for other in names)] for place, one in enumerate(names, 1)
    ]
    fair = sum(each["fair"] for each in summary["matrix"]) / len(summary["matrix"])
    return [
        *page,
        Line("Each is the mean over the tables below."),
        Line(),
        Table([">", "Alone at a table of", *headings], matrix),
        Line(f"{measure(summary)}, in every seat alike; the fair share is {fair:.1%}."),
        *[Line(_BEATS, "quiet")] * bool(won),
        *(Line(f"A cycle: {_cycle(each)}.") for each in summary["cycles"]),
    ]


def rungs(summary: Summary) -> Page:
    table, rivals = summary["lineup"][0], has_rivals(summary)
    rows = []
    for rung in summary["rungs"]:
        share, interval = with_interval(rung["share"], rung["share_low"], rung["share_high"], rate=True)
        upset = f"{short(rung['weaker'])}, {percent(rung['weaker_share'])}" if rung["weaker"] else "-"
        is_level = rivals and rung["policy"] == table
        rows.append(
            [
                short(rung["policy"]),
                f"{rung['games']:,}",
                f"{rung['fair']:.1%}" if is_level else share,
                "-" if is_level else interval,
                *[upset] * rivals,
            ]
        )
    first = f"Alone at a table of {short(table)}" if rivals else "Every seat plays"
    return [
        Table([first, ">Games", ">Wins", _INTERVAL, *["A weaker player still wins"] * rivals], rows),
        Line(f"{measure(summary)}. The intervals hold for all the rungs at once.", "quiet"),
    ]


def tournament_page(summary: Summary) -> Page:
    what = "a skill ladder" if summary["ladder"] else "a tournament"
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    answer = [Line(f"{luck(summary) if summary['ladder'] else dominance(summary)}.", "strong")]
    return [
        Line(f"{summary['title']}: {what}, {size}, seed {summary['seed']}", "strong"),
        *run_page.caveats(summary),
        Line(),
        *(rungs(summary) if summary["ladder"] else standings(summary)),
        Line(),
        *answer,
        *([Line(challengers_edge(summary))] if summary["ladder"] else []),
        Line(),
        *run_page.footer(summary),
    ]
