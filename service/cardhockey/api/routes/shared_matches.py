"""A match for other sites: the page to share, its picture, the viewer to embed, and oEmbed."""

import re
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlencode

import orjson
from flask import Blueprint, Flask, Response, abort, render_template, request
from markupsafe import Markup

from cardhockey.api.calls import Call, Site
from cardhockey.api.links import path_of, url_of
from cardhockey.api.routes.pages import POLICY, guarded
from cardhockey.api.shared_links import Link, preview_of
from cardhockey.app import health
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.offloading import offload_bulk
from cardhockey.previews import picture
from cardhockey.previews.art import WEB
from cardhockey.previews.scene import Scene
from cardhockey.refusals import NotFound
from cardhockey.sharing import Memo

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
    pages = Blueprint("shared", __name__, template_folder=Path(__file__).parents[1] / "share_pages")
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
        return _page("embed.html", _EMBED_POLICY, sheets=_style_sheets())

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
    html = render_template(template, root=path_of("/"), **facts)
    return guarded(Response(html, status, {"Cache-Control": "no-cache"}), policy)


@cache
def _style_sheets() -> list[str]:
    """The game's own, so that the viewer looks like it."""
    return re.findall(r"static/css/[\w.-]+", (WEB / "index.html").read_text(encoding="utf-8"))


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
