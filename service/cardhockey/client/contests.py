"""What `client.tournaments` and `client.ladders` both do: members, hand-ins and results."""

import os
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack
from zipfile import BadZipFile, is_zipfile

from cardhockey.client.connection import Routes, Statuses, given, path_to
from cardhockey.client.errors import ClientError
from cardhockey.client.matches import Filters
from cardhockey.client.reading import read, read_items, read_replay, understanding
from cardhockey.contests.replies import ContestMatch, Crosstable, Roster, RosterPreview, SignInLink
from cardhockey.contests.rules.archives import CLASS_LIST, MAX_UNPACKED_FOLDER_BYTES
from cardhockey.engine import Replay
from cardhockey.engine.plain import Json
from cardhockey.matches.replies import HeadToHead
from cardhockey.replies import Model
from cardhockey.submissions.rules.archives import LITTER, zip_of

Contest = TypeVar("Contest", bound=Model)
Summary = TypeVar("Summary", bound=Model)
Entry = TypeVar("Entry", bound=Model)
Report = TypeVar("Report", bound=Model)


class ContestTerms(TypedDict, total=False):
    name: str
    ruleset: str
    options: Mapping[str, bool]
    registration: Literal["invited", "open"]
    visibility: Literal["unlisted", "public", "private"]
    move_fuel: int
    memory_mb: int
    accounts_from: str  # the id of an earlier contest, whose class is carried over


class RosterOptions(TypedDict, total=False):
    label: str  # a column's heading or number
    name: str
    team: str
    anonymous: bool
    encoding: str
    accounts_from: str  # the id of an earlier contest


class ContestFilters(Filters, total=False):
    round: int


def time_text(name: str, time: datetime | str | None) -> str | None:
    if not isinstance(time, datetime):
        return time
    if time.utcoffset() is None:
        raise ValueError(f"{name} needs a time zone, such as astimezone() gives")
    return time.isoformat()


