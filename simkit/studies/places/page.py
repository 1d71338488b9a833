"""What `places` prints."""

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import capitalised, counted, percent, with_interval
from simkit.studies.common import notices, phrases
from simkit.studies.common.summary import has_rivals
from simkit.studies.places.summary import MetricRow, PlacesSummary, by_metric, furthest_start

_MOST_NAMED = 3
_MOST_IDLE = 8


def places_page(summary: PlacesSummary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    verdict: Page = [Line(summary["verdict_reason"])]
    if summary["starts"]:
        verdict.insert(
            0, Line(f"Verdict on the starts: {summary['verdict']}", notices.TONES[summary["verdict"]])
        )
    return paragraphs(
        [
            Line(f"{summary['title']}: places, {size}, seed {summary['seed']}", "strong"),
            Line(f"Play: {phrases.lineup(summary)}"),
            *notices.caveats(summary),
        ],
        [Line(f"{finding(summary)}.", "strong")] if summary["starts"] else [],
        starts(summary),
        [*metrics(summary), Line("The figures in --out show each on the map.", "quiet")]
        if summary["metrics"]
        else metrics(summary),
        verdict,
        notices.footer(summary, summary["timing"]),
    )


def finding(summary: PlacesSummary) -> str:
    """For a game with starts."""
    if summary["verdict"] != "imbalanced":
        return (
            "The starts are fair"
            if summary["verdict"] == "balanced"
            else "No start is clearly better than another"
        )
    row = furthest_start(summary)
    share, whose = row["share"] or 0, f", where seat {row['seat']} starts," if row["seat"] else ""
    usual = "is fair" if has_rivals(summary) else "is usual"
    return (
        f"{row['place']}{whose} is too {'strong' if share > summary['fair'] else 'weak'} a start:"
        f" it wins {share:.1%}, where {summary['fair']:.1%} {usual}"
    )


def starts(summary: PlacesSummary) -> Page:
    if not summary["starts"]:
        return []
    rows = [
        [
            row["place"],
            str(row["seat"] or "any"),
            *with_interval(row["win_rate"], row["low"], row["high"], rate=True),
        ]
        for row in summary["starts"]
    ]
    page: Page = [
        Table(["Start", ">Usual seat", ">Wins", ">95% interval"], rows),
        Line("In these games the starts were dealt out at random, so no seat or side is mixed in.", "quiet"),
    ]
    if summary["seats"]:
        seats = ", ".join(f"seat {row['seat']} {row['share'] or 0:.1%}" for row in summary["seats"])
        page.append(Line(f"The seats, apart from the starts: {seats}."))
    return page


def metrics(summary: PlacesSummary) -> Page:
    if not summary["metrics"]:
        return [Line("There is nothing to draw on the map, which takes a metric whose items are places.")]
    rows = []
    for name, places in by_metric(summary).items():
        idle = [row["place"] for row in places if row["value"] == 0]
        nowhere = ", ".join(idle) if len(idle) <= _MOST_IDLE else f"{len(idle)} places"
        highest = [f"{row['place']} {value_of(row)}" for row in places[:_MOST_NAMED] if row["value"]]
        rows.append([name, ", ".join(highest), nowhere, places[0]["help"]])
    return [Table(["Metric", "Highest", "Always 0", "Meaning"], rows)]


def value_of(row: MetricRow) -> str:
    value = row["value"] or 0
    return percent(value) if row["is_rate"] else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"


def metric_finding(places: list[MetricRow]) -> str:
    top, about = places[0], capitalised(places[0]["help"])
    if top["value"] == places[-1]["value"]:
        return f"{about}: {value_of(top)} everywhere"
    return f"{about}: highest at {top['place']}, with {value_of(top)}"
