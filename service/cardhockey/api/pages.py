"""What a browser opens: the game, and the API's documentation."""

import mimetypes
import re
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, abort, render_template_string, request, send_from_directory

from cardhockey.api.openapi import as_yaml, document
from cardhockey.http import assets
from cardhockey.http.calls import Site
from cardhockey.http.links import path_of
from cardhockey.http.routing import json_response
from cardhockey.http.streaming import POLICY, compressed, guarded

_SWAGGER_POLICY = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")

_ASK_FIRST, _FOR_GOOD = "no-cache", "public, max-age=31536000, immutable"

_KIT = Path(__file__).parents[1] / "kit"
_DOCS = Path(__file__).with_name("docs_page")
_SWAGGER = Path(str(files("flask_swagger_ui") / "dist"))
# A machine's own table may lack these or have them wrong, and a browser is strict about modules.
_TYPES = {
    ".js": "text/javascript",
    ".ts": "text/plain",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}


def install(app: Flask, site: Site) -> None:
    @app.get("/")
    def game() -> Response:
        return _asset("index.html", _ASK_FIRST)

    @app.get("/static/<path:name>")
    def game_file(name: str) -> Response:
        digest, name = (name[:12], name[13:]) if re.match("[0-9a-f]{12}/", name) else (None, name)
        if digest == assets.digest():
            return _asset(name, _FOR_GOOD)
        if digest and name in assets.screens():
            abort(404)  # the page is another release's, and loads itself again
        return _asset(name, "no-store" if digest else _ASK_FIRST)

    @app.get("/starter_bot.py")
    def starter_bot() -> Response:
        return _send(_KIT, "starter_bot.py")

    @app.get("/starter_bot.<any(js, ts):suffix>")
    def other_starter_bot(suffix: str) -> Response:
        return _send(_KIT / "starters", f"bot.{suffix}")

    @app.get("/docs", strict_slashes=False)
    def docs() -> Response:
        page = (_DOCS / "index.html").read_text(encoding="utf-8")
        folder = "" if request.path.endswith("/") else "docs/"
        return guarded(Response(render_template_string(page, folder=folder)), _SWAGGER_POLICY)

    @app.get("/docs/<name>")
    def docs_file(name: str) -> Response:
        return _send(_DOCS if name == "start.js" else _SWAGGER, name, _SWAGGER_POLICY)

    @app.get("/openapi.yaml")
    def description() -> Response:
        servers = f"servers:\n- url: {path_of('')}\n" if request.script_root else ""
        return compressed(request, Response(as_yaml() + servers, mimetype="application/yaml"))

    @app.get("/openapi.json")
    def description_as_json() -> Response:
        servers = {"servers": [{"url": path_of("")}]} if request.script_root else {}
        return compressed(request, json_response(document() | servers))


def _asset(name: str, caching: str) -> Response:
    if not assets.exists(name):
        abort(404)
    packed = request.accept_encodings["gzip"] and not name.endswith(".woff2")
    body = assets.gzipped(name) if packed else assets.content(name)
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    response = Response(body, headers=headers, mimetype=_type_of(name))
    if packed:
        response.content_encoding = "gzip"
    response.set_etag(assets.digest(), weak=True)
    response.make_conditional(request)
    return guarded(response)


def _send(folder: Path, name: str, policy: str = POLICY) -> Response:
    return guarded(send_from_directory(folder, name, mimetype=_type_of(name)), policy)


def _type_of(name: str) -> str:
    return _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
