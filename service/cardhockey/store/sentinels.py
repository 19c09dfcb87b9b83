"""Following the primary that Sentinels name, from the moment that they name it.

A primary that has been replaced goes on answering for many seconds, and all that it takes meanwhile
is lost. So it is not enough to ask the Sentinels only when connecting, as redis-py does.
"""

import logging
import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import redis

log = logging.getLogger(__name__)

Address: TypeAlias = tuple[str, int]

_ASK_SECONDS = 1.0  # besides after each of its events
_GLANCE_SECONDS = 0.1  # how often a connection that waits for a reply looks for a failover


class _Report(NamedTuple):
    """What one Sentinel says."""

    epoch: int  # each failover raises it
    primary: Address
    promoting: bool  # a failover has begun, and its new primary is not known yet
    replicas: frozenset[Address]
    replicas_up: frozenset[Address]


class Sentinels:
    """A thread for each listens to its events, so one that is silent holds nothing up."""

    def __init__(self, name: str, clients: Sequence[redis.Redis]) -> None:
        self.primary: Address | None = None  # None while a replica is being promoted
        self.candidates = 0  # how many replicas a failover could choose from
        self.passed_over: frozenset[Address] = frozenset()  # the other replicas
        self._name = name
        self._clients = clients
        self._reports: dict[int, _Report | str] = {}  # or why there is none
        self._last_primary: Address | None = None
        self._changed = threading.Condition()
        self._closed: threading.Event | None = None

    def find_primary(self) -> Address:
        with self._changed:
            if self._closed is None:
                self._start()
            self._changed.wait_for(lambda: len(self._reports) == len(self._clients))
            if self.primary:
                return self.primary
            if any(isinstance(each, _Report) for each in self._reports.values()):
                raise redis.ConnectionError(f"A failover of {self._name!r} is under way.")
            troubles = " ".join(dict.fromkeys(map(str, self._reports.values())))
        raise redis.ConnectionError(
            f"No Sentinel says where the primary {self._name!r} is: {troubles}"
        )

    def troubles(self) -> list[str]:
        """A sentence for each Sentinel that is of no use just now."""
        with self._changed:
            return [each for each in self._reports.values() if isinstance(each, str)]

    def close(self) -> None:
        with self._changed:
            if self._closed:
                self._closed.set()
            self._closed = None

    def _start(self) -> None:
        self._closed, self._reports = threading.Event(), {}
        for number in range(len(self._clients)):
            details = number, self._closed
            threading.Thread(target=self._watch, args=details, name="sentinel", daemon=True).start()

    def _watch(self, number: int, closed: threading.Event) -> None:
        with self._clients[number] as client:
            while not closed.is_set():
                try:
                    with client.pubsub() as events:
                        events.psubscribe("*")
                        while not closed.is_set():
                            events.get_message(timeout=_ASK_SECONDS)
                            while events.get_message():  # they come in bursts
                                pass
                            self._note(number, self._ask(client))
                except Exception as error:  # whatever answers there may be no Sentinel
                    self._note(number, _trouble(client, error))
                    closed.wait(_ASK_SECONDS / 4)

    def _ask(self, client: redis.Redis) -> _Report:
        asking = client.pipeline(transaction=False)
        for question in ("GET-MASTER-ADDR-BY-NAME", "MASTER", "REPLICAS"):
            asking.execute_command("SENTINEL", question, self._name)  # type: ignore[no-untyped-call]
        address, fields, others = asking.execute()
        state, replicas = _fields(fields), list(map(_fields, others))
        # A Sentinel that runs a failover gives the new address here well before `+switch-master`.
        primary = address[0].decode(), int(address[1])
        unchanged = primary == (state["ip"], int(state["port"]))
        # It promotes no replica that it takes to be down, or has never heard from.
        up = [each for each in replicas if each["runid"] and "s_down" not in each["flags"]]
        promoting = unchanged and "failover_in_progress" in state["flags"]
        return _Report(int(state["config-epoch"]), primary, promoting, _at(replicas), _at(up))

    def _note(self, number: int, report: _Report | str) -> None:
        with self._changed:
            self._reports[number] = report
            if heard := [each for each in self._reports.values() if isinstance(each, _Report)]:
                self._follow(heard)
            else:  # with no Sentinel there is no failover, so the last primary is the best guess
                self.primary = self._last_primary
            self._changed.notify_all()

    def _follow(self, heard: Sequence[_Report]) -> None:
        epoch = max(each.epoch for each in heard)
        latest = [each for each in heard if each.epoch == epoch]
        if any(each.promoting for each in latest):
            self.primary = None
        else:
            if self._last_primary not in (None, latest[0].primary):
                log.warning("The Sentinels name a new primary, %s:%d.", *latest[0].primary)
            self.primary = self._last_primary = latest[0].primary
        # A minority may be cut off from a replica that the others are about to promote.
        majority = 2 * len(heard) > len(self._clients)
        known = frozenset(at for each in latest for at in each.replicas)
        up = frozenset(at for each in latest for at in each.replicas_up) if majority else known
        self.candidates, self.passed_over = len(up), known - up


