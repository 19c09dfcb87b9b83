"""Getting a verified replay from a file, standard input or a server."""

import re
import sys
from urllib.parse import urlsplit, urlunsplit

import click

from cardhockey.config import typed_path
from cardhockey.engine import Refusal, Replay, Step, read_replay, verify

MAX_BYTES = 32 * 1024 * 1024


def verified(source: str) -> tuple[Replay, list[Step]]:
    source = source.strip()
    data = _download(source) if re.match("https?://", source, re.IGNORECASE) else _read(source)
    try:
        if len(data) > MAX_BYTES:
            raise Refusal(f"It is over {MAX_BYTES:,} bytes, which no replay is.")
        replay = read_replay(data)
        return replay, verify(replay)
    except Refusal as refusal:
        raise click.ClickException(printable(f"{source}: {refusal}")) from None


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\u200d" else "\ufffd" for c in text)


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with typed_path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}.") from None


def _download(url: str) -> bytes:
    import httpx

    try:
        with httpx.stream("GET", _replay_url(url), follow_redirects=True, timeout=30) as reply:
            data = b""
            for chunk in reply.iter_bytes(1024 * 1024):
                if len(data := data + chunk) > MAX_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise click.ClickException(f"Cannot get {url}: {error}") from None
    if reply.is_error:
        said = re.search(rb'"detail":\s*"([^"]*)"', data)
        reason = said[1].decode(errors="replace") if said else reply.reason_phrase
        raise click.ClickException(printable(f"{url} answered {reply.status_code}: {reason}"))
    return data


def _replay_url(url: str) -> str:
    """The replay behind a match's address in the API or in the browser. Any other is kept."""
    scheme, host, path, _, fragment = urlsplit(url)
    if page := re.match(r"/\w+/([\w-]+)", fragment):
        path = f"{path.rstrip('/')}/v1/matches/{page[1]}"
    if re.search(r"/v1/matches/[\w-]+/?$", path):
        return urlunsplit((scheme, host, f"{path.rstrip('/')}/replay", "", ""))
    return url
