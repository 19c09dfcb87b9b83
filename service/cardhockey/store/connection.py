"""Connections to Redis that never send a command twice, and that fail fast when it is away.

redis://[[USER]:PASSWORD@]HOST[:PORT][/DB]       rediss://... for TLS
unix://[[USER]:PASSWORD@]/PATH[?db=DB]
redis+sentinel://[[USER]:PASSWORD@]HOST[:PORT],HOST[:PORT]/PRIMARY[/DB]   rediss+sentinel://...
"""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from queue import Empty
from typing import Any
from urllib.parse import unquote, urlsplit

import hiredis
import redis
from redis.connection import parse_url
from redis.maint_notifications import MaintNotificationsConfig

from cardhockey.config import ConfigError
from cardhockey.store.convoy import Convoy

CONNECT_SECONDS = 2.0
REPLY_SECONDS = 5.0
MAX_CONNECTIONS = 64

_SCHEMES = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")
_BLOCKING = frozenset({"BLPOP", "BRPOP", "BLMOVE", "BRPOPLPUSH"})  # the last argument is the wait
_SENTINEL_PORT = 26379
_SENTINEL_SECONDS = 1.0
_DEFAULTS: dict[str, Any] = {
    "protocol": 2,  # with no driver_info, a new connection needs no handshake
    "driver_info": None,
    "socket_connect_timeout": CONNECT_SECONDS,
}


def connect(url: str, reply_seconds: float = REPLY_SECONDS) -> redis.Redis:
    """A client that answers in bytes. It connects when it is first used."""
    defaults = _DEFAULTS | {"max_connections": MAX_CONNECTIONS, "socket_timeout": reply_seconds}
    try:
        pool = _Pool(**defaults | _options_of(url.strip()))
        pool.connection_class(**pool.connection_kwargs)  # an unknown option is found here
    except (ValueError, TypeError, redis.RedisError) as error:
        # The library's own words may quote a piece of a password that was not percent-encoded.
        reason = error if isinstance(error, _BadUrl) else "check its port, database and options"
        raise ConfigError(f"Cannot use the Redis URL {describe(url)}: {reason}.") from None
    return _Client.from_pool(pool)


def describe(url: str) -> str:
    """The URL as it may be shown or logged: without its passwords and options."""
    scheme, mark, rest = url.strip().partition("://") if "://" in url else ("", "", url.strip())
    login, _, place = rest.rpartition("@")
    # An @ after a ? may be inside an option, and what follows it the end of a password.
    return scheme + mark + ("..." if "?" in login else place.partition("?")[0])


class _BadUrl(ValueError):
    pass


def _options_of(url: str) -> dict[str, Any]:
    scheme, _, rest = url.partition("://")
    scheme = scheme.lower()
    if scheme not in _SCHEMES or not rest:
        raise _BadUrl("it should look like redis://HOST:6379/0, rediss://HOST or unix:///PATH")
    parts = urlsplit(url)
    if scheme != "unix" and "@" in parts.path + parts.query + parts.fragment:
        raise _BadUrl("write / ? # @ in a password as %2F %3F %23 %40")
    if scheme.endswith("+sentinel"):
        return _sentinel_options(url)
    if scheme != "unix" and not re.fullmatch(r"/?\d*/?", parts.path):
        raise _BadUrl("what follows the host should be a database number")
    options: dict[str, Any] = parse_url(f"{scheme}://{rest}")  # type: ignore[no-untyped-call]
    return options


