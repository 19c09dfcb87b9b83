"""A command's events as stored, format 1: one line of text each.

Cards are most of every stream, so a card is just words: `SEAT CARD [CALL [SUBSTITUTION]]`, with
`-` for no call. Any other event is its JSON form, less the fields that are empty by default.
"""

from dataclasses import fields
from functools import lru_cache

import orjson

from cardhockey.engine import plain
from cardhockey.engine.events import CardPlayed, Event
from cardhockey.engine.forms import event_from_json
from cardhockey.engine.state import Events

_SHORT = 200  # short payloads, such as a card and its drinks, come again and again


def encode(events: Events) -> str:
    return _write_line(events[0]) if len(events) == 1 else "\n".join(map(_write_line, events))


def decode(payload: str) -> Events:
    return _decode_short(payload) if len(payload) <= _SHORT else _decode(payload)


def _decode(payload: str) -> Events:
    return tuple(map(_read_line, payload.split("\n")))


_decode_short = lru_cache(maxsize=8192)(_decode)


def _write_line(event: Event) -> str:
    if isinstance(event, CardPlayed):
        line = f"{event.seat} {event.card} {event.call or '-'} {event.substitute or ''}"
        return line.rstrip("- ")
    row = plain.write_tagged(event)
    for field in fields(event):
        # Other defaults are choices, which a later release might make differently.
        if not field.default and getattr(event, field.name) == field.default:
            del row[field.name]
    return orjson.dumps(row).decode()


def _read_line(line: str) -> Event:
    if line.startswith("{"):
        return event_from_json(orjson.loads(line))
    words = zip(("seat", "card", "call", "substitute"), line.split(), strict=False)
    row = {name: word for name, word in words if word != "-"}
    return event_from_json({**row, "type": CardPlayed.type, "seat": int(row["seat"])})
