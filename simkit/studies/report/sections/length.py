"""How long does a game take, in its own units and in minutes?"""

from collections.abc import Iterator

from simkit.engine.watch.breakdown import SINGLE_TURNS
from simkit.render.page import Line, Table
from simkit.render.words import span, written
from simkit.studies.report.figures import of_the_run
from simkit.studies.report.section import Figure, Part, Picture, Section, plays_nothing
from simkit.studies.report.sections import seats
from simkit.studies.report.summary import ReportSummary
from simkit.studies.run.page import length_and_outcomes


def write(_: object, summary: ReportSummary) -> Iterator[Part]:
    run, pace = summary["main"]["run"], summary["pace"]
    length = run["length"]
    decimals = 1 if length["mean"] * pace < 600 else 0

    def minutes(units: float) -> str:
        return f"{units * pace / 60:,.{decimals}f}"

    yield from length_and_outcomes(run)
    yield Line(
        f"At an assumed {written(pace)} seconds for each of the {length['unit']},"
        f" that is {minutes(length['mean'])} minutes,"
        f" and nine games in ten take {span(minutes(length['p5']), minutes(length['p95']))}."
    )
    yield Picture("length")
    of_seats = seats.SECTION.found_in(summary)
    if of_seats and len(of_seats["by_players"]) > 1:
        rows = []
        for each in of_seats["by_players"]:
            # A round takes longer at a larger table, and a turn does not.
            growth = 1 if length["unit"] in SINGLE_TURNS else each["players"] / summary["players"]
            rows.append([str(each["players"]), f"{each['length']:,.1f}", minutes(growth * each["length"])])
        yield Table(["Players", f">Mean {length['unit']}", ">Minutes"], rows)


def figures(_: object, summary: ReportSummary) -> dict[str, Figure]:
    return {"length": of_the_run(summary, "length", summary["main"]["lengths"])}


SECTION = Section(
    name="length",
    title="How long does it take?",
    plan=plays_nothing,
    write=write,
    figures=figures,
    figure_names=lambda game: ("length",),
)