def _sentinel_options(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    login, at, hosts = parts.netloc.rpartition("@")
    name, _, database = parts.path.strip("/").partition("/")
    if not name:
        raise _BadUrl("name the primary after the Sentinels, as in HOST:26379,HOST:26379/NAME")
    secure = parts.scheme.startswith("rediss")
    options = _options_of(f"redis://{login}{at}primary/{database}?{parts.query}")
    tls = {key: value for key, value in options.items() if key.startswith("ssl_")}
    own_login = {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    addresses = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
    settings: dict[str, Any] = _DEFAULTS | tls | own_login | {"ssl": secure, "retry": None}
    settings |= {"socket_timeout": _SENTINEL_SECONDS, "socket_connect_timeout": _SENTINEL_SECONDS}
    sentinels = [
        redis.Redis(each.hostname or "localhost", each.port or _SENTINEL_PORT, **settings)
        for each in addresses
    ]
    return options | {
        "connection_class": _ToPrimaryOverTls if secure else _ToPrimary,
        "find_primary": partial(_find_primary, sentinels, unquote(name)),
    }


def _find_primary(sentinels: list[redis.Redis], name: str) -> tuple[str, int]:
    trouble = "none knows that name"
    for sentinel in tuple(sentinels):
        try:
            address: Any = sentinel.sentinel_get_master_addr_by_name(name, return_responses=True)
        except redis.RedisError as error:
            trouble = str(error)
            continue
        if address:
            sentinels[:] = sorted(sentinels, key=lambda each: each is not sentinel)  # ask it first
            return address[0].decode(), int(address[1])
    raise redis.ConnectionError(f"No Sentinel says where the primary {name!r} is: {trouble}")


class _ToPrimary(redis.Connection):
    """Asks the Sentinels where the primary is each time that it connects."""

    def __init__(self, *, find_primary: Callable[[], tuple[str, int]], **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._find_primary = find_primary

    def _connect(self) -> Any:
        self.host, self.port = self._find_primary()
        return super()._connect()  # type: ignore[no-untyped-call]


class _ToPrimaryOverTls(_ToPrimary, redis.SSLConnection):
    pass


class _Pool(redis.BlockingConnectionPool):
    """The library's pool without its per-command bookkeeping, which costs more than a command.

    Once Redis has let a wait run out, everyone is refused at once until it answers again.
    """

    def __init__(self, **options: Any) -> None:
        quiet = MaintNotificationsConfig(enabled=False)
        options = {"timeout": REPLY_SECONDS, "maint_notifications_config": quiet} | options
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._reply_seconds = options["socket_timeout"]
        self._probing = threading.Lock()

    def note_silence(self) -> None:
        if self._probing.acquire(blocking=False):
            threading.Thread(target=self._probe, name="redis-probe", daemon=True).start()

    def _probe(self) -> None:
        connection: Any = self.connection_class(**self.connection_kwargs)
        try:
            while _times_out(connection):
                pass
        finally:
            self._probing.release()
            connection.disconnect()

    def make_connection(self) -> Any:
        connection = super().make_connection()  # type: ignore[no-untyped-call]
        # RQ raises the pool's timeout to minutes for its waits, which the client allows for itself.
        connection.socket_timeout = self._reply_seconds
        return connection

    def get_connection(self, *args: Any, **options: Any) -> Any:
        self._checkpid()
        if self._probing.locked():
            raise redis.TimeoutError("Redis is not answering.")
        try:
            connection = self.pool.get(timeout=self.timeout)
        except Empty:
            raise redis.ConnectionError("Every connection to Redis is busy.") from None
        try:
            connection = connection or self.make_connection()
            if not _is_idle(connection):
                connection.disconnect()
                connection.connect()
        except BaseException as error:
            self.pool.put_nowait(connection)
            if isinstance(error, redis.TimeoutError):
                self.note_silence()
            raise
        return connection

    def release(self, connection: Any) -> None:
        if connection.pid == self.pid:
            self.pool.put_nowait(connection)


def _times_out(connection: Any) -> bool:
    connection.socket_timeout = CONNECT_SECONDS
    try:
        connection.connect()
        connection.send_command("PING")
        connection.read_response()
    except redis.RedisError as error:
        return isinstance(error, redis.TimeoutError)
    return False


def _is_idle(connection: Any) -> bool:
    """Whether the socket is open and silent. One that Redis has closed has its end to read."""
    if connection._sock is None:
        return False
    try:
        os.read(connection._sock.fileno(), 1)  # a socket with a timeout never blocks here
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


class _Client(redis.Redis):
    connection_pool: _Pool

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._scripts = Convoy(self._run_scripts)

    def execute_command(self, *args: Any, **options: Any) -> Any:
        name = args[0]
        if name == "EVALSHA":
            return self._scripts.call(hiredis.pack_command(args))
        with self._connection() as connection:
            connection.send_command(*args)
            if name in _BLOCKING:
                _await_reply(connection, float(args[-1]))
            return self.parse_response(connection, name, **options)  # type: ignore[no-untyped-call]

    def _run_scripts(self, commands: Sequence[bytes]) -> list[Any]:
        with self._connection() as connection:
            connection.send_packed_command([b"".join(commands)])
            replies = [_reply_or_refusal(connection) for _ in commands]
            if any(isinstance(reply, redis.ReadOnlyError) for reply in replies):
                connection.disconnect()
            return replies

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        pool = self.connection_pool
        connection = pool.get_connection()
        try:
            yield connection
        except BaseException as error:
            # After a refusal the connection is as good as ever, unless it leads to a replica now.
            if not isinstance(error, redis.ResponseError) or isinstance(error, redis.ReadOnlyError):
                connection.disconnect()
            if isinstance(error, redis.TimeoutError):
                pool.note_silence()
            raise
        finally:
            pool.release(connection)


def _reply_or_refusal(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as refusal:
        return refusal


def _await_reply(connection: Any, wait: float) -> None:
    if not connection.can_read(timeout=wait + connection.socket_timeout if wait else None):
        raise redis.TimeoutError("Redis did not answer a blocking read.")
