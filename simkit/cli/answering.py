"""Runs a study for the command line: prints its result, or its error, and sets the exit code."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NoReturn

import click

from simkit.errors import InputError, Interrupted, RunError
from simkit.studies.common import catalogue
from simkit.studies.common.options import StudyOptions

if TYPE_CHECKING:
    from simkit.studies.common.result import Result

FAILED = 1
BAD_INPUT = 2
REQUIREMENT_FAILED = 3
REQUIREMENT_UNDECIDED = 4
INTERRUPTED = 130


@contextmanager
def errors_as_messages(is_debugging: bool = False) -> Iterator[None]:
    """Each ends the program, with its exit code."""
    try:
        yield
    except (InputError, RunError) as error:
        if is_debugging and error.__cause__:
            raise
        from simkit.render.page import printable

        click.echo(f"Error: {printable(str(error))}", err=True)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILED)
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        click.echo(f"Error: {error}", err=True)
        os._exit(FAILED)  # an ordinary exit would try the same write again


def answer(name: str, options: StudyOptions, as_json: bool) -> None:
    try:
        with errors_as_messages(options.is_debugging):
            result = catalogue.study(name).answer(options)
            _print(result, as_json)
    except KeyboardInterrupt as interrupt:
        partial = interrupt.result if isinstance(interrupt, Interrupted) else None
        _end_after_ctrl_c(partial, options, as_json)
    sys.exit(_exit_code(result))


def _exit_code(result: Result[Any]) -> int:
    statuses = {each["status"] for each in result._requirements()}
    if not result._has_passed():
        return FAILED
    if "failed" in statuses:
        return REQUIREMENT_FAILED
    if "undecided" in statuses:
        return REQUIREMENT_UNDECIDED
    return 0


def _end_after_ctrl_c(partial: Result[Any] | None, options: StudyOptions, as_json: bool) -> NoReturn:
    with suppress(KeyboardInterrupt, OSError):
        if partial:
            _print(partial, as_json)
        click.echo("Interrupted." if partial else "Interrupted, with no result to report.", err=True)
        if options.can_resume:
            click.echo("The same command goes on from the games saved in --out.", err=True)
    end_at_once()


def end_at_once() -> NoReturn:
    """Not by sys.exit(): a thread may still be inside the compiler, which must not be torn down under it."""
    os._exit(INTERRUPTED)


def _print(result: Result[Any], as_json: bool) -> None:
    from simkit.render.page import Line, show

    if as_json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        page = result._page()
        if saved := getattr(result, "out", None):
            page.append(Line(f"Saved in {saved}", verbatim=True))
        show(page)
    sys.stdout.flush()
