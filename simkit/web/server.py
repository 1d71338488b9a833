"""The studio's routes, and the guards before them. Every address begins with a token that only it prints."""

import secrets
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, Flask, Response, abort, jsonify, request, send_file
from werkzeug.exceptions import HTTPException

from simkit.engine.match import Match
from simkit.errors import InputError, RunError
from simkit.inputs.values import lookup, whole_number
from simkit.render.sheets import csv_text
from simkit.studies.export.writing import write_workbook
from simkit.studies.playtests.study import playtests
from simkit.studies.report.brief import EFFORTS
from simkit.web import results, what_if
from simkit.web.playthroughs import Playthroughs
from simkit.web.stored_games import CURRENT_VERSION
from simkit.web.work import Work, Works, message_of
from simkit.web.workshop import MAX_UPLOAD_BYTES, Workshop, refuse_a_file, within

_STATIC = Path(__file__).with_name("static")
_PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Anyone may have put a file in the folder, so one that is shown can run nothing.
_FILE_POLICY = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
_FILE_KINDS = {".png": "image/png", ".html": "text/html"}
_STATIC_KINDS = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
}  # Windows may say otherwise


class Studio:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop, self.playthroughs, self.token = (
            workshop,
            Playthroughs(workshop),
            secrets.token_urlsafe(16),
        )
        self.works = Works()
        self.report: Work | None = None
        self.starting = threading.Lock()  # a report
        self.app = app = Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES
        app.json.sort_keys = False  # type: ignore[attr-defined]
        app.before_request(self._guard)
        app.after_request(_with_safe_headers)
        app.register_error_handler(Exception, _as_a_message)
        for add_routes in (_page_routes, _playing_routes, _playtest_routes, _what_if_routes, _result_routes):
            routes = Blueprint(add_routes.__name__, __name__, url_prefix=f"/{self.token}")
            add_routes(routes, self)
            app.register_blueprint(routes)

    def address(self, port: int) -> str:
        return f"http://127.0.0.1:{port}/{self.token}/"

    def close(self) -> None:
        self.works.cancel_all()

    def slowly(self, do: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        """The answer of a route that may have to compile or train. The page follows it, and can stop it."""
        return self.works.begin(lambda work: do(*arguments)).as_data()

    def _guard(self) -> None:
        """A page on another site can make a browser send requests here, even under a name of its own."""
        host = request.headers.get("Host", "")
        is_ours = host.rpartition(":")[0] in ("127.0.0.1", "localhost") or host in ("127.0.0.1", "localhost")
        has_the_token = secrets.compare_digest(request.path.split("/")[1].encode(), self.token.encode())
        if (
            not (is_ours and has_the_token)
            or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        ):
            abort(403, "Open the address that `simkit studio` printed.")


def _with_safe_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    response.headers.update(
        {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}
    )
    return response


def _as_a_message(error: Exception) -> tuple[Response, int]:
    if isinstance(error, HTTPException):
        too_large = f"An upload can have {MAX_UPLOAD_BYTES // 2**20} MB at most."
        return jsonify(error=too_large if error.code == 413 else error.description), error.code or 500
    return jsonify(error=message_of(error)), 400 if isinstance(error, InputError | RunError) else 500


def _given(key: str, kind: type, default: Any = None) -> Any:
    body = request.get_json()
    value = body.get(key) if isinstance(body, dict) else None
    if value is not None and not isinstance(value, kind):
        raise InputError(f"{key} must be of the type {kind.__name__}")
    return default if value is None else value


def _download(content: str | bytes, name: str, kind: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f"attachment; filename={name}"})


def _page_routes(routes: Blueprint, studio: Studio) -> None:
    workshop = studio.workshop

    @routes.get("/")
    @routes.get("/static/<name>")
    def static(name: str = "index.html") -> Response:
        path = within(_STATIC, name)
        return send_file(path, _STATIC_KINDS[path.suffix])

    @routes.get("/api/files")
    def files() -> Any:
        return {"stamp": workshop.refresh(), "fault": workshop.fault, "games": workshop.names}

    @routes.get("/api/games/<name>")
    def game(name: str) -> Any:
        return workshop.described(name, request.args.get("players"), request.args.get("upload"))

    @routes.get("/api/work/<key>")
    def work(key: str) -> Any:
        return studio.works.named(key).as_data()

    @routes.post("/api/work/<key>/cancel")
    def cancel(key: str) -> Any:
        studio.works.named(key).cancel()
        return {}

    @routes.post("/api/uploads")
    def upload() -> Any:
        file = request.files["file"]
        return {"upload": workshop.keep_upload(file.filename or "", file.read())}


