"""Words that several sections share."""

from simkit.studies.report.summary import TableVerdict

SUBJECTS = {"competitive": "seats", "teams": "teams", "cooperative": "difficulty"}
VERDICTS = {"balanced": "fair", "imbalanced": "not fair", "undecided": "not settled"}


def plain(name: str) -> str:
    return name.replace("_", " ")


def verdict_in_words(table: TableVerdict) -> str:
    return "short of the target" if table.get("falls_short") else VERDICTS[table["verdict"]]


def verdict_cell(table: TableVerdict, has_changed: bool = False) -> str:
    text = verdict_in_words(table)
    if table["roles"]:
        text += f"; roles {VERDICTS[table['roles']['verdict']]}"
    return f"{text} (changed)" if has_changed else text
