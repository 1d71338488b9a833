"""Starts the studio's server."""

import logging
import os
import socket
import webbrowser
from typing import Any

from werkzeug.serving import make_server

from simkit.errors import InputError, blaming
from simkit.inputs.arguments import FilePath, GameOrName, Paths, Whole
from simkit.inputs.values import several, whole_number
from simkit.kit.internal.paths import output_path
from simkit.render.progress import announce
from simkit.web.server import Studio
from simkit.web.workshop import Workshop


def studio(
    game: GameOrName | None = None,
    *,
    plugin: Paths = None,
    rules: Paths = None,
    port: Whole = 0,
    no_browser: bool = False,
    out: FilePath | None = None,
) -> None:
    """Open a page in your browser, to play a game, try a change, and check the bots against playtests.

    It returns after Ctrl-C.

    Args:
        game: The game to open, by name or as a kit.Game.
        plugin: Files that define games and policies.
        rules: Rule files for that game, as for `run`.
        port: The port to listen on, on this machine only. Default: any that is free.
        no_browser: Print the address, and open no browser.
        out: The folder for its games, uploads and results. Default: results.

    Raises:
        InputError: An argument is wrong.
    """
    rule_files = several(rules, "rules")
    if rule_files and game is None:
        raise InputError("--rules needs a GAME, to say whose rules they are", key="rules")
    with blaming("port"):
        port_number = whole_number(port, "--port", 0, 65_535)
    workshop = Workshop(
        game, several(plugin, "plugin"), rule_files, output_path("results" if out is None else out)
    )
    workshop.make_its_folder()

    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # it would print every request, token and all
    site = Studio(workshop)
    server = listen(site, port_number)
    address = site.address(server.socket.getsockname()[1])
    announce(f"The studio is at {address}\nPress Ctrl-C to stop it.")
    if not no_browser:
        webbrowser.open(address)
    try:
        server.serve_forever()
    finally:
        site.close()
    announce("The studio has stopped. Its games and results are kept for next time.")


def listen(studio: Studio, port: int) -> Any:
    """A server that has not begun to serve. Port 0 is any that is free."""
    try:
        socket.create_server(("127.0.0.1", port)).close()  # the server itself would end the process
        return make_server("127.0.0.1", port, studio.app, threaded=True)
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0)}", key="port"
        ) from None
