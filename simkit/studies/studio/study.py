import logging
import os
import socket
import webbrowser
from dataclasses import dataclass
from typing import Any

from werkzeug.serving import make_server

from simkit.errors import InputError, blaming
from simkit.inputs.values import several, whole_number
from simkit.kit.paths import output_path
from simkit.render.page import Line, Page
from simkit.render.progress import announce
from simkit.studies.common.declaration import Study
from simkit.studies.common.result import Result
from simkit.studies.common.summary import Envelope, envelope
from simkit.studies.studio.options import Options
from simkit.studies.studio.server import Studio
from simkit.studies.studio.workshop import Workshop


class StudioResult(Result[Envelope]):
    """It holds nothing: the studio's work is in its folder."""

    def _page(self) -> Page:
        return [Line("The studio has stopped. Its games and results are kept for next time.")]


@dataclass(frozen=True)
class Plan:
    workshop: Workshop
    port: int
    opens_a_browser: bool


def plan(options: Options) -> Plan:
    rules = several(options.rules, "rules")
    if rules and options.game is None:
        raise InputError("--rules needs a GAME, to say whose rules they are", key="rules")
    with blaming("port"):
        port = whole_number(options.port, "--port", 0, 65_535)
    folder = output_path("results" if options.out is None else options.out)
    return Plan(
        Workshop(options.game, several(options.plugin, "plugin"), rules, folder), port, not options.no_browser
    )


def listen(studio: Studio, port: int) -> Any:
    """A server that has not begun to serve. Port 0 is any that is free."""
    try:
        socket.create_server(("127.0.0.1", port)).close()  # the server itself would end the process
        return make_server("127.0.0.1", port, studio.app, threaded=True)
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0)}", key="port"
        ) from None


def execute(plan: Plan) -> StudioResult:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # it would print every request, token and all
    plan.workshop.make_its_folder()
    studio = Studio(plan.workshop)
    server = listen(studio, plan.port)
    address = studio.address(server.socket.getsockname()[1])
    announce(f"The studio is at {address}\nPress Ctrl-C to stop it.")
    if plan.opens_a_browser:
        webbrowser.open(address)
    try:
        server.serve_forever()  # it returns after Ctrl-C
    finally:
        studio.close()
    return StudioResult(envelope("studio", []))


STUDY = Study(Options, plan, execute, StudioResult, is_step=False)
studio = STUDY.function
