"""What `run` prints."""

from simkit.render import words
from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, percent, with_interval
from simkit.studies.common import notices, phrases
from simkit.studies.common.breakdown import differences_table
from simkit.studies.common.notices import TONES
from simkit.studies.common.summary import mean_score_of
from simkit.studies.run.skill_view import skill_tables
from simkit.studies.run.summary import MetricRow, RunSummary, every_game_has_a_winner, fair_win_rate, verdicts

_OUTCOMES = {"sole": "one winner", "shared": "shared", "no_winner": "no winner", "truncated": "cut off"}
_OF_SIDES = {"teams": {"sole": "one winning team"}, "cooperative": {"sole": "won", "no_winner": "lost"}}
_INTERVAL = ">95% interval"
MAX_METRICS_SHOWN = 10  # of one family
MAX_ROLES_SHOWN = 8
MAX_NEVER_SHOWN = 30


def run_page(summary: RunSummary) -> Page:
    return paragraphs(
        _heading(summary),
        _table_wins(summary) if summary["kind"] == "cooperative" else _seats(summary),
        _roles(summary),
        _policies(summary),
        length_and_outcomes(summary),
        _metrics(summary),
        *_breakdown(summary),
        *skill_tables(summary),
        _verdict(summary),
        notices.footer(summary, summary["timing"]),
    )