class Contests(Routes, Generic[Contest, Summary, Entry, Report]):
    """Where a method takes an `entrant`, the staff may give `player:ID` or a roster's label."""

    _contest: type[Contest]
    _summary: type[Summary]
    _entry: type[Entry]
    _folder_report: type[Report]

    def get(self, contest_id: str) -> Contest:
        """Its terms, progress and standings."""
        return read(self._contest, self._get(contest_id))

    def public(self, *, status: Statuses = None) -> Iterator[Summary]:
        """Those that are listed, newest first."""
        return self._connection.pages(self._summary, self._path(), status=status)

    def mine(self, *, status: Statuses = None) -> Iterator[Summary]:
        """Those that the caller organises, assists on, is in or is invited to."""
        return self._connection.pages(self._summary, path_to("me", self._collection), status=status)

    def delete(self, contest_id: str) -> None:
        """Delete it, with its labels and real names, and its matches between bots."""
        self._connection.call("DELETE", self._path(contest_id))

    def invite(self, contest_id: str, *entrants: str) -> Contest:
        """Invite players or, in a tournament, enter bots too."""
        return self._act(contest_id, "entrants", entrants=entrants)

    add = invite

    def join(self, contest_id: str) -> Contest:
        """Accept an invitation, or join an open contest."""
        return self._act(contest_id, "join")

    def withdraw(self, contest_id: str, entrant: str | None = None) -> Contest:
        """Decline or leave. The organiser may name anyone."""
        return self._act(contest_id, "withdraw", entrant=entrant)

    def set_assistants(self, contest_id: str, *players: str) -> Contest:
        """Say who the assistants are, in place of any earlier ones."""
        return self._act(contest_id, "assistants", assistants=players)

    def rename(self, contest_id: str, entrant: str, name: str) -> None:
        """Give a member another public name."""
        self._post(contest_id, "rename", json={"entrant": entrant, "name": name})

    def move(self, contest_id: str, entrant: str, team: str | None) -> Contest:
        """Put a student in the team with this label, which may be new, or with None in none."""
        return self._act(contest_id, "teams", entrant=entrant, team=team)

    def hide_names(self, contest_id: str) -> None:
        """Make up a public name for everyone from a roster."""
        self._post(contest_id, "hide-names", json={})

    def erase(self, contest_id: str, entrant: str) -> None:
        """Remove a member, with their label, real name and source. Results stay."""
        self._post(contest_id, "erase", json={"entrant": entrant})

    def roster(
        self, contest_id: str, file: bytes | str = b"", **options: Unpack[RosterOptions]
    ) -> Roster:
        """Enter the students in a CSV file or a workbook, or with none all of `accounts_from`."""
        return read(Roster, self._post(contest_id, "roster", content=file, params=options))

    def preview_roster(
        self, contest_id: str, file: bytes | str = b"", **options: Unpack[RosterOptions]
    ) -> RosterPreview:
        """What `roster` would do. Nobody is entered."""
        query = {**options, "preview": True}
        return read(RosterPreview, self._post(contest_id, "roster", content=file, params=query))

    def roster_csv(
        self,
        contest_id: str,
        file: bytes | str,
        *,
        preview: bool = False,
        **options: Unpack[RosterOptions],
    ) -> bytes:
        """As `roster` or its preview, but returns the `items` as the content of a CSV file."""
        query = {**options, "preview": preview}
        return self._post_for_csv(contest_id, "roster", content=file, params=query)

    def links(self, contest_id: str, *entrants: str) -> list[SignInLink]:
        """Make a one-time sign-in link for these students, or with none for all."""
        body = given(entrants=entrants or None)
        return read_items(SignInLink, self._post(contest_id, "links", json=body))

    def links_csv(self, contest_id: str, *entrants: str) -> bytes:
        """The same, as the content of a CSV file for a mail merge."""
        return self._post_for_csv(contest_id, "links", json=given(entrants=entrants or None))

    def hand_in(self, contest_id: str, submission: str) -> Entry:
        """Have the server play one of the caller's submissions. This joins if need be."""
        return read(self._entry, self._post(contest_id, "entries", json={"submission": submission}))

    enter = hand_in

    def entries(self, contest_id: str) -> list[Entry]:
        """What the caller has handed in or, for the staff, what every member has."""
        return self._items(self._entry, contest_id, "entries")

    def upload_folder(
        self,
        contest_id: str,
        folder: str | os.PathLike[str],
        *,
        roster: bytes = b"",
        preview: bool = False,
        replace: bool = False,
    ) -> Report:
        """Hand in the bots in a folder, or in a zip of it, for the members of the rosters.

        `roster` is a class list, for when the files are named by another of its columns. A bot that
        a member handed in is kept, unless you `replace` it.
        """
        content, query = _zipped(Path(folder), roster), {"preview": preview, "replace": replace}
        reply = self._post(contest_id, "folder", content=content, params=query)
        return read(self._folder_report, reply)

    def follow(self, contest_id: str, *, after: int = 0) -> Iterator[Json]:
        """Each event after a version as it happens, as JSON, until the contest is over."""
        return self._connection.follow(self._path(contest_id, "events"), after)

    def events(self, contest_id: str, *, after: int = 0, wait: float = 0) -> list[Json]:
        """Some events after a version. If there is none, waits up to `wait` seconds."""
        reply = self._get(contest_id, "events", after=after, wait=wait)
        with understanding():
            return list(reply["events"])

    def matches(
        self,
        contest_id: str,
        *,
        sort: Literal["newest", "margin", "comeback"] | None = None,
        **filters: Unpack[ContestFilters],
    ) -> Iterator[ContestMatch]:
        """Its matches with their results, by their numbers unless they are sorted."""
        path = self._path(contest_id, "matches")
        return self._connection.pages(ContestMatch, path, sort=sort, **filters)

    def crosstable(self, contest_id: str) -> Crosstable:
        """Each entrant's results against each other."""
        return read(Crosstable, self._get(contest_id, "crosstable"))

    def opponents(self, contest_id: str, entrant: str = "me") -> list[HeadToHead]:
        """One entrant's record against each opponent."""
        return self._items(HeadToHead, contest_id, "opponents", entrant=entrant)

    def replays(self, contest_id: str, **filters: Unpack[ContestFilters]) -> Iterator[Replay]:
        """The replay of each match that was played and is kept. A cut download resumes itself."""
        path = self._path(contest_id, "replays.ndjson")
        rows = self._connection.export(path, filters, field="number", parameter="after")
        return (read_replay(row) for row in rows if "events" in row)

    def plays(self, contest_id: str, *, after: int = 0, **filters: Unpack[ContestFilters]) -> bytes:
        """A CSV file with a row for each card played, in the matches after a number."""
        return self._download(contest_id, "plays.csv", after=after, **filters)

    def _act(self, contest_id: str, action: str, **body: Any) -> Contest:
        return read(self._contest, self._post(contest_id, action, json=body))

    def _post_for_csv(self, *parts: str, **request: Any) -> bytes:
        headers = {"Accept": "text/csv"}
        return self._connection.send("POST", self._path(*parts), headers=headers, **request).content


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
