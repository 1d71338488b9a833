"""What `describe` prints."""

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import capitalised, written
from simkit.studies.common import notices
from simkit.studies.describe.summary import About, DescribeSummary, GameTable, ParameterRow

_AIMS = {
    "wins": "",
    "points": " It is played for the most points.",
    "turns": " It is played for the quickest win.",
}


def describe_page(summary: DescribeSummary) -> Page:
    roles = ", ".join(summary["roles"])
    metrics = {each["family"]: each["help"] for each in summary["metrics"]}
    return paragraphs(
        _heading(summary),
        notices.file_notes(summary.get("file_notes", [])),  # results of earlier releases have none
        _settings(summary),
        [Line(f"Roles, for --role: {roles}")] if roles else [],
        *(_game_table(summary, table) for table in summary["tables"]),
        _policies(summary),
        [Table(["Move", "Items"], [[each["move"], ", ".join(each["items"])] for each in summary["moves"]])],
        [
            Line("Metrics, for --require METRIC=LOW..HIGH", "strong"),
            Table(["Metric", "Meaning"], list(metrics.items())),
        ],
        notices.assumptions(summary, in_full=True),
    )


def player_range(game: About) -> str:
    fewest, most = game["min_players"], game["max_players"]
    return str(most) if fewest == most else f"{fewest}-{most}"


def _heading(summary: DescribeSummary) -> Page:
    players = player_range(summary)
    if summary["min_players"] < summary["max_players"]:
        players += f", shown for {summary['players']}"
    return [
        Line(f"{summary['title']} ({summary['game']})", "strong"),
        Line(summary["help"]),
        Line(f"Players: {players}. Length is counted in {summary['unit']}.{_AIMS[summary['aim']]}"),
    ]


def _settings(summary: DescribeSummary) -> Page:
    rows = [
        [each["setting"], written(each["value"]), each["allowed"], each["provenance"] or "-", each["help"]]
        for each in summary["settings"]
    ]
    return [
        Line("Settings, for --set KEY=VALUE. Leave out .seatN to set every seat.", "strong"),
        Table(["Setting", "Value", "Allowed", "Source", "Meaning"], rows),
    ]


def _game_table(summary: DescribeSummary, table: GameTable) -> Page:
    name, rows = table["table"], table["rows"]
    content: Page = [
        Line(f"Table {name} ({table['provenance']}), for --set {name}.NAME.COLUMN=VALUE", "strong"),
        Line(f"{capitalised(table['help'])}. There is room for {table['room']} rows."),
        Table(
            list(rows[0]) if rows else ["name"], [[_cell(value) for value in row.values()] for row in rows]
        ),
    ]
    columns = [
        [each["column"], each["allowed"], each["help"]]
        for each in summary["columns"]
        if each["table"] == name
    ]
    phrases = [
        [each["column"], each["phrase"], "; ".join(dict.fromkeys(each["names"]))]
        for each in summary["phrases"]
        if each["table"] == name
    ]
    return paragraphs(
        content,
        [Table(["Column", "Allowed", "Meaning"], columns)],
        [Table(["Column", "Phrase", "NAME"], phrases)] if phrases else [],
    )


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return written(value)


def _policies(summary: DescribeSummary) -> Page:
    rows = []
    for policy in summary["policies"]:
        rows.append([policy["policy"], "", policy["help"]])
        for each in summary["parameters"]:
            if each["policy"] == policy["policy"] and not _is_as_in_default(each, summary["parameters"]):
                rows.append(
                    [f"  {each['parameter']}={written(each['default'])}", each["allowed"], each["help"]]
                )
    return [
        Line("Policies, for --policy NAME:KEY=VALUE. Each also takes noise=P and never=MOVE.ITEM.", "strong"),
        Table(["Policy", "Allowed", "Meaning"], rows),
    ]


def _is_as_in_default(parameter: ParameterRow, parameters: list[ParameterRow]) -> bool:
    """A style shows only the parameters that define it. The JSON has them all."""
    shared = {(each["parameter"], each["help"]) for each in parameters if each["policy"] == "default"}
    if parameter["policy"] == "default" or (parameter["parameter"], parameter["help"]) not in shared:
        return False
    if any(each["pinned"] for each in parameters if each["policy"] == parameter["policy"]):
        return not parameter["pinned"]
    return {**parameter, "policy": "default"} in parameters
