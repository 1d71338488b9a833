from simkit.inputs.matches import catalogue
from simkit.kit import Game
from simkit.studies.common.declaration import Study
from simkit.studies.common.summary import envelope
from simkit.studies.describe.rows import about
from simkit.studies.list.options import Options
from simkit.studies.list.result import ListResult


def plan(options: Options) -> list[Game]:
    known = catalogue(options.plugin)
    return [known.game(name) for name in known.names]


def execute(games: list[Game]) -> ListResult:
    return ListResult({**envelope("list", []), "games": [about(game) for game in games]})


STUDY = Study(Options, plan, execute, ListResult)
list_games = STUDY.function
