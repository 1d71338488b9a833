"""What `list` and `describe` print."""

from simkit.render import words
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, written


def _players(game: Summary) -> str:
    return "-".join(dict.fromkeys((str(game["min_players"]), str(game["max_players"]))))


def _as_in_default(parameter: Summary, summary: Summary) -> bool:
    """A style shows only the parameters that define it. The JSON has them all."""
    shared = {
        (each["parameter"], each["help"]) for each in summary["parameters"] if each["policy"] == "default"
    }
    if parameter["policy"] == "default" or (parameter["parameter"], parameter["help"]) not in shared:
        return False
    if any(each["pinned"] for each in summary["parameters"] if each["policy"] == parameter["policy"]):
        return not parameter["pinned"]
    return {**parameter, "policy": "default"} in summary["parameters"]


def list_page(summary: Summary) -> Page:
    rows = [[game["game"], _players(game), game["help"]] for game in summary["games"]]
    return [Table(["Game", "Players", "About"], rows), Line(), Line("More: simkit describe GAME", "quiet")]


def _table_page(summary: Summary, table: Summary) -> Page:
    name, rows = table["table"], table["rows"]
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
    cells = [
        ["yes" * cell if isinstance(cell, bool) else written(cell) for cell in row.values()] for row in rows
    ]
    page: Page = [
        Line(f"Table {name} ({table['provenance']}), for --set {name}.NAME.COLUMN=VALUE", "strong"),
        Line(f"{table['help'][0].upper()}{table['help'][1:]}. There is room for {table['room']} rows."),
        Table(list(rows[0]) if rows else ["name"], cells),
        Line(),
        Table(["Column", "Allowed", "Meaning"], columns),
        Line(),
    ]
    return [*page, Table(["Column", "Phrase", "NAME"], phrases), Line()] if phrases else page


def describe_page(summary: Summary) -> Page:
    settings = [
        [each["setting"], written(each["value"]), each["allowed"], each["provenance"] or "-", each["help"]]
        for each in summary["settings"]
    ]
    policies = []
    for policy in summary["policies"]:
        policies.append([policy["policy"], "", policy["help"]])
        policies += [
            [f"  {each['parameter']}={written(each['default'])}", each["allowed"], each["help"]]
            for each in summary["parameters"]
            if each["policy"] == policy["policy"] and not _as_in_default(each, summary)
        ]
    moves = [[each["move"], ", ".join(each["items"])] for each in summary["moves"]]
    metrics = {each["family"]: each["help"] for each in summary["metrics"]}
    shown = f", shown for {summary['players']}" * (summary["min_players"] < summary["max_players"])
    return [
        Line(f"{summary['title']} ({summary['game']})", "strong"),
        Line(summary["help"]),
        Line(f"Players: {_players(summary)}{shown}. Length is counted in {summary['unit']}."),
        Line(),
        Line("Settings, for --set KEY=VALUE. Leave out .seatN to set every seat.", "strong"),
        Table(["Setting", "Value", "Allowed", "Source", "Meaning"], settings),
        Line(),
        *[Line(f"Roles, for --role: {', '.join(summary['roles'])}"), Line()] * bool(summary["roles"]),
        *(part for table in summary["tables"] for part in _table_page(summary, table)),
        Line("Policies, for --policy NAME:KEY=VALUE. Each also takes noise=P and never=MOVE.ITEM.", "strong"),
        Table(["Policy", "Allowed", "Meaning"], policies),
        Line(),
        Table(["Move", "Items"], moves),
        Line(),
        Line("Metrics, for --require METRIC=LOW..HIGH", "strong"),
        Table(["Metric", "Meaning"], list(metrics.items())),
        *[Line()] * bool(summary["assumptions"]),
        *words.assumptions(summary, in_full=True),
    ]
