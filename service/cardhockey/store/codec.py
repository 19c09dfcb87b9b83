"""A command's events as stored, format 1: a JSON list.

A card is `[seat, card]`, then its call and its substitution if it has them, because cards are
most of every stream. Any other event is its JSON form, less the fields that have their default.
"""

from dataclasses import fields
from functools import lru_cache
from typing import Any

import orjson

from cardhockey.engine.events import CardPlayed, Event
from cardhockey.engine.forms import event_from_json, event_to_json
from cardhockey.engine.state import Events

_SHORT = 200  # short payloads, such as a card and its drinks, come again and again


def encode(events: Events) -> str:
    return orjson.dumps([_pack(event) for event in events]).decode()


def decode(payload: str) -> Events:
    return _decode_short(payload) if len(payload) <= _SHORT else _decode(payload)


def _decode(payload: str) -> Events:
    return tuple([_unpack(row) for row in orjson.loads(payload)])


_decode_short = lru_cache(maxsize=8192)(_decode)


def _pack(event: Event) -> Any:
    if isinstance(event, CardPlayed):
        if event.substitute:
            return [event.seat, event.card, event.call, event.substitute]
        return [event.seat, event.card, event.call] if event.call else [event.seat, event.card]
    row = event_to_json(event)
    for field in fields(event):
        # Only empty defaults are left out, so that a stored event never depends on a choice.
        if not field.default and getattr(event, field.name) == field.default:
            del row[field.name]
    return row


def _unpack(row: Any) -> Event:
    if isinstance(row, dict):
        return event_from_json(row)
    seat, card, call, substitute = row + [None] * (4 - len(row))
    return CardPlayed(seat, card, call, substitute=substitute)
