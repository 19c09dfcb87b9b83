"""Connections to Redis that never send a command twice.

redis://[[USER]:PASSWORD@]HOST[:PORT][/DB]       rediss://... for TLS
unix://[[USER]:PASSWORD@]/PATH[?db=DB]
redis+sentinel://[[USER]:PASSWORD@]HOST[:PORT],HOST[:PORT]/PRIMARY[/DB]   rediss+sentinel://...
"""

import re
from typing import Any
from urllib.parse import unquote, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.maint_notifications import MaintNotificationsConfig
from redis.retry import Retry

from cardhockey.config import ConfigError
from cardhockey.store.sentinels import PrimaryConnection, SecurePrimaryConnection, Sentinels

CONNECT_SECONDS = 2.0
REPLY_SECONDS = 5.0
MAX_CONNECTIONS = 64

_SCHEMES = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")
_SENTINEL_PORT = 26379
_SENTINEL_SECONDS = 1.0
_DEFAULTS: dict[str, Any] = {
    "protocol": 2,  # with no driver_info, a new connection needs no handshake
    "driver_info": None,
    "socket_connect_timeout": CONNECT_SECONDS,
    # A command whose reply was lost may have run, so none is sent again.
    "retry": Retry(NoBackoff(), 0),
    # This only drops the connection, which leads to a primary that has been demoted.
    "retry_on_error": [redis.ReadOnlyError],
    "maint_notifications_config": MaintNotificationsConfig(enabled=False),
}


def connect(url: str, reply_seconds: float = REPLY_SECONDS) -> redis.Redis:
    """A client that answers in bytes. It connects when it is first used."""
    limits = {"max_connections": MAX_CONNECTIONS, "timeout": REPLY_SECONDS}
    try:
        pool = _pool_for(url.strip(), **_DEFAULTS, **limits, socket_timeout=reply_seconds)
        pool.connection_class(**pool.connection_kwargs)  # an unknown option is found here
    except (ValueError, TypeError, redis.RedisError) as error:
        # The library's own words may quote a piece of a password that was not percent-encoded.
        reason = error if isinstance(error, _BadUrl) else "check its port, database and options"
        raise ConfigError(f"Cannot use the Redis URL {describe(url)}: {reason}.") from None
    return redis.Redis.from_pool(pool)


def describe(url: str) -> str:
    """The URL as it may be shown or logged: without its passwords and options."""
    scheme, mark, rest = url.strip().partition("://") if "://" in url else ("", "", url.strip())
    login, _, place = rest.rpartition("@")
    # An @ after a ? may be inside an option, and what follows it the end of a password.
    return scheme + mark + ("..." if "?" in login else place.partition("?")[0])


def sentinels_of(client: redis.Redis) -> Sentinels | None:
    found: Sentinels | None = client.connection_pool.connection_kwargs.get("sentinels")
    return found


def connections_made(client: redis.Redis) -> int:
    """When this has grown, the server may be another one."""
    return getattr(client.connection_pool, "connections_made", 0)


class _BadUrl(ValueError):
    pass


def _pool_for(url: str, **defaults: Any) -> redis.ConnectionPool:
    scheme, _, rest = url.partition("://")
    scheme = scheme.lower()
    if scheme not in _SCHEMES or not rest:
        raise _BadUrl("it should look like redis://HOST:6379/0, rediss://HOST or unix:///PATH")
    parts = urlsplit(url)
    if scheme != "unix" and "@" in parts.path + parts.query + parts.fragment:
        raise _BadUrl("write / ? # @ in a password as %2F %3F %23 %40")
    if scheme.endswith("+sentinel"):
        return _sentinel_pool(url, defaults)
    return _Pool(**defaults | _options_of(f"{scheme}://{rest}"))  # type: ignore[no-untyped-call]


def _options_of(url: str) -> dict[str, Any]:
    if not url.startswith("unix") and not re.fullmatch(r"/?\d*/?", urlsplit(url).path):
        raise _BadUrl("what follows the host should be a database number")
    options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    return options


def _sentinel_pool(url: str, defaults: dict[str, Any]) -> redis.ConnectionPool:
    parts = urlsplit(url)
    login, at, hosts = parts.netloc.rpartition("@")
    name, _, database = parts.path.strip("/").partition("/")
    if not name:
        raise _BadUrl("name the primary after the Sentinels, as in HOST:26379,HOST:26379/NAME")
    secure = parts.scheme.startswith("rediss")
    query = parts.query.replace("+", "%2B")  # in a password, it does not stand for a space
    options = _options_of(f"redis://{login}{at}primary/{database}?{query}")
    tls = {key: value for key, value in options.items() if key.startswith("ssl_")}
    own_login = {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    settings: dict[str, Any] = _DEFAULTS | tls | own_login | {"ssl": secure}
    settings |= {"socket_timeout": _SENTINEL_SECONDS, "socket_connect_timeout": _SENTINEL_SECONDS}
    places = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
    clients = [
        redis.Redis(each.hostname or "localhost", each.port or _SENTINEL_PORT, **settings)
        for each in places
    ]
    options["sentinels"] = Sentinels(unquote(name), clients)
    options["connection_class"] = SecurePrimaryConnection if secure else PrimaryConnection
    return _SentinelPool(**defaults | options)  # type: ignore[no-untyped-call]


class _Pool(redis.BlockingConnectionPool):
    connections_made = 0

    def ensure_connection(self, connection: Any) -> None:
        """Reconnect unless the socket is open and silent.

        The stock check polls, and under gevent that costs each command a turn of the event loop.
        """
        try:
            if connection.is_connected:
                connection.read_response(timeout=0, disconnect_on_error=False)
        except redis.TimeoutError:
            return
        except redis.RedisError:
            pass
        connection.disconnect()
        connection.connect()
        self.connections_made += 1


class _SentinelPool(_Pool):
    def close(self) -> None:
        self.connection_kwargs["sentinels"].close()
        super().close()
