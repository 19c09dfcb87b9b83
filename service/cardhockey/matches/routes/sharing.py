"""A match for other sites: the link and page to share, its picture, a viewer and oEmbed."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import orjson
from flask import Blueprint, Flask, Response, abort, render_template, request
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from cardhockey.accounts.rules import players
from cardhockey.caching import Memo
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.http import assets, health
from cardhockey.http.calls import Call, Site
from cardhockey.http.encoding import as_json
from cardhockey.http.links import path_of, url_of
from cardhockey.http.streaming import POLICY, guarded
from cardhockey.matches.routes import present
from cardhockey.matches.use_cases import replays
from cardhockey.offloading import offload_bulk
from cardhockey.previews import picture
from cardhockey.previews.scene import Scene
from cardhockey.refusals import MatchNotOver, NotFound
from cardhockey.service import Service


class Link(NamedTuple):
    match_id: str
    at: int | None  # a version
    seat: str | None

    @classmethod
    def read(cls, match_id: str, query: MultiDict[str, str]) -> "Link":
        """As it comes from a chat: perhaps with a full stop after it, or a tracker's parameters."""
        at = _start(r"[0-9]{1,9}", query.get("at", "").strip())
        seat = _start("[0-3]|all", query.get("seat", ""))
        return cls(_start(r"[A-Za-z0-9_-]+", match_id), int(at or 0) or None, seat or None)

    @classmethod
    def in_url(cls, url: str) -> "Link":
        """The address of a shared match, or of its replay in the browser, on this server."""
        try:
            parts = urlsplit(url.strip())
        except ValueError:
            raise unknown() from None
        if parts.netloc.lower() not in ("", request.host.lower(), urlsplit(url_of("/")).netloc):
            raise unknown()
        place = f"{parts.path}?{parts.query}"
        if parts.fragment.startswith(("/replay/", "/match/")):
            place = f"/m/{parts.fragment.split('/', 2)[2]}"
        found = re.search(r"/m/([^/?]+)(?:/embed)?/?(?:\?(.*))?$", place)
        if found is None:
            raise unknown()
        return cls.read(found[1], MultiDict(parse_qsl(found[2] or "")))

    @property
    def fragment(self) -> str:
        """Where the browser client shows it."""
        return f"#/replay/{self.match_id}{self._query()}"

    def url(self, part: str = "", **more: str) -> str:
        return url_of(f"/m/{self.match_id}{part}{self._query(**more)}")

    def _query(self, **more: str) -> str:
        given = {"at": self.at, "seat": self.seat, **more}
        query = urlencode({name: value for name, value in given.items() if value})
        return query and f"?{query}"


class Preview(NamedTuple):
    scene: Scene
    listed: bool


def preview_of(service: Service, link: Link) -> Preview:
    """It takes no viewer: a chat shows one preview to everyone, whoever asked for it."""
    try:
        history = replays.history_of(service, link.match_id, None)
    except (NotFound, MatchNotOver):  # whose words would tell what became of it
        raise unknown() from None
    at = min(link.at or history.version, history.version)
    then, seats = replays.position(history, None, at, None)
    view = present.view_as(service, then, seats)
    return Preview(
        Scene.of(as_json(view), players.COUNTRIES), history.match.setup.visibility == "public"
    )


def unknown() -> NotFound:
    return NotFound("There is no match to show at this link.")


def _start(pattern: str, text: str) -> str:
    found = re.match(pattern, text)
    return found[0] if found else ""


_FRESH_SECONDS = 300  # how long others may go on showing an old name or a removed match
_CACHED = f"public, max-age={_FRESH_SECONDS}"
_PICTURES_BYTES = 32_000_000
_PICTURE_COST = 50  # drawing one counts as this many requests

# The sandbox gives the viewer an origin of its own, where no stored token can be read.
_EMBED_POLICY = POLICY.replace("base-uri 'none'", "base-uri 'self'").replace(
    "frame-ancestors 'none'", "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox"
)
_FRAME = Markup(
    '<iframe src="{}" width="{}" height="{}" title="{}" style="border:0;max-width:100%"></iframe>'
)
_FRAME_SIZE = {"width": 720, "height": 660}


