from contextlib import ExitStack
from itertools import chain
from os.path import realpath

import click
from tqdm import tqdm

from cardhockey.cli import records
from cardhockey.cli.bot import options
from cardhockey.cli.replay_files import printable
from cardhockey.client import ClientError
from cardhockey.client.connection import path_to
from cardhockey.config import typed_path
from cardhockey.exports.files import CannotExport, Write, printing, saving
from cardhockey.exports.tables import MATCHES, PLAYS, Table


@click.command()
@click.argument("sources", metavar="[FILE_OR_URL]...", nargs=-1)
@click.option("--plays", metavar="FILE", help="Write a row for each card played.")
@click.option("--matches", metavar="FILE", help="Write a row for each match.")
@click.option("--tournament", metavar="ID", multiple=True, help="Read a tournament's matches.")
@click.option("--player", metavar="ID", multiple=True, help="Read a player's past, or `me`'s.")
@options.url
@options.token("Yours, for --player me.")
def command(
    sources: tuple[str, ...],
    plays: str | None,
    matches: str | None,
    tournament: tuple[str, ...],
    player: tuple[str, ...],
    url: str,
    token: str | None,
) -> None:
    """Write matches and their plays as tables, in CSV or Parquet.

    It reads whatever `cardhockey verify` does: replay files, and the address of a match or a
    tournament. The name of each FILE ends in .csv, .csv.gz or .parquet, or is - for CSV on
    standard output. With neither --plays nor --matches, the plays go there.
    """
    if not (sources or tournament or player):
        raise click.UsageError("Give a replay file, an address, --tournament or --player.")
    targets = [(name, table) for name, table in ((plays, PLAYS), (matches, MATCHES)) if name]
    if len({realpath(typed_path(name)) for name, _ in targets}) < len(targets):
        raise click.UsageError("Give --plays and --matches a file each.")
    try:
        downloads = [
            *(path_to("tournaments", options.id_in(id_), "replays.ndjson") for id_ in tournament),
            *(path_to("players", options.id_in(id_), "matches.ndjson") for id_ in player),
        ]
        found = chain(
            *(records.from_source(url, token, source) for source in sources),
            *(records.from_server(url, token, path) for path in downloads),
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


def _open(files: ExitStack, name: str, table: Table) -> Write:
    return files.enter_context(printing(table) if name == "-" else saving(typed_path(name), table))
