"""A link to a position in a match, and what a visitor without an account may see there."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import request
from werkzeug.datastructures import MultiDict

from cardhockey.api import present
from cardhockey.api.links import url_of
from cardhockey.app import catalog, replays
from cardhockey.app.service import Service
from cardhockey.previews.scene import Scene
from cardhockey.refusals import MatchNotOver, NotFound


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
        history = replays.history_of(service, link.match_id)
    except (NotFound, MatchNotOver):  # whose words would tell what became of it
        raise unknown() from None
    at = min(link.at or history.version, history.version)
    then, seats = replays.position(history, None, at, None)
    view = present.match_view(then, seats, present.Cast.of(service, then.match.places))
    return Preview(Scene.of(view, catalog.COUNTRIES), history.match.setup.visibility == "public")


def unknown() -> NotFound:
    return NotFound("There is no match to show at this link.")


def _start(pattern: str, text: str) -> str:
    found = re.match(pattern, text)
    return found[0] if found else ""