def install(app: Flask, site: Site) -> None:
    pages = Blueprint("shared", __name__, template_folder=Path(__file__).with_name("share_pages"))
    pictures = Memo(_PICTURES_BYTES, seconds=3600)

    def spend(cost: int = 1) -> None:
        site.throttle.spend(Call(site, request).address, cost)

    @pages.before_request
    def admit() -> None:
        spend()
        health.check_format(site.service)

    @pages.get("/m/<match_id>", strict_slashes=False)
    def page(match_id: str) -> Response:
        link = Link.read(match_id, request.args)
        try:
            scene, listed = preview_of(site.service, link)
        except NotFound:
            return _page("match.html", POLICY, 404)
        return _page(
            "match.html",
            POLICY,
            scene=scene,
            listed=listed,
            fragment=link.fragment,
            url=link.url(),
            picture=_picture_url(link, scene),
            width=picture.WIDTH,
            height=picture.HEIGHT,
            oembed=url_of(f"/oembed?{urlencode({'url': link.url(), 'format': 'json'})}"),
        )

    @pages.get("/m/<match_id>/table.png")
    def table(match_id: str) -> Response:
        # The match is read each time, and its scene is the key. So no picture is ever stale.
        scene = preview_of(site.service, Link.read(match_id, request.args)).scene

        def draw() -> bytes:
            spend(_PICTURE_COST)
            return offload_bulk(partial(picture.png_of, scene))

        if request.if_none_match.contains_weak(scene.digest):
            response = Response(status=304)
        else:
            response = Response(pictures.get(scene, draw, len), mimetype="image/png")
        response.set_etag(scene.digest)
        response.headers["Cache-Control"] = _CACHED
        return response

    @pages.get("/m/<match_id>/embed")
    def embed(match_id: str) -> Response:
        return _page("embed.html", _EMBED_POLICY)

    @pages.get("/oembed")
    def oembed() -> Response:
        if request.args.get("format", "json").lower() != "json":
            abort(501, "The only format is json.")
        if not (url := request.args.get("url")):
            raise Invalid("url", "give the link to a match")
        link = Link.in_url(url)
        body = orjson.dumps(_embedding(link, preview_of(site.service, link).scene))
        return Response(body, headers={"Cache-Control": _CACHED}, mimetype="application/json")

    app.register_blueprint(pages)


def _page(template: str, policy: str, status: int = 200, **facts: object) -> Response:
    html = render_template(template, root=path_of("/"), static=assets.folder(), **facts)
    return guarded(Response(html, status, {"Cache-Control": "no-cache"}), policy)


def _picture_url(link: Link, scene: Scene) -> str:
    """Chats keep a picture by its address, so the address changes with what it shows."""
    return link._replace(seat=None).url("/table.png", v=scene.digest)


def _embedding(link: Link, scene: Scene) -> Json:
    width, height = (min(usual, _most(side) or usual) for side, usual in _FRAME_SIZE.items())
    title = f"Card Hockey replay: {scene.title}"
    answer = {
        "version": "1.0",
        "type": "rich",
        "provider_name": "Card Hockey",
        "provider_url": url_of("/"),
        "title": scene.title,
        "cache_age": _FRESH_SECONDS,
        "html": str(_FRAME.format(link.url("/embed"), width, height, title)),
        "width": width,
        "height": height,
    }
    # oEmbed holds a thumbnail to the consumer's limits too.
    if 0 < _most("width") < picture.WIDTH or 0 < _most("height") < picture.HEIGHT:
        return answer
    return answer | {
        "thumbnail_url": _picture_url(link, scene),
        "thumbnail_width": picture.WIDTH,
        "thumbnail_height": picture.HEIGHT,
    }


def _most(side: str) -> int:
    """The consumer's limit in pixels, or 0 for none."""
    return max(request.args.get(f"max{side}", 0, type=int), 0)
