"""Links to this server, which may stand behind a proxy at a sub-path such as /hockey."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote_to_bytes, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from cardhockey.config import Config

_ORIGIN = "cardhockey.origin"
# A proxy may pass on a prefix that its client made up. `//host` would lead to another site.
_SUB_PATH = re.compile(r"(/(?!\.)[^/\\]+)+")


def path_of(path: str) -> str:
    """The path of one of our routes, as the caller must write it."""
    return quote(request.script_root) + path


def url_of(path: str) -> str:
    """The same with the scheme and host, for a link that is read somewhere else."""
    origin: str = request.environ[_ORIGIN] or f"{request.scheme}://{request.host}"
    return origin + path_of(path)


class Mounted:
    """Gives each request its sub-path: the one that a proxy named, or else the public URL's."""

    def __init__(self, app: WSGIApplication, config: Config) -> None:
        public = urlsplit(config.public_url)
        self._app = app
        self._origin = f"{public.scheme}://{public.netloc}" if public.netloc else ""
        self._usual = _sub_path(unquote_to_bytes(public.path).decode("latin-1"))  # as in WSGI

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_ORIGIN] = self._origin
        prefix = environ["SCRIPT_NAME"] = _sub_path(environ.get("SCRIPT_NAME", "")) or self._usual
        # Some proxies take the sub-path off, and some leave it on.
        if prefix and f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)
        return self._app(environ, start_response)


def _sub_path(text: str) -> str:
    path = text.rstrip("/")
    return path if _SUB_PATH.fullmatch(path) else ""
