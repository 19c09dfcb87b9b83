"""`cardhockey export`, which reads matches from replay files and from servers."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import chain
from os.path import realpath
from typing import Any

import click
from tqdm import tqdm

from cardhockey.cli import filters, options, servers
from cardhockey.cli.replay_files import replay_url, report_not_kept, verified
from cardhockey.cli.terminal import printable
from cardhockey.client import ClientError
from cardhockey.client.connection import Connection, path_to
from cardhockey.client.reading import understanding
from cardhockey.config import typed_path
from cardhockey.engine import plain
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.replays import replay_from_json
from cardhockey.exports.files import CannotExport, Write, printing, saving
from cardhockey.exports.tables import MATCHES, PLAYS, ExportTable, Record, Scheduled


@click.command()
@click.argument("sources", metavar="[FILE_OR_URL]...", nargs=-1)
@click.option("--plays", metavar="FILE", help="Write a row for each card played.")
@click.option("--matches", metavar="FILE", help="Write a row for each match.")
@click.option("--tournament", metavar="ID", multiple=True, help="Read a tournament's matches.")
@click.option("--ladder", metavar="ID", multiple=True, help="Read a ladder's matches.")
@click.option("--player", metavar="ID", multiple=True, help="Read a player's past, or `me`'s.")
@filters.filters
@filters.metadata
@servers.url
@servers.token("Yours, for --player me.")
def command(
    sources: tuple[str, ...],
    plays: str | None,
    matches: str | None,
    tournament: tuple[str, ...],
    ladder: tuple[str, ...],
    player: tuple[str, ...],
    url: str,
    token: str | None,
    **flags: Any,
) -> None:
    """Write matches and their plays as tables, in CSV or Parquet.

    It reads whatever `cardhockey verify` does: replay files, and the address of a match or a
    contest. The name of each FILE ends in .csv, .csv.gz or .parquet, or is - for CSV on standard
    output. With neither --plays nor --matches, the plays go there. The filters choose among the
    matches of a contest or a player.
    """
    if not (sources or tournament or ladder or player):
        raise click.UsageError(
            "Give a replay file, an address, --tournament, --ladder or --player."
        )
    query = filters.given(flags)
    if query and (whole := next((it for it in sources if not _download_at(it.strip())), None)):
        raise click.UsageError(f"Only a server can filter matches, and {whole} is read as it is.")
    targets = [(name, table) for name, table in ((plays, PLAYS), (matches, MATCHES)) if name]
    if len({realpath(typed_path(name)) for name, _ in targets}) < len(targets):
        raise click.UsageError("Give --plays and --matches a file each.")
    try:
        downloads = [
            *(path_to("tournaments", options.id_in(id_), "replays.ndjson") for id_ in tournament),
            *(path_to("ladders", options.id_in(id_), "replays.ndjson") for id_ in ladder),
            *(path_to("players", options.id_in(id_), "matches.ndjson") for id_ in player),
        ]
        found = chain(
            *(_from_source(url, token, source, query) for source in sources),
            *(_from_server(url, token, path, query) for path in downloads),
        )
        with ExitStack() as files:
            outputs = [(_open(files, *each), each[1]) for each in targets or [("-", PLAYS)]]
            count = 0
            for record in tqdm(found, unit=" matches", delay=1, leave=False, disable=None):
                count += 1
                for write, table in outputs:
                    write(table.rows_of(record))
    except (CannotExport, ClientError) as error:
        raise click.ClickException(printable(str(error))) from None
    click.echo(f"Exported {count:,} match{'es' * (count != 1)}.", err=True)


def _open(files: ExitStack, name: str, table: ExportTable) -> Write:
    return files.enter_context(printing(table) if name == "-" else saving(typed_path(name), table))


_DOWNLOAD = re.compile(
    r"(?i)(https?://.*)(/v1/(?:(?:tournaments|ladders)/[\w-]+/replays|players/[\w-]+/matches)\.ndjson)"
)


def _from_source(url: str, token: str | None, source: str, query: Json) -> Iterator[Record]:
    """Anything that `cardhockey verify` reads. The token goes only to the server at `url`."""
    if download := _download_at(source.strip()):
        server, path = download.groups()
        yield from _from_server(server, token if server == url.rstrip("/") else None, path, query)
        return
    for line, replay, _, document in verified(source):
        place = printable(f"{source}:{line}" if line else source)
        yield Record(replace(replay, id=replay.id or place), _scheduled(document))


def _from_server(url: str, token: str | None, path: str, query: Json) -> Iterator[Record]:
    """A download of many, which resumes if it is cut. A server's own matches are not verified."""
    if "/players/me/" in path and not token:
        raise CannotExport("For your own matches, give --token, and its server as --url.")
    field, parameter = ("cursor", "cursor") if "/players/" in path else ("number", "after")
    not_kept = 0
    with closing(Connection(url, patience=30, timeout=30, transport=None)) as connection:
        connection.token = token
        for line in connection.export(path, query, field=field, parameter=parameter):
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
    """A line of a contest's download has this beside its replay."""
    with suppress(LookupError, TypeError, Invalid):
        given = {name: document["match"][name] for name in Scheduled._fields}
        scheduled: Scheduled = plain.read(Scheduled, given, "match")
        if 0 < scheduled.number < 2**31:
            return scheduled
    return None
