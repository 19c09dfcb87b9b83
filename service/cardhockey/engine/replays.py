"""The replay file: a whole match with nothing hidden, and the check that it is sound."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cardhockey.engine import plain
from cardhockey.engine.decisions import Step, advance
from cardhockey.engine.documents import read_json
from cardhockey.engine.events import CardsDealt, Event, MatchCreated
from cardhockey.engine.forms import Entry, entry_from_json, entry_to_json, event_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.state import Match
from cardhockey.text import decode

FORMAT = 1
MAX_EVENTS = 10_000  # several times what the longest match has


class UnsoundReplay(Refusal):
    """The replay does not verify. The message names the first event that is wrong."""


@dataclass(frozen=True, slots=True)
class Replay:
    entries: tuple[Entry, ...]
    id: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)  # by player id


def replay_to_json(replay: Replay) -> Json:
    return {
        "format": FORMAT,
        "id": replay.id,
        "names": dict(replay.names),
        "events": [entry_to_json(entry) for entry in replay.entries],
    }


def read_replay(data: bytes) -> Replay:
    """Read a replay file. This checks its form; `verify` checks its match."""
    # A wrong guess at a Windows code page can spoil only names: all else is verified.
    with suppress(UnicodeError):  # `read_json` says which byte is at fault
        data = decode(data).encode()
    return replay_from_json(read_json(data))


def replay_from_json(document: Any) -> Replay:
    if not isinstance(document, dict) or "events" not in document or "format" not in document:
        raise UnsoundReplay('This is not a replay, which is an object with "format" and "events".')
    try:
        if (found := plain.expect(int, document["format"], "format")) != FORMAT:
            raise Invalid("format", f"this release reads format {FORMAT}, not {found}")
        events = plain.expect(list, document["events"], "events")
        if len(events) > MAX_EVENTS:
            raise Invalid("events", f"the limit is {MAX_EVENTS:,}, and there are {len(events):,}")
        return Replay(
            tuple(entry_from_json(each, f"event {n}") for n, each in enumerate(events, 1)),
            plain.read(str | None, document.get("id"), "id"),
            plain.read(Mapping[str, str], document.get("names", {}), "names"),
        )
    except Invalid as error:
        raise UnsoundReplay(str(error)) from None


def verify(replay: Replay) -> list[Step]:
    """Play the match again from its seed, and return it command by command.

    Raises `UnsoundReplay` at the first event that the rules would not have given.
    """
    entries = replay.entries
    steps: list[Step] = []
    match: Match | None = None
    while (done := match.version if match else 0) < len(entries):
        step = _run_again(match, entries[done].event)
        for version, expected in enumerate(step.events, done + 1):
            if version > len(entries):
                raise _cut_short(entries)
            _compare(version, entries[version - 1], expected)
        steps.append(step)
        match = step.match
    if match is None or not match.over:
        raise _cut_short(entries)
    return steps


def _run_again(match: Match | None, event: Event) -> Step:
    version = match.version + 1 if match else 1
    if match is None:
        _check_revision(event)
    command = event.cause()
    if command is None:
        raise _wrong(version, event, "nothing before it leads to this event")
    try:
        return advance(match, command)
    except Refusal as refusal:
        # A refusal's later sentences are advice for a player.
        raise _wrong(version, event, str(refusal).split(". ")[0].rstrip(".")) from None


def _check_revision(event: Event) -> None:
    if not isinstance(event, MatchCreated):
        raise _wrong(1, event, "a match begins with match_created")
    rules = RULESETS.get(event.ruleset)
    if rules and event.revision != rules.revision:
        known = f"this release knows revision {rules.revision} of the {rules.id} rules"
        raise _wrong(1, event, f"{known}, not revision {event.revision}")


def _compare(version: int, entry: Entry, expected: Event) -> None:
    event = entry.event
    if entry.version != version:
        raise _wrong(version, event, f"its version is {entry.version}: events are missing or moved")
    if event == expected:
        return
    if event.type != expected.type:
        raise _wrong(version, event, f"the rules give {expected.type} here")
    if isinstance(event, CardsDealt) and isinstance(expected, CardsDealt):
        for seat, (hand, due) in enumerate(zip(event.hands, expected.hands, strict=True)):
            if hand != due:
                raise _wrong(version, event, f"the deck gives seat {seat} {' '.join(due or ())}")
    said, given = event_to_json(event), event_to_json(expected)
    name = next(name for name in said if said[name] != given[name])
    if name == "commitment":
        raise _wrong(version, event, "the seed does not match the commitment")
    mismatch = f"{json.dumps(said[name])}, but the rules give {json.dumps(given[name])}"
    raise _wrong(version, event, f"its {name} is {mismatch}")


def _wrong(version: int, event: Event, why: str) -> UnsoundReplay:
    return UnsoundReplay(f"Event {version} ({event.type}) is wrong: {why}.")


def _cut_short(entries: tuple[Entry, ...]) -> UnsoundReplay:
    return UnsoundReplay(f"The replay stops after event {len(entries)}, before the match is over.")
