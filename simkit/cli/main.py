"""The `simkit` command. It has a subcommand for each study."""

import io
import sys

import click

import simkit
from simkit.cli.commands import command_for
from simkit.studies.common import catalogue


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(simkit.__version__, prog_name="simkit")
def cli() -> None:
    """Monte Carlo balance analysis for tabletop games.

    Start with `simkit list`, then `simkit run GAME`.
    """


for _name in catalogue.names():
    cli.add_command(command_for(_name))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a card's name may not fit the terminal's encoding
    cli(prog_name="simkit")
