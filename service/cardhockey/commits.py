"""The unit of every event stream: the events of one command, stored whole or not at all."""

from typing import Any, Generic, NamedTuple, Protocol, TypeVar

E = TypeVar("E", covariant=True)
S = TypeVar("S")


class Commit(NamedTuple, Generic[E]):
    version: int  # of its last event
    at: int  # milliseconds since 1970
    command: int  # the command's id
    actor: str  # a seat's number for a move, a player's id for anything else, "" for the service
    events: tuple[E, ...]

    @property
    def since(self) -> int:
        """The version before it."""
        return self.version - len(self.events)

    @property
    def head(self) -> str:
        return head_of(self.version, self.at, self.command)


def head_of(version: int, at: int, command: int) -> str:
    """Names the end of a stream. The version would not do, since a restore can reuse one."""
    return f"{version}-{at} {command}"


class Folded(Protocol):
    """The state that a stream leads to."""

    @property
    def id(self) -> str: ...

    @property
    def last(self) -> Commit[Any]: ...


class Change(NamedTuple, Generic[S]):
    """A state just after a request, and its version before it."""

    state: S
    since: int
    repeated: bool = False  # the answer to a resend


class Claim(NamedTuple):
    """A request's Idempotency-Key."""

    key: str  # a digest of the player and the key
    fingerprint: str  # a digest of the request


class Outage(NamedTuple):
    """A time when players could not move."""

    start: int
    end: int