def _playing_routes(routes: Blueprint, studio: Studio) -> None:
    playthroughs = studio.playthroughs

    @routes.get("/api/games/<name>/playthroughs")
    def listed(name: str) -> Any:
        return playthroughs.stored.listed(name)

    @routes.post("/api/games/<name>/playthroughs")
    def begin(name: str) -> Any:
        asked = name, _given("seats", list, []), _given("set", dict, {}), _given("upload", str)
        return studio.slowly(lambda: {"id": playthroughs.begin(*asked)})

    @routes.post("/api/playthroughs/<key>/open")
    def opened(key: str) -> Any:
        return studio.slowly(playthroughs.open, key)

    @routes.get("/api/playthroughs/<key>")
    def shown(key: str) -> Any:
        return playthroughs.shown(
            key, request.args.get("moment", type=int), request.args.get("seat", type=int)
        )

    @routes.post("/api/playthroughs/<key>/<any(move, undo, 'take-over'):action>")
    def act(key: str, action: str) -> Any:
        playthroughs.act(key, action, _given("moment", int, -1), _given("choice", int, -1))
        return playthroughs.shown(key)

    @routes.get("/api/playthroughs/<key>/<any(hint, chances, curve):question>")
    def ask(key: str, question: str) -> Any:
        return playthroughs.asked(key, question)


def _playtest_routes(routes: Blueprint, studio: Studio) -> None:
    workshop = studio.workshop

    @routes.get("/api/games/<name>/playtests.csv")
    def log(name: str) -> Response:
        stored = studio.playthroughs.stored
        sizes = {each["players"] for each in stored.listed(name)}
        rows = stored.as_a_log(name, {players: workshop.match(name, players).ruleset for players in sizes})
        return _download(csv_text(rows, ["game", "players"]), "playtests.csv", "text/csv")

    @routes.post("/api/games/<name>/playtests")
    def judge_a_log(name: str) -> Any:
        policy, players = _given("policy", str, "default"), _given("players", int)
        refuse_a_file(policy)
        path = workshop.upload(_given("upload", str, ""))
        # The studio's own log says which of its games were played by the rules as they now are.
        version = CURRENT_VERSION if f",{CURRENT_VERSION}".encode() in path.read_bytes() else None

        def judge() -> Any:
            game, rules = workshop.game(name), workshop.rules_of(name)
            result = playtests(
                game, path, players=players, policy=policy, rules=rules, version=version, games=4000
            )
            return results.page_as_data(result._page())

        return studio.slowly(judge)


def _what_if_routes(routes: Blueprint, studio: Studio) -> None:
    def variant_of(name: str) -> Match:
        players, policy = _given("players", int), _given("policy", str, "default")
        return studio.workshop.match(name, players, [policy], _given("set", dict, {}), _given("upload", str))

    @routes.post("/api/games/<name>/what-if")
    def begin(name: str) -> Any:
        variant = variant_of(name)
        baseline = studio.workshop.match(name, variant.players, [_given("policy", str, "default")])
        return studio.works.begin(partial(what_if.compare, baseline, variant)).as_data()

    @routes.post("/api/games/<name>/variant.xlsx")
    def exported(name: str) -> Response:
        with TemporaryDirectory() as folder:
            path = Path(folder, "variant.xlsx")
            write_workbook(path, variant_of(name).ruleset)
            return _download(path.read_bytes(), path.name, "application/octet-stream")


def _result_routes(routes: Blueprint, studio: Studio) -> None:
    workshop = studio.workshop

    @routes.get("/api/results")
    def listed() -> Any:
        return {
            "results": results.listed(workshop.folder),
            "report": studio.report and studio.report.as_data(),
        }

    @routes.get("/api/result")
    def shown() -> Any:
        return results.shown(workshop.folder, request.args["name"])

    @routes.get("/files/<path:name>")
    def file(name: str) -> Response:
        path = within(workshop.folder, name)
        if path.suffix not in _FILE_KINDS:
            abort(404)
        response = send_file(path.resolve(), _FILE_KINDS[path.suffix])
        response.headers["Content-Security-Policy"] = _FILE_POLICY
        return response

    @routes.post("/api/result/game")
    def step_through() -> Any:
        summary = results.opened(workshop.folder, _given("name", str, "")).to_dict()
        run = summary["main"]["run"] if summary["command"] == "report" else summary
        index = whole_number(_given("index", str, "0"), "the game's number", 0, run["games"] - 1)
        return studio.slowly(lambda: {"id": studio.playthroughs.of_a_run(run, index), "game": run["game"]})

    @routes.post("/api/games/<name>/report")
    def begin(name: str) -> Any:
        match, effort = (
            workshop.match(name, _given("players", int)),
            lookup("effort", _given("effort", str, "quick"), EFFORTS),
        )
        with studio.starting:
            if studio.report and studio.report.state == "running":
                raise InputError("a report is being made; wait for it, or stop it")
            studio.report = studio.works.begin(
                results.new_report(workshop, match.game.name, match.players, effort)
            )
            return studio.report.as_data()
