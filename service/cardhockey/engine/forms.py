"""The JSON form of moves, events and views, as the API, bots and replay files share it."""

import reprlib
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from cardhockey.engine import plain
from cardhockey.engine.commands import Move, Play
from cardhockey.engine.events import CardPlayed, Event
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.rulesets import EVENT_TYPES, MOVE_TYPES, RULESETS
from cardhockey.engine.seats import SEATS, team_of
from cardhockey.engine.views import View

# These are stored with an event, but are no part of the play, so no follower or file gets them.
STORED_ONLY = ("metadata", "ladder")

_TEAMS = tuple(map(team_of, SEATS))
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Entry(NamedTuple):
    """An event in its place in a match."""

    version: int
    at: int  # milliseconds since 1970
    event: Event


def time_to_json(at: int) -> str:
    return f"{_second_to_json(at // 1000)}.{at % 1000:03}Z"


@lru_cache(maxsize=1024)
def _second_to_json(second: int) -> str:
    return (_EPOCH + timedelta(seconds=second)).isoformat()[:-6]


def time_from_json(text: str) -> int:
    """Read an RFC 3339 time or a date. With no offset it is in UTC."""
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"{reprlib.repr(text)} is not a time like 2026-03-01T19:30:00Z") from None
    return (moment - _EPOCH) // _MILLISECOND


def move_to_json(move: Move) -> Json:
    if isinstance(move, Play):  # a view lists up to 13 of these
        return {"type": move.type, "seat": move.seat, "card": move.card}
    return {"type": move.type, **plain.write_brief(move)}


def move_from_json(data: Any, path: str = "move") -> Move:
    return plain.read_tagged(MOVE_TYPES, data, path)


def event_to_json(event: Event) -> Json:
    form = plain.write_tagged(event)
    for name in STORED_ONLY:
        form.pop(name, None)
    return form


def event_from_json(data: Any, path: str = "event") -> Event:
    if type(data) is dict and data.get("type") == "card_played":
        try:
            return _card_from_json(**data)
        except (Invalid, TypeError):  # reading it again names any fault by its own path
            pass
    return plain.read_tagged(EVENT_TYPES, data, path)


@lru_cache(maxsize=4096, typed=True)
def _card_from_json(**data: Any) -> Event:
    """Nearly every event is a card played, and there are few different ones."""
    event: Event = plain.read_tagged(EVENT_TYPES, data, "")
    if not data.items() <= event_to_json(event).items():
        raise Invalid("event", "it may be padded to any size, so it is not remembered")
    return event


def entry_to_json(entry: Entry) -> Json:
    version, at, event = entry
    form = _card_to_json(event) if type(event) is CardPlayed else event_to_json(event)
    return {"version": version, "at": time_to_json(at), **form}


_card_to_json = lru_cache(maxsize=4096)(event_to_json)


def entry_from_json(data: Any, path: str = "event") -> Entry:
    event = dict(plain.expect(dict, data, path))
    for name in STORED_ONLY:
        event.pop(name, None)
    version = plain.expect(int, event.pop("version", None), f"{path}.version")
    try:
        at = time_from_json(plain.expect(str, event.pop("at", None), f"{path}.at"))
    except ValueError as error:
        raise Invalid(f"{path}.at", str(error)) from None
    if at < 0:
        raise Invalid(f"{path}.at", "the time is before 1970")
    return Entry(version, at, event_from_json(event, path))


def view_to_json(view: View) -> Json:
    """Each move needs one, so the parts that every game has are written out."""
    board, last, (home, away) = plain.write(view.board), view.last_play, view.score
    seats = [
        {"seat": seat, "team": team, "cards": cards, "hand": None if hand is None else list(hand)}
        for seat, team, cards, hand in zip(SEATS, _TEAMS, view.cards, view.hands, strict=True)
    ]
    for name in RULESETS[view.ruleset].per_seat:
        for seat, value in zip(seats, board.pop(name), strict=True):
            seat[name] = value
    return {
        "ruleset": view.ruleset,
        "options": dict(view.options),
        "status": view.status,
        "version": view.version,
        "period": view.period,
        "leader": view.leader,
        "turn": view.turn,
        "score": {"home": home, "away": away},
        "winner": view.winner,
        "reason": view.reason,
        "seats": seats,
        "played": list(view.played),
        **board,
        "last_play": last and {"seat": last.seat, "card": last.card, "call": last.call},
        "legal_moves": list(map(move_to_json, view.legal_moves)),
        "seed": view.seed,
    }


def view_from_json(data: Json) -> View:
    """Read a view as the API serves it. Names, avatars and fields of later releases are ignored."""
    rules, seats = RULESETS[data["ruleset"]], data["seats"]
    board_type = type(rules.new_board)
    board = {
        name: [seat[name] for seat in seats] if name in rules.per_seat else data[name]
        for name in board_type._fields
    }
    made = {
        "hands": plain.read(View.__annotations__["hands"], [s["hand"] for s in seats], "seats"),
        "cards": tuple(seat["cards"] for seat in seats),
        "board": plain.read(board_type, board, "view"),
        "legal_moves": tuple(map(move_from_json, data["legal_moves"])),
    }
    return View._make(
        made[name] if name in made else plain.read(hint, data[name], name)
        for name, hint in plain.fields_of(View).items()
    )
