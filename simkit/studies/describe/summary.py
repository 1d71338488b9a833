from typing import Any, TypedDict

from simkit.kit.settings import Value
from simkit.studies.common.summary import Envelope


class About(TypedDict):
    game: str
    title: str
    min_players: int
    max_players: int
    help: str


class KnobRow(TypedDict):
    default: Value
    allowed: str
    help: str


class SettingRow(KnobRow):
    setting: str
    value: Value
    provenance: str | None


class PolicyRow(TypedDict):
    policy: str
    version: int
    help: str


class ParameterRow(KnobRow):
    policy: str
    parameter: str
    pinned: bool


class MoveRow(TypedDict):
    move: str
    items: list[str]


class MetricRow(TypedDict):
    metric: str
    family: str
    help: str


class ColumnRow(KnobRow):
    table: str
    column: str


class PhraseRow(TypedDict):
    table: str
    column: str
    phrase: str
    names: list[str]  # what each NAME in it may be


class GameTable(TypedDict):
    table: str
    help: str
    provenance: str
    room: int
    header: list[str]
    rows: list[dict[str, Any]]


class DescribeSummary(Envelope, About):
    players: int
    unit: str
    aim: str
    rules_version: int
    kind: str
    roles: list[str]
    settings: list[SettingRow]
    policies: list[PolicyRow]
    parameters: list[ParameterRow]
    moves: list[MoveRow]
    metrics: list[MetricRow]
    columns: list[ColumnRow]
    phrases: list[PhraseRow]
    tables: list[GameTable]
    file_notes: list[str]