class PrimaryConnection(redis.Connection):
    """It fails as soon as its server is no longer the primary, even while it waits for a reply.

    It finds that out for itself, because closing it from another thread would not be safe.
    """

    def __init__(self, *, sentinels: Sentinels, **options: Any) -> None:
        self._sentinels = sentinels
        super().__init__(**options)  # type: ignore[no-untyped-call]

    def connect_check_health(self, *details: Any, **options: Any) -> None:
        if not self.is_connected:
            self.host, self.port = self._sentinels.find_primary()
        super().connect_check_health(*details, **options)

    def can_read(self, timeout: float | None = 0) -> bool:
        can_read = super().can_read
        if not self.is_connected:
            self.connect()  # type: ignore[no-untyped-call]
        return any(can_read(seconds) for seconds in self._glances(timeout))

    def read_response(self, *details: Any, **options: Any) -> Any:
        patience = options.pop("timeout", self.socket_timeout)
        disconnect_on_error = options.pop("disconnect_on_error", True)
        try:
            for seconds in self._glances(patience):
                with suppress(redis.TimeoutError):
                    return super().read_response(
                        *details, **options, timeout=seconds, disconnect_on_error=False
                    )
            raise redis.TimeoutError(f"Timeout reading from {self.host}:{self.port}")
        except BaseException as error:
            if disconnect_on_error and not isinstance(error, redis.ResponseError):
                self.disconnect()  # type: ignore[no-untyped-call]
            raise

    def _glances(self, patience: float | None) -> Iterator[float]:
        """A wait in short parts, which ends in an error if the primary moves."""
        ends = math.inf if patience is None else time.monotonic() + patience
        while True:
            if (self.host, self.port) != self._sentinels.primary:
                raise redis.ConnectionError(f"{self.host}:{self.port} is no longer the primary.")
            left = max(ends - time.monotonic(), 0)
            yield min(left, _GLANCE_SECONDS)
            if left <= _GLANCE_SECONDS:
                return


class SecurePrimaryConnection(PrimaryConnection, redis.SSLConnection):
    pass


def _at(servers: Sequence[dict[str, str]]) -> frozenset[Address]:
    return frozenset((each["ip"], int(each["port"])) for each in servers)


def _fields(words: Sequence[bytes]) -> dict[str, str]:
    return {name.decode(): v.decode() for name, v in zip(words[::2], words[1::2], strict=True)}


def _trouble(client: redis.Redis, error: Exception) -> str:
    where = "{host}:{port}".format_map(client.connection_pool.connection_kwargs)
    if isinstance(error, redis.AuthenticationError):
        return f"{where} needs the right password, as in ?sentinel_password=PASSWORD."
    if "No such master" in str(error):
        return f"{where} knows no primary of that name."
    reason = str(error).rpartition("caused error: ")[2].rstrip(". ")
    return f"{reason}." if where in reason else f"{where}: {reason}."