def _heading(summary: RunSummary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    play = phrases.lineup(summary)
    if summary.get("draws_roles"):
        play += f", on {counted(summary['blocks'], 'deals')} with roles drawn for each"
    elif summary["seatings"] > 1:
        play += f", in all {summary['seatings']} seatings of {counted(summary['blocks'], 'deals')}"
    return [
        Line(f"{summary['title']}: {size}, seed {summary['seed']}", "strong"),
        Line(f"Play: {play}"),
        *notices.caveats(summary),
    ]


def _table_wins(summary: RunSummary) -> Page:
    won = summary["won"]
    rate, interval = with_interval(won["value"], won["low"], won["high"], rate=True)
    known = "" if won["low"] is None else f" ({interval})"
    seat = summary["seats"][0]
    if any(other["mean_score"] != seat["mean_score"] for other in summary["seats"]) or not seat["mean_score"]:
        return [Line(f"The table wins {rate} of games{known}.")]
    score, interval = with_interval(seat["mean_score"], seat.get("score_low"), seat.get("score_high"))
    bounds = "" if interval == "-" else f" ({interval})"
    return [Line(f"The table wins {rate} of games{known}."), Line(f"Its mean score is {score}{bounds}.")]


def _seats(summary: RunSummary) -> Page:
    shows_shares = not every_game_has_a_winner(summary)
    headings = ["Seat", ">Wins", _INTERVAL]
    if shows_shares:
        headings.append(">Of games with a winner")
    headings.append(f">Mean {summary['score_unit']}")
    shows_turns = "turns" in summary["seats"][0]
    if shows_turns:
        headings.append(">Turns taken")
    rows = []
    for seat in summary["seats"]:
        row = [str(seat["seat"]), *with_interval(seat["win_rate"], seat["low"], seat["high"], rate=True)]
        if shows_shares:
            share, _ = with_interval(seat["share"], seat["share_low"], seat["share_high"], rate=True)
            row.append(share)
        row.append(f"{seat['mean_score']:.2f}")
        if shows_turns:
            row.append(f"{seat['turns']:.1f}")
        rows.append(row)
    return [Table(headings, rows)]


def _roles(summary: RunSummary) -> Page:
    if "roles" not in summary:
        return []
    against = {(each["role"], each["against"]): each["share"] for each in summary["matchups"]}
    rivals = []
    if against and 2 < len(summary["roles"]) <= MAX_ROLES_SHOWN:
        rivals = [each["role"] for each in summary["roles"]]
    rows = []
    for each in summary["roles"]:
        row = [each["role"], *with_interval(each["win_rate"], each["low"], each["high"], rate=True)]
        for rival in rivals:
            share = against.get((each["role"], rival))
            row.append("" if share is None else f"{share:.1%}")
        rows.append(row)
    side = "Team" if summary["kind"] == "teams" else "Role"
    page: Page = [Table([side, ">Wins", _INTERVAL, *(f">v {rival}" for rival in rivals)], rows)]
    if rivals:
        note = "Each v is the role's part of the two roles' wins when they meet; --json has intervals."
        page.append(Line(note, "quiet"))
    return page


def _policies(summary: RunSummary) -> Page:
    if len(summary["policies"]) == 1:
        return []
    rows = [
        [
            words.short(each["policy"]),
            str(each["seats"]),
            *with_interval(each["win_rate"], each["low"], each["high"], rate=True),
            mean_score_of(each),
        ]
        for each in summary["policies"]
    ]
    if summary["fixed_seats"]:
        note = "Seats were fixed, so these rates mix policy with seat."
    else:
        note = f"Equal players would each win {fair_win_rate(summary):.1%}."
    headings = ["Policy", ">Seats", ">Wins per seat", _INTERVAL, f">Mean {summary['score_unit']}"]
    return [Table(headings, rows), Line(note)]


def length_and_outcomes(summary: RunSummary) -> Page:
    length, outcomes = summary["length"], summary["outcomes"]
    mean, interval = with_interval(length["mean"], length["low"], length["high"])
    at_least = "at least " if outcomes["truncated"] else ""
    known = "" if length["low"] is None else f" ({interval})"
    usual = words.span(f"{length['p5']:,}", f"{length['p95']:,}")
    spread = f"median {length['p50']:,}; 9 games in 10 take {usual}"
    names = _OUTCOMES | _OF_SIDES.get(summary["kind"], {})
    ends = ", ".join(f"{percent(rate)} {names[name]}" for name, rate in outcomes.items() if rate)
    lasts = f"{mean} {length['unit']} on average{known}; {spread}"
    if length["min"] == length["max"] and summary["games"] > 1:
        lasts = f"{words.counted(length['min'], length['unit'])} in every game"
    page: Page = [Line(f"Length: {at_least}{lasts}."), Line(f"Outcomes: {ends}.")]
    first_cut_off = summary["notable_games"]["truncated"]
    if first_cut_off is not None:
        caveat = f"Any win rate might be up to {percent(outcomes['truncated'])} of games higher."
        command = phrases.replay_command(summary, first_cut_off)
        page += [Line(caveat, "unsure"), Line(f"The first game cut off: {command}", verbatim=True)]
    return page


def _metrics(summary: RunSummary) -> Page:
    families: dict[str, list[MetricRow]] = {}
    for metric in summary["metrics"]:
        families.setdefault(metric["family"], []).append(metric)
    too_long = [name for name, family in families.items() if len(family) > MAX_METRICS_SHOWN]
    # Items that never occur are named together, which keeps the table short and makes them stand out.
    never = [each["metric"] for each in summary["metrics"] if "ITEM" in each["family"] and each["value"] == 0]
    rows = []
    for name, family in families.items():
        if name in too_long:
            continue
        shown = [each for each in family if each["metric"] not in never and each["value"] is not None]
        for each in shown:
            figures = with_interval(each["value"], each["low"], each["high"], each["is_rate"])
            rows.append([each["metric"], *figures, each["help"] if each is shown[0] else ""])
    page: Page = []
    if rows:
        page.append(Table(["Metric", ">Mean", _INTERVAL, "Meaning"], rows))
    if too_long:
        page.append(Line(f"Also in --json and --out: {', '.join(too_long)}.", "quiet"))
    if never:
        names = ", ".join(never[:MAX_NEVER_SHOWN])
        if len(never) > MAX_NEVER_SHOWN:
            names += f" and {len(never) - MAX_NEVER_SHOWN} more"
        page.append(Line(f"Zero in every game: {names}."))
    return page


def _breakdown(summary: RunSummary) -> list[Page]:
    if "breakdown" not in summary:
        return []
    return [differences_table(summary["breakdown"], of_policies) for of_policies in (True, False)]


def _verdict(summary: RunSummary) -> Page:
    partial = "" if summary["complete"] else " (partial)"
    topic = " on the seats" if len(verdicts(summary)) > 1 else ""
    is_mixed = len(summary["policies"]) > 1
    page: Page = []
    if is_mixed and summary["kind"] != "cooperative":
        page.append(Line(f"No verdict on the seats. {summary['verdict_reason']}"))
    else:
        page.append(Line(f"Verdict{topic}{partial}: {summary['verdict']}", TONES[summary["verdict"]]))
        page.append(Line(summary["verdict_reason"]))
    if summary["kind"] == "competitive" and "roles" in summary and not is_mixed:
        word = summary["role_verdict"]
        page.append(Line(f"Verdict on the roles{partial}: {word}", TONES[word]))
        page.append(Line(summary["role_verdict_reason"]))
    if "by_skill" in summary and all(word != "undecided" for _, word, _ in verdicts(summary)):
        page.append(Line("No clear trend with skill points to another verdict.", "quiet"))
    if precision := summary["precision"]:
        known = "known" if precision["reached"] else "not yet known"
        page.append(Line(f"Precision: win rates are {known} to within {precision['target'] * 100:g} points."))
    return [*page, *map(notices.requirement, summary["requirements"])]
