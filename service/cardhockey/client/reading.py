"""From JSON to typed values, in a way that a later release of the service does not break."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, cast, get_type_hints

from cardhockey.client.errors import ClientError
from cardhockey.engine import Entry, Event, Refusal, Replay, View, plain, view_from_json
from cardhockey.engine.forms import event_from_json, time_from_json
from cardhockey.engine.plain import Json, Read
from cardhockey.engine.rulesets import EVENT_TYPES
from cardhockey.replies import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, slots=True)
class UnknownEvent(Event):
    """An event that only a later release can read."""

    type = "unknown"
    json: Json


@contextmanager
def understanding() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, Refusal) as error:
        raise ClientError(
            f"The reply is not one that this release can read ({error!r:.100})."
            " Check the URL, or upgrade cardhockey or the server, whichever is older."
        ) from error


def read(kind: type[M], data: Any) -> M:
    with understanding():
        model: M = _reader(cast(type, kind))(data, "reply")
        return model


def read_items(kind: type[M], page: Any) -> list[M]:
    """A list that comes in one reply."""
    with understanding():
        return [read(kind, item) for item in page["items"]]


def read_entry(data: Any) -> Entry:
    with understanding():
        event: Event = UnknownEvent(data)
        kind: type | None = EVENT_TYPES.get(data["type"])
        if kind:
            known = {name: data[name] for name in ("type", *plain.fields_of(kind)) if name in data}
            with suppress(Refusal):
                event = event_from_json(known)
        return Entry(data["version"], time_from_json(data["at"]), event)


def read_replay(data: Any) -> Replay:
    with understanding():
        return Replay(tuple(map(read_entry, data["events"])), data["id"], data["names"])


# Fields that are made from the whole object, and not from the member of their own name.
_FROM_WHOLE: Mapping[Any, Callable[[Json], Any]] = {
    View: view_from_json,
    Replay | None: lambda data: read_replay(data) if "events" in data else None,
}


class _Trusting(plain.Readers):
    """Readers that let pass the fields and words that this release does not know."""

    def scalar(self, kind: type) -> Read:
        return lambda data, path: datetime.fromisoformat(data) if kind is datetime else data

    def checked(self, base: Read, check: Callable[[Any], Any]) -> Read:
        return base

    def choice(self, words: Sequence[str]) -> Read:
        return self.scalar(str)

    def record(self, kind: Any) -> Read:
        optional = getattr(kind, "optional", ())
        keeps_json = "json" in get_type_hints(kind)
        parts = {
            name: _FROM_WHOLE.get(hint) or self._member(name, hint, name in optional)
            for name, hint in plain.fields_of(kind).items()
        }

        def read_record(data: Any, path: str) -> Any:
            record = kind(**{name: part(data) for name, part in parts.items()})
            if keeps_json:
                object.__setattr__(record, "json", data)  # it is frozen
            return record

        return read_record

    def _member(self, name: str, kind: Any, optional: bool) -> Callable[[Json], Any]:
        reader = self.walk(kind)
        return lambda data: reader(data.get(name) if optional else data[name], name)


_reader = cache(_Trusting().walk)
