"""The matches that `cardhockey export` reads, from replay files and from servers."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from cardhockey.cli.replay_files import printable, replay_url, report_not_kept, verified_documents
from cardhockey.client.connection import Connection
from cardhockey.client.reading import understanding
from cardhockey.engine import plain
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.replays import replay_from_json
from cardhockey.exports.files import CannotExport
from cardhockey.exports.tables import Record, Scheduled

_DOWNLOAD = re.compile(
    r"(?i)(https?://.*)(/v1/(?:tournaments/[\w-]+/replays|players/[\w-]+/matches)\.ndjson)"
)


def from_source(url: str, token: str | None, source: str) -> Iterator[Record]:
    """Anything that `cardhockey verify` reads. The token goes only to the server at `url`."""
    if download := _download_at(source.strip()):
        server, path = download.groups()
        yield from from_server(server, token if server == url.rstrip("/") else None, path)
        return
    for (line, replay, _), document in verified_documents(source):
        place = printable(f"{source}:{line}" if line else source)
        yield Record(replace(replay, id=replay.id or place), _scheduled(document))


def from_server(url: str, token: str | None, path: str) -> Iterator[Record]:
    """A download of many, which resumes if it is cut. A server's own matches are not verified."""
    if "/players/me/" in path and not token:
        raise CannotExport("For your own matches, give --token, and its server as --url.")
    field, parameter = ("number", "after") if "/tournaments/" in path else ("cursor", "cursor")
    not_kept = 0
    with closing(Connection(url, patience=30, timeout=30, transport=None)) as connection:
        connection.token = token
        for line in connection.export(path, {}, field=field, parameter=parameter):
            if "events" not in line:
                not_kept += 1
                continue
            with understanding():
                replay = replay_from_json(line)
            yield Record(replay, _scheduled(line))
    report_not_kept(not_kept)


def _download_at(address: str) -> re.Match[str] | None:
    """The server and the path, if the address stands for many matches."""
    with suppress(ValueError):  # whoever opens it says what is wrong
        return _DOWNLOAD.fullmatch(replay_url(address))
    return None


def _scheduled(document: Any) -> Scheduled | None:
    """A line of a tournament's download has this beside its replay."""
    with suppress(LookupError, TypeError, Invalid):
        given = {name: document["match"][name] for name in Scheduled._fields}
        scheduled: Scheduled = plain.read(Scheduled, given, "match")
        if 0 < scheduled.number < 2**31:
            return scheduled
    return None
