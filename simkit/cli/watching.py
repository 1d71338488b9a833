"""`simkit run --watch`, which answers again whenever the rules are saved."""

import sys
import time
from typing import NoReturn

import click

from simkit.cli.answering import end_at_once, errors_as_messages
from simkit.errors import InputError, RunError
from simkit.inputs.values import several
from simkit.inputs.watching import WatchedFiles
from simkit.render.page import Line, printable, show
from simkit.studies.run.options import Options
from simkit.studies.run.since import Version, code_in, page_since, page_so_far
from simkit.studies.run.study import execute, first_part_of, plan

_PAUSE = 0.025  # seconds


def watch(options: Options, as_json: bool) -> NoReturn:
    with errors_as_messages():
        files = _files_behind(options, as_json)
    last = None
    try:
        while True:
            try:
                last = _answer(options, files, last)
            except (InputError, RunError) as error:
                click.echo(f"Error: {printable(str(error))}", err=True)
            click.echo("Waiting for a save. Ctrl-C stops.", err=True)
            while not files.have_changed:
                time.sleep(_PAUSE)
            time.sleep(_PAUSE)  # for the editor to finish writing
            show([Line()])
    except KeyboardInterrupt:
        end_at_once()


def _files_behind(options: Options, as_json: bool) -> WatchedFiles:
    if as_json or options.out is not None:
        raise InputError("--watch only prints, so give it neither --json nor --out")
    plugins = [str(each) for each in several(options.plugin, "plugin")]
    rules = [str(each) for each in (*several(options.rules, "rules"), *several(options.add, "add"))]
    if not plugins and not rules:
        raise InputError("--watch needs a file to watch: give --plugin, --rules or --add")
    return WatchedFiles(plugins, rules)


def _answer(options: Options, files: WatchedFiles, last: Version | None) -> Version:
    with files.being_read():
        planned = plan(options)
        code = code_in(planned.match)
    if last and last.code != code and (short := first_part_of(planned)):
        # Optimising the edited code takes longer than all that came before.
        early = Version(planned.match.ruleset, code, execute(short)._summary)
        show([*page_so_far(last, early), Line()])
        sys.stdout.flush()
    result = execute(planned)
    page, now = result._page(), Version(planned.match.ruleset, code, result._summary)
    if last:
        page += [Line(), *page_since(last, now)]
    show(page)
    sys.stdout.flush()
    return now
