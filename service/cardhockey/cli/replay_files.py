"""Getting verified replays from a file, standard input or a server."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from urllib.parse import urlsplit, urlunsplit

import click

from cardhockey.cli.terminal import printable
from cardhockey.config import typed_path
from cardhockey.engine import Refusal, Replay, Step, verify
from cardhockey.engine.plain import Json
from cardhockey.matches.rules.replay_files import matches_in

MAX_BYTES = 32 * 1024 * 1024  # of one replay
MAX_DOWNLOAD_BYTES = 8 * 1024**3  # more than the largest tournament's replays


class Verified(NamedTuple):
    line: int | None  # in a file of many
    replay: Replay
    steps: list[Step]
    document: Json  # that it was read from


def verified(source: str, only_line: int | None = None) -> Iterator[Verified]:
    """At least one replay, or else an error."""
    source, found, not_kept = source.strip(), 0, 0
    try:
        with _opened(source) as file:
            for line, replay, document in matches_in(file, MAX_BYTES):
                if only_line not in (None, line or 1):
                    continue
                if replay is None:
                    not_kept += 1
                    continue
                found += 1
                yield Verified(line, replay, _verify(replay, line), document)
                if only_line:
                    return
        if not found:
            raise Refusal(f"{f'Line {only_line}' if only_line else 'It'} holds no match's events.")
    except Refusal as refusal:
        raise click.ClickException(printable(f"{source}: {refusal}")) from None
    except OSError as error:
        raise click.ClickException(f"Cannot read {source}: {error.strerror}.") from None
    report_not_kept(not_kept)


def report_not_kept(count: int) -> None:
    if count:
        click.echo(f"Passed over {count:,} whose events the server no longer kept.", err=True)


def _verify(replay: Replay, line: int | None) -> list[Step]:
    try:
        return verify(replay)
    except Refusal as refusal:
        raise Refusal(f"Line {line}: {refusal}" if line else refusal) from None


@contextmanager
def _opened(source: str) -> Iterator[BufferedReader]:
    if source == "-":
        yield BufferedReader(sys.stdin.buffer)  # type: ignore[arg-type]
    elif re.match("https?://", source, re.IGNORECASE):
        with TemporaryFile() as file:
            _download(source, file)
            file.seek(0)
            yield BufferedReader(file)
    else:
        with typed_path(source).open("rb") as file:
            yield file


def _download(url: str, file: IO[bytes]) -> None:
    import httpx

    try:
        with httpx.stream("GET", replay_url(url), follow_redirects=True, timeout=30) as reply:
            chunks = reply.iter_bytes(65_536)
            if reply.is_error:
                said = re.search(rb'"detail":\s*"([^"]*)"', next(chunks, b""))
                reason = said[1].decode(errors="replace") if said else reply.reason_phrase
                raise click.ClickException(
                    printable(f"{url} answered {reply.status_code}: {reason}")
                )
            for chunk in chunks:
                if file.write(chunk) and file.tell() > MAX_DOWNLOAD_BYTES:
                    raise Refusal(f"It is over {MAX_DOWNLOAD_BYTES:,} bytes, which no download is.")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise click.ClickException(f"Cannot get {url}: {error}") from None


def replay_url(url: str) -> str:
    """The replays behind the address of a match or a contest, in the API or the browser."""
    scheme, host, path, _, fragment = urlsplit(url)
    if page := re.match(r"/(\w+)/([\w-]+)", fragment):
        kind = f"{page[1]}s" if page[1] in ("tournament", "ladder") else "matches"
        path = f"{path.rstrip('/')}/v1/{kind}/{page[2]}"
    path = re.sub(r"/m/([\w-]+)(/embed)?\W*$", r"/v1/matches/\1", path)  # or a full stop after it
    path = re.sub(r"(/v1/(matches|tournaments|ladders)/[\w-]+)/plays\.csv$", r"\1", path)
    if found := re.search(r"/v1/(matches|tournaments|ladders)/[\w-]+/?$", path):
        replays = "replay" if found[1] == "matches" else "replays.ndjson"
        return urlunsplit((scheme, host, f"{path.rstrip('/')}/{replays}", "", ""))
    return url
