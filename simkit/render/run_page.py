"""What `run` prints."""

from simkit.render import words
from simkit.render.page import Line, Page, Table, Tone
from simkit.render.words import Summary, counted, percent, with_interval

_TONES: dict[str, Tone] = {
    "balanced": "good",
    "met": "good",
    "imbalanced": "bad",
    "failed": "bad",
    "undecided": "unsure",
}
_OUTCOMES = {"sole": "one winner", "shared": "shared", "no_winner": "no winner", "truncated": "cut off"}
_OF_SIDES = {"teams": {"sole": "one winning team"}, "cooperative": {"sole": "won", "no_winner": "lost"}}
_INTERVAL = ">95% interval"
MAX_METRICS_SHOWN = 10  # of one family
MAX_ROLES_SHOWN = 8
MAX_NEVER_SHOWN = 30


def run_page(summary: Summary) -> Page:
    sections = [
        _heading(summary),
        _seats(summary),
        _roles(summary),
        _policies(summary),
        length_and_outcomes(summary),
        _metrics(summary),
        _verdict(summary),
        footer(summary),
    ]
    return [part for section in sections if section for part in (*section, Line())][:-1]


def _heading(summary: Summary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    play = words.lineup(summary)
    if summary["seatings"] > 1:
        play += f", in all {summary['seatings']} seatings of {counted(summary['blocks'], 'deals')}"
    page: Page = [
        Line(f"{summary['title']}: {size}, seed {summary['seed']}", "strong"),
        Line(f"Play: {play}"),
    ]
    return [*page, *caveats(summary)]


def caveats(summary: Summary) -> Page:
    changed = [Line(f"Settings: {', '.join(words.changes(summary))}")] * bool(words.changes(summary))
    return [*changed, *words.stand_in_warning(summary), *words.file_notes(summary), *partial_warning(summary)]


def partial_warning(summary: Summary) -> Page:
    text = "PARTIAL: the run was interrupted. These figures cover the games finished."
    return [] if summary["complete"] else [Line(text, "unsure")]


def _seats(summary: Summary) -> Page:
    if summary["kind"] == "cooperative":
        won = summary["won"]
        rate, interval = with_interval(won["value"], won["low"], won["high"], rate=True)
        return [Line(f"The table wins {rate} of games{f' ({interval})' * (interval != '-')}.")]
    all_won = not (summary["outcomes"]["no_winner"] or summary["outcomes"]["truncated"])
    headings = ["Seat", ">Wins", _INTERVAL, *[">Of games with a winner"] * (not all_won)]
    rows = [
        [
            str(seat["seat"]),
            *with_interval(seat["win_rate"], seat["low"], seat["high"], rate=True),
            *[with_interval(seat["share"], seat["share_low"], seat["share_high"], rate=True)[0]]
            * (not all_won),
            f"{seat['mean_score']:.2f}",
        ]
        for seat in summary["seats"]
    ]
    return [Table([*headings, f">Mean {summary['score_unit']}"], rows)]


def _roles(summary: Summary) -> Page:
    if "roles" not in summary:
        return []
    against = {(each["role"], each["against"]): each["share"] for each in summary["matchups"]}
    others = (
        [each["role"] for each in summary["roles"]]
        if 2 < len(summary["roles"]) <= MAX_ROLES_SHOWN and against
        else []
    )
    rows = [
        [
            each["role"],
            *with_interval(each["win_rate"], each["low"], each["high"], rate=True),
            *(
                "" if (share := against.get((each["role"], other))) is None else f"{share:.1%}"
                for other in others
            ),
        ]
        for each in summary["roles"]
    ]
    headings = [
        "Team" if summary["kind"] == "teams" else "Role",
        ">Wins",
        _INTERVAL,
        *(f">v {other}" for other in others),
    ]
    note = Line(
        "Each v is the role's part of the two roles' wins when they meet; --json has intervals.", "quiet"
    )
    return [Table(headings, rows), *[note] * bool(others)]


def _policies(summary: Summary) -> Page:
    if len(summary["policies"]) == 1:
        return []
    rows = [
        [
            words.short(each["policy"]),
            str(each["seats"]),
            *with_interval(each["win_rate"], each["low"], each["high"], rate=True),
        ]
        for each in summary["policies"]
    ]
    fair = words.fair_win_rate(summary)
    note = (
        "Seats were fixed, so these rates mix policy with seat."
        if summary["fixed_seats"]
        else f"Equal players would each win {fair:.1%}."
    )
    return [Table(["Policy", ">Seats", ">Wins per seat", _INTERVAL], rows), Line(note)]


def length_and_outcomes(summary: Summary) -> Page:
    length, outcomes = summary["length"], summary["outcomes"]
    mean, interval = with_interval(length["mean"], length["low"], length["high"])
    at_least, known = "at least " * bool(outcomes["truncated"]), f" ({interval})" * (interval != "-")
    usual = words.span(f"{length['p5']:,}", f"{length['p95']:,}")
    spread = f"median {length['p50']:,}; 9 games in 10 take {usual}"
    names = _OUTCOMES | _OF_SIDES.get(summary["kind"], {})
    ends = ", ".join(f"{percent(rate)} {names[name]}" for name, rate in outcomes.items() if rate)
    page: Page = [
        Line(f"Length: {at_least}{mean} {length['unit']} on average{known}; {spread}."),
        Line(f"Outcomes: {ends}."),
    ]
    if outcomes["truncated"]:
        command = words.replay_command(summary, summary["notable_games"]["truncated"])
        caveat = "Nobody wins a game that is cut off, and every figure counts it only as far as it got."
        page.append(
            Line(
                f"{caveat} Any win rate might be up to {percent(outcomes['truncated'])} of games higher.",
                "unsure",
            )
        )
        page.append(Line(f"The first game cut off: {command}", verbatim=True))
    return page


def _metrics(summary: Summary) -> Page:
    families: dict[str, list[Summary]] = {}
    for metric in summary["metrics"]:
        families.setdefault(metric["family"], []).append(metric)
    # Items that never occur are named together, which keeps the table short and makes them stand out.
    never = [each["metric"] for each in summary["metrics"] if "ITEM" in each["family"] and each["value"] == 0]
    shown = [
        [each for each in family if each["metric"] not in never and each["value"] is not None]
        for family in families.values()
        if len(family) <= MAX_METRICS_SHOWN
    ]
    rows = [
        [
            each["metric"],
            *with_interval(each["value"], each["low"], each["high"], each["is_rate"]),
            "" if place else each["help"],
        ]
        for family in shown
        for place, each in enumerate(family)
    ]
    page: Page = [Table(["Metric", ">Mean", _INTERVAL, "Meaning"], rows)] if rows else []
    if longer := [name for name, family in families.items() if len(family) > MAX_METRICS_SHOWN]:
        page.append(Line(f"Also in --json and --out: {', '.join(longer)}.", "quiet"))
    if never:
        more = f" and {len(never) - MAX_NEVER_SHOWN} more" * (len(never) > MAX_NEVER_SHOWN)
        page.append(Line(f"Zero in every game: {', '.join(never[:MAX_NEVER_SHOWN])}{more}."))
    return page


def _verdict(summary: Summary) -> Page:
    partial = "" if summary["complete"] else " (partial)"
    topic = " on the seats" * (len(words.verdicts(summary)) > 1)
    if len(summary["policies"]) > 1 and summary["kind"] != "cooperative":
        page: Page = [Line(f"No verdict on the seats. {summary['verdict_reason']}")]
    else:
        page = [
            Line(f"Verdict{topic}{partial}: {summary['verdict']}", _TONES[summary["verdict"]]),
            Line(summary["verdict_reason"]),
        ]
    if summary["kind"] == "competitive" and "roles" in summary and len(summary["policies"]) == 1:
        page.append(
            Line(f"Verdict on the roles{partial}: {summary['role_verdict']}", _TONES[summary["role_verdict"]])
        )
        page.append(Line(summary["role_verdict_reason"]))
    if summary["precision"]:
        target = f"{summary['precision']['target'] * 100:g} points"
        reached = summary["precision"]["reached"]
        page.append(
            Line(f"Precision: win rates are {'' if reached else 'not yet '}known to within {target}.")
        )
    return [*page, *requirements(summary["requirements"])]


def requirements(judged: list[Summary]) -> Page:
    page: Page = []
    for each in judged:
        value, interval = with_interval(each["value"], each["low"], each["high"])
        found = (
            "" if value == "-" else f" ({value})" if interval == "-" else f" ({value}, interval {interval})"
        )
        page.append(Line(f"Required {each['condition']}: {each['status']}{found}", _TONES[each["status"]]))
    return page


def footer(summary: Summary) -> Page:
    timing = summary["timing"]
    speed = f"{timing['games_per_second']:,.{0 if timing['games_per_second'] >= 10 else 2}f} games a second"
    work = [f"Played in {timing['seconds']:.2f} s on {counted(timing['threads'], 'threads')}: {speed}."]
    resumed = [f"{counted(timing['games_resumed'], 'games')} came from checkpoints."]
    return [
        *words.assumptions(summary),
        Line("Intervals cover sampling noise only. Other ways of playing may give other results.", "quiet"),
        Line(" ".join(work * bool(timing["seconds"]) + resumed * bool(timing["games_resumed"])), "quiet"),
    ]
