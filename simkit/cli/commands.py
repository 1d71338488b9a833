"""Makes a study's command from its options."""

from typing import Any

import click

from simkit.cli.answering import answer, errors_as_messages
from simkit.studies.common import catalogue
from simkit.studies.common.flags import Declared, declared_by
from simkit.studies.run.options import Options as RunOptions
from simkit.web.options import Options as StudioOptions


def command_for(name: str) -> click.Command:
    options = catalogue.options(name)

    def callback(as_json: bool, is_watching: bool = False, **values: Any) -> None:
        if is_watching:
            from simkit.cli.watching import watch  # which loads the engine

            watch(RunOptions(**_given(values)), as_json)
        answer(name, options(**_given(values)), as_json)

    parameters = [_parameter(each) for each in declared_by(options)]
    if options is RunOptions:
        help = "Stay, and show what each save of the rules or a sheet does to the result."
        parameters.append(click.Option(["--watch", "is_watching"], is_flag=True, help=help))
    parameters.append(click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."))
    return click.Command(name, callback=callback, params=parameters, help=_first_paragraph(options))


def studio_command() -> click.Command:
    def callback(**values: Any) -> None:
        from simkit.web.serving import studio  # which loads Flask and the engine

        with errors_as_messages():
            studio(**_given(values))

    parameters = [_parameter(each) for each in declared_by(StudioOptions)]
    return click.Command("studio", callback=callback, params=parameters, help=_first_paragraph(StudioOptions))


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in (None, ())}


def _first_paragraph(options: type) -> str:
    """The rest of the docstring is for Python callers."""
    return (options.__doc__ or "").partition("\n\n")[0]


def _parameter(declared: Declared) -> click.Parameter:
    name, flag = declared.name, declared.flag
    if flag.is_argument:
        return click.Argument([name], metavar=flag.metavar, required=declared.is_required)
    spellings = flag.spellings or [f"--{name.replace('_', '-')}"]
    if flag.metavar is None:
        return click.Option([*spellings, name], is_flag=True, help=flag.help)
    return click.Option(
        [*spellings, name],
        metavar=flag.metavar,
        multiple=flag.repeats,
        required=declared.is_required,
        help=f"{flag.help}  [default: {flag.usually}]" if flag.usually else flag.help,
    )
