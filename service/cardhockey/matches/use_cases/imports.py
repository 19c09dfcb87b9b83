"""Making a match of a replay file, which anyone may have written."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from io import BufferedReader, BytesIO
from itertools import islice
from typing import Any

import numpy as np

from cardhockey.accounts.rules import players
from cardhockey.accounts.rules.players import COUNTRIES, Caller
from cardhockey.accounts.use_cases import limits
from cardhockey.commits import Change, Commit
from cardhockey.config import DAY_MS
from cardhockey.engine import Event, Replay, verify
from cardhockey.engine.documents import Unreadable
from cardhockey.engine.events import MatchBranched, MatchCreated, SeatFilled, SeatHandedOver
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.replays import UnsoundReplay
from cardhockey.engine.seats import OPEN, Place
from cardhockey.ids import new_command_id, new_id
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.replay_files import UNKNOWN_GUEST, asides_in, condensed, matches_in
from cardhockey.matches.use_cases.creation import LONGEST_TURN_SECONDS
from cardhockey.matches.use_cases.replays import keep_private
from cardhockey.offloading import offload_bulk
from cardhockey.refusals import NotTheCreator, TooLarge
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.streams import Conflict

MAX_IMPORT_BYTES = 20_000  # packed: the longest play, with its times and decks, takes less
MAX_IMPORT_ASIDES = 200  # these pack to very little, but a branch stores them unpacked
_MOST_COMPARED = 20


def import_replay(service: Service, caller: Caller, file: bytes) -> Change[History]:
    def create() -> Change[History]:
        limits.spend(service, "imports", caller.player, service.config.imports_per_hour)
        history = offload_bulk(read)
        if earlier := _imported_before(service, caller.player, history):
            return Change(earlier, 0)
        return service.matches.add(history, history.commits, caller.claim)

    def read() -> History:
        replay = _only_replay(file, service.config.max_replay_bytes)
        steps = verify(replay)
        now, commits = service.now(), []
        for events, match in steps:
            version, at, first = replay.entries[match.version - len(events)]
            if at > now + DAY_MS:
                raise UnsoundReplay(f"Event {version} is wrong: its time is in the future.")
            if isinstance(first, MatchCreated | MatchBranched):
                _check_terms(service, version, first)
                at = now
            adopted = tuple(_adopt(service, caller, event, replay.names) for event in events)
            commits.append(Commit(match.version, at, new_command_id(), "", adopted))
        return _unpadded(service, History.of(new_id(), commits))

    return service.matches.once(caller.claim, create)


def remove_import(service: Service, player: str, match_id: str) -> None:
    history = service.matches.get(match_id)
    keep_private(service, history, player)
    if not history.match.setup.imported or history.match.setup.creator != player:
        raise NotTheCreator("A replay can be removed only by the player who imported it.")
    with suppress(Conflict), even_when_full():  # a resend has removed it
        service.matches.discard(history)


def _imported_before(service: Service, player: str, history: History) -> History | None:
    """An import keeps the time of its end, so few others need to be compared with it."""
    sheet = service.matches.sheets.read(f"player:{player}")
    alike = sheet.has("imported") & (sheet["ended"] == history.updated_at)
    ids = [sheet.id_at(row) for row in np.flatnonzero(alike)[-_MOST_COMPARED:].tolist()]
    events = list(history.events)
    return next((it for it in service.matches.load_each(ids) if list(it.events) == events), None)


def _only_replay(file: bytes, limit: int) -> Replay:
    try:
        found = list(islice(matches_in(BufferedReader(BytesIO(file)), limit), 2))
    except Unreadable as error:
        raise Unreadable(f"The replay cannot be read. {error}") from None
    if len(found) > 1:
        raise UnsoundReplay("The file holds many matches, one a line. Send one line at a time.")
    if not found or found[0].replay is None:
        raise UnsoundReplay("The file holds no match's events.")
    return found[0].replay


def _unpadded(service: Service, history: History) -> History:
    """A real match can have any number of changes of seat, so they are dropped, not refused."""
    size = len(service.matches.pack(history))
    if size > MAX_IMPORT_BYTES or asides_in(history) > MAX_IMPORT_ASIDES:
        history = condensed(history)
        size = len(service.matches.pack(history))
    if size > MAX_IMPORT_BYTES:
        raise TooLarge(
            f"The replay would take {size:,} bytes to store, and the limit is {MAX_IMPORT_BYTES:,}."
        )
    return history


def _check_terms(service: Service, version: int, event: MatchCreated | MatchBranched) -> None:
    """The rules allow terms that no match on this server could have."""
    faults = {
        "its clock is out of range": not 0 < (event.turn_seconds or 1) <= LONGEST_TURN_SECONDS
    }
    if isinstance(event, MatchCreated):
        faults["it names an unknown country"] = not set(event.countries) <= set(COUNTRIES)
        faults["its seed is too long"] = len(event.seed or "") > service.config.max_seed_length
        faults["its fault_limit is out of range"] = not 0 <= (event.fault_limit or 0) < 1000
    for fault, found in faults.items():
        if found:
            raise UnsoundReplay(f"Event {version} ({event.type}) is wrong: {fault}.")


def _adopt(service: Service, caller: Caller, event: Event, names: Mapping[str, str]) -> Event:
    """The event with no account of this server in it, whatever ids the file claims."""

    def stranger(occupant: str) -> str:
        place, longest = Place.of(occupant), service.config.max_name_length
        if not place.taken:
            return OPEN
        if place.bot:
            return f"bot:{_as_id(place.bot)}"
        try:
            name = place.guest or names.get(place.player or "", "")
            return f"guest:{players.clean_name(name.strip()[:longest], longest)}"
        except Invalid:
            return UNKNOWN_GUEST

    if isinstance(event, SeatFilled):
        return replace(event, occupant=stranger(event.occupant))
    if isinstance(event, SeatHandedOver):
        return replace(event, bot=_as_id(event.bot))
    if not isinstance(event, MatchCreated | MatchBranched):
        return event
    terms: dict[str, Any] = {"creator": caller.player, "visibility": "unlisted", "imported": True}
    if isinstance(event, MatchCreated):
        terms |= {"tournament": None, "rematch_of": None}
    else:
        terms["source"] = _as_id(event.source)
    return replace(event, seats=tuple(map(stranger, event.seats)), **terms)  # type: ignore[arg-type]


def _as_id(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "_", text[:64]) or "_"
