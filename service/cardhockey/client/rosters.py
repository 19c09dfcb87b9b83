"""Entering a class from its roster. These are methods of tournaments and of ladders."""

from typing import TypedDict, Unpack

from cardhockey.client.connection import Connection, path_to
from cardhockey.client.models import Roster, RosterPreview
from cardhockey.client.reading import read
from cardhockey.engine.plain import Json


class RosterOptions(TypedDict, total=False):
    label: str  # a column's heading or number
    name: str
    anonymous: bool
    encoding: str
    accounts_from: str  # the id of an earlier event


class Rosters:
    _connection: Connection
    _collection = "tournaments"

    def roster(
        self, tournament_id: str, file: bytes | str = b"", **options: Unpack[RosterOptions]
    ) -> Roster:
        """Enter the students in a CSV file's content, or with none all of `accounts_from`."""
        return read(Roster, self._send_roster(tournament_id, file, {**options}))

    def preview_roster(
        self, tournament_id: str, file: bytes | str = b"", **options: Unpack[RosterOptions]
    ) -> RosterPreview:
        """What `roster` would do. Nobody is entered."""
        query = {**options, "preview": True}
        return read(RosterPreview, self._send_roster(tournament_id, file, query))

    def rename(self, tournament_id: str, entrant: str, name: str) -> None:
        """Give a member, named as `player:ID` or by their label, another public name."""
        self._manage(tournament_id, "rename", entrant=entrant, name=name)

    def hide_names(self, tournament_id: str) -> None:
        """Make up a public name for everyone from a roster."""
        self._manage(tournament_id, "hide-names")

    def erase(self, tournament_id: str, entrant: str) -> None:
        """Remove a member, with their label, real name and source. Results stay."""
        self._manage(tournament_id, "erase", entrant=entrant)

    def _manage(self, tournament_id: str, action: str, **body: str) -> None:
        self._connection.call("POST", path_to(self._collection, tournament_id, action), json=body)

    def _send_roster(self, tournament_id: str, file: bytes | str, query: Json) -> object:
        path = path_to(self._collection, tournament_id, "roster")
        return self._connection.call("POST", path, content=file, params=query)
