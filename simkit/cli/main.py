"""The `simkit` command. It has a subcommand for each study, and one for the studio."""

import gc
import io
import os
import sys

import click

from simkit.cli.commands import command_for, studio_command
from simkit.studies.common import catalogue
from simkit.version import __version__


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="simkit")
def cli() -> None:
    """Monte Carlo balance analysis for tabletop games.

    Start with `simkit list`, then `simkit run GAME`.
    """


for _name in catalogue.names():
    cli.add_command(command_for(_name))
cli.add_command(studio_command())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a card's name may not fit the terminal's encoding
    # NumPy and SciPy would each start a busy thread on every core, and simkit has no use for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The libraries make many objects that live on. Going through them would take a fifth of a small run.
    gc.set_threshold(200_000)
    try:
        cli(prog_name="simkit")
    finally:
        gc.freeze()
