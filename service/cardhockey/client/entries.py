"""Handing bots in to a tournament. These are methods of `client.tournaments`."""

import os
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, is_zipfile

from cardhockey.client.connection import Connection, path_to
from cardhockey.client.errors import ClientError
from cardhockey.client.models import FolderReport, TournamentEntry
from cardhockey.client.reading import read
from cardhockey.contests.rules.archives import CLASS_LIST, MAX_UNPACKED_FOLDER_BYTES, zip_of
from cardhockey.submissions.rules.packages import LITTER


class Entries:
    _connection: Connection

    def hand_in(self, tournament_id: str, submission: str) -> TournamentEntry:
        """Have the server play one of the caller's submissions. This joins if need be."""
        path, body = path_to("tournaments", tournament_id, "entries"), {"submission": submission}
        return read(TournamentEntry, self._connection.call("POST", path, json=body))

    def take_back(self, tournament_id: str, entrant: str = "me") -> None:
        """Leave a member with nothing handed in. The organiser may name anyone."""
        self._connection.call("DELETE", path_to("tournaments", tournament_id, "entries", entrant))

    def entries(self, tournament_id: str) -> list[TournamentEntry]:
        """What the caller has handed in or, for the organiser, what every member has."""
        reply = self._connection.call("GET", path_to("tournaments", tournament_id, "entries"))
        return [read(TournamentEntry, each) for each in reply["items"]]

    def upload_folder(
        self,
        tournament_id: str,
        folder: str | os.PathLike[str],
        *,
        roster: bytes = b"",
        preview: bool = False,
        replace: bool = False,
    ) -> FolderReport:
        """Hand in the bots in a folder, or in a zip of it, for the members of the rosters.

        `roster` is a class list, for when the files are named by another of its columns. A bot that
        a member handed in is kept, unless you `replace` it.
        """
        path = path_to("tournaments", tournament_id, "folder")
        content, query = _zipped(Path(folder), roster), {"preview": preview, "replace": replace}
        reply = self._connection.call("POST", path, content=content, params=query)
        return read(FolderReport, reply)


def _zipped(folder: Path, roster: bytes) -> bytes:
    class_list = {CLASS_LIST: roster} if roster else {}
    try:
        if folder.is_dir():
            paths = {path.relative_to(folder).as_posix(): path for path in _files_in(folder)}
            if sum(path.stat().st_size for path in paths.values()) > MAX_UNPACKED_FOLDER_BYTES:
                limit = MAX_UNPACKED_FOLDER_BYTES >> 20
                raise ClientError(f"{folder} holds more than {limit} MB. Send it in parts.")
            files = {name: path.read_bytes() for name, path in paths.items()}
            # A name that is not UTF-8 may still have a label in it.
            named = (files | class_list).items()
            return zip_of((name.encode(errors="replace").decode(), data) for name, data in named)
        content = folder.read_bytes()
        return zip_of(class_list.items(), content) if roster and is_zipfile(folder) else content
    except (OSError, BadZipFile) as error:
        raise ClientError(f"{folder} cannot be read: {error}.") from None


def _files_in(folder: Path) -> Iterator[Path]:
    """A student's link could lead to any of the organiser's files, so none is followed."""
    for path in sorted(folder.iterdir()):
        if path.is_symlink() or LITTER.fullmatch(path.name):
            continue
        if path.is_dir():
            yield from _files_in(path)
        elif path.is_file():
            yield path
