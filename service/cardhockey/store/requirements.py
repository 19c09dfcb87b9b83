"""What the service needs of a Redis: its version, its durability and its permissions."""

import math
import re
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import redis
from redis.exceptions import NoPermissionError

from cardhockey.config import Config
from cardhockey.findings import Finding
from cardhockey.store import disk
from cardhockey.store.connection import connections_made, sentinels_of
from cardhockey.store.troubles import LosesWrites

OLDEST = "6.2"
OLDEST_KVROCKS = "2.14"
KVROCKS_SETTINGS = {
    "rocksdb.write_options.sync": "yes",
    "rocksdb.write_options.disable_wal": "no",
    "txn-context-enabled": "yes",
    "redis-cursor-compatible": "yes",
}
_RECHECK_SECONDS = 1.0
_MOST_MEMORY = 0.9  # of `maxmemory`. The rest is for finishing what has begun


def is_older(version: str, other: str) -> bool:
    """False if the version is not known."""

    def numbers(text: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", text)]

    return [] < numbers(version) < numbers(other)


def facts(db: redis.Redis) -> dict[str, Any]:
    """What INFO and CONFIG tell. Managed services often deny one or both."""
    asking = db.pipeline(transaction=False)
    asking.info()
    for pattern in ("*append*", "maxmemory-policy", "min-replicas-to-write", *KVROCKS_SETTINGS):
        asking.config_get(pattern)
    info, *settings = asking.execute(raise_on_error=False)
    found: dict[str, Any] = {}
    if isinstance(info, dict):
        found |= info
        is_logging = found.get("aof_enabled", 1) or found.get("loading")  # which suspends it
        found["appendonly"] = "yes" if is_logging else "no"
        found["maxmemory-policy"] = found.get("maxmemory_policy")
    for each in settings:
        found |= each if isinstance(each, dict) else {}
    if found.get("min-replicas-to-write") == "1" and disk.folder_of(db):
        found["appendfsync"] = "always"  # our own Redis, while its disk is full: it takes no writes
    return found


def is_kvrocks(db: redis.Redis) -> bool:
    """It answers INFO to whoever may use it at all."""
    try:
        return "kvrocks_version" in db.info("server")
    except redis.ResponseError:
        return False


def refuse_loss(known: dict[str, Any]) -> None:
    """Raise `LosesWrites` for a Redis that is known to. One that hides its settings passes."""
    if losses := [
        each for each in (persistence(known), eviction(known)) if each.level == "problem"
    ]:
        override = "To run on it as it is, set CARDHOCKEY_ALLOW_DATA_LOSS=on."
        raise LosesWrites(" ".join([*map(str, losses), override]))


class Guard:
    """Asks again after each new connection, which may follow a failover, and once a second."""

    def __init__(self, db: redis.Redis) -> None:
        self._db = db
        self._connections = 0
        self._trusted_until = -math.inf

    def check(self, *, afresh: bool = False) -> None:
        connections, now = connections_made(self._db), time.monotonic()
        if afresh or connections != self._connections or now > self._trusted_until:
            self._trusted_until = -math.inf
            refuse_loss(facts(self._db))
            self._connections, self._trusted_until = connections, now + _RECHECK_SECONDS


def is_nearly_full(known: dict[str, Any]) -> bool:
    """By the same measure as Redis holds against `maxmemory`."""
    used = known.get("used_memory", 0) - known.get("mem_not_counted_for_evict", 0)
    return bool(0 < known.get("maxmemory", 0) * _MOST_MEMORY < used)


def unfitness(db: redis.Redis, known: dict[str, Any], config: Config) -> str | None:
    """Why the service cannot run on this Redis at all."""
    kvrocks = known.get("kvrocks_version")
    version, oldest = (kvrocks, OLDEST_KVROCKS) if kvrocks else (known.get("redis_version"), OLDEST)
    if is_older(str(version), oldest):
        return f"it is version {version}, and {oldest} or newer is needed"
    if kvrocks and (config.wait_for_replicas or sentinels_of(db)):
        return "it is Kvrocks, whose replicas and failovers are not supported"
    if kvrocks and db.connection_pool.connection_kwargs.get("db"):
        return "it is Kvrocks, which has only database 0. Use CARDHOCKEY_KEY_PREFIX instead"
    if known.get("cluster_enabled"):
        return "it is part of a cluster, and a single primary is needed"
    if known.get("role") == "slave":
        return "it is a replica, and the primary is needed"
    return None


def version(known: dict[str, Any]) -> Finding:
    for name in ("Kvrocks", "Valkey", "Redis"):  # each names the Redis that it stands in for too
        if number := known.get(f"{name.lower()}_version"):
            return Finding("version", "ok", f"{name} {number}.")
    advice = f"Check that it is {OLDEST} or newer, or allow INFO."
    return Finding("version", "warning", "Redis does not show its version.", advice)


def persistence(known: dict[str, Any]) -> Finding:
    finding = partial(Finding, "durability")
    if "kvrocks_version" in known:
        return _persistence_of_kvrocks(known)
    both = "`appendonly yes` and `appendfsync always`"
    if known.get("appendonly") == "no":
        loss = "its restart loses every move since its last snapshot"
        return finding("problem", f"Redis has `appendonly no`, so {loss}.", f"Set {both}.")
    if (fsync := known.get("appendfsync")) is None:
        return finding("warning", "Redis does not show when it saves.", f"Check for {both}.")
    if fsync != "always":
        found = f"Redis has `appendfsync {fsync}`, so a power cut loses the latest moves."
        return finding("problem", found, "Set `appendfsync always`.")
    if known.get("no-appendfsync-on-rewrite") == "yes":
        loss = "a power cut during a rewrite loses the latest moves"
        found = f"Redis has `no-appendfsync-on-rewrite yes`, so {loss}."
        return finding("problem", found, "Set it to `no`.")
    return finding("ok", "Every write is on disk before it is confirmed.")


def _persistence_of_kvrocks(known: dict[str, Any]) -> Finding:
    finding = partial(Finding, "durability")
    wrong = {name: value for name, value in KVROCKS_SETTINGS.items() if known.get(name) != value}
    wanted = " and ".join(f"`{name} {value}`" for name, value in wrong.items())
    if wrong.keys() & known.keys():
        return finding("problem", "Kvrocks is set so that it can lose writes.", f"Set {wanted}.")
    if wrong:
        return finding("warning", "Kvrocks does not show when it saves.", f"Check for {wanted}.")
    return finding("ok", "Every write is on disk before it is confirmed.")


def eviction(known: dict[str, Any]) -> Finding:
    finding, wanted = partial(Finding, "eviction"), "`maxmemory-policy noeviction`"
    if "kvrocks_version" in known:
        return finding("ok", "Kvrocks keeps every key on its disk.")
    if (policy := known.get("maxmemory-policy")) is None:
        return finding("warning", "Redis does not show if it evicts keys.", f"Check for {wanted}.")
    if policy != "noeviction":
        lost = "whole matches" if policy.startswith("allkeys") else "keys that have an expiry"
        found = f"Redis has `maxmemory-policy {policy}`, so it evicts {lost} when it is full."
        return finding("problem", found, f"Set {wanted}.")
    if evicted := known.get("evicted_keys"):
        found = f"Redis evicts nothing now, but has evicted {evicted:,} keys since it started."
        return finding("warning", found, "If matches or accounts are missing, restore a backup.")
    return finding("ok", "No key is ever evicted.")


def failover(db: redis.Redis, known: dict[str, Any], waited_for: int) -> Iterator[Finding]:
    """Nothing, for a Redis that stands alone."""
    finding, setting = partial(Finding, "failover"), "CARDHOCKEY_WAIT_FOR_REPLICAS"
    sentinels, replicas = sentinels_of(db), known.get("connected_slaves", waited_for)
    for trouble in sentinels.troubles() if sentinels else ():
        advice = "Mend it, or take it out of the URL."
        yield finding("warning", f"A Sentinel cannot be used: {trouble}", advice)
    has = f"Redis has {replicas} replica{'s' * (replicas != 1)}"
    if replicas < waited_for:
        found = f"{has}, and {waited_for} must hold each write, so every request is refused."
        yield finding("problem", found, f"Start a replica, or lower {setting}.")
    elif sentinels and not replicas:
        yield finding("warning", f"{has} to fail over to.", "Start one.")
    elif replicas > waited_for and not (sentinels and waited_for):
        found = f"{has}, and a failover can lose the latest confirmed writes."
        yield finding("warning", found, f"Set {setting}={1 if sentinels else replicas}.")
    elif waited_for:
        yield finding("ok", f"{has}, and no write is confirmed before it is copied.")


# By how many arguments each takes at least. RQ's are among them.
_BY_ARGUMENTS = {
    0: "DBSIZE PING PUBSUB|NUMSUB UNWATCH",
    1: "DEL EXISTS GET GETDEL GETEX HGETALL HVALS LLEN LPOP MGET PERSIST PTTL SCAN SMEMBERS"
    " SCRIPT|LOAD SUBSCRIBE TYPE UNLINK UNSUBSCRIBE ZCARD",
    2: "BLPOP EVAL EVALSHA EXPIRE HDEL HEXISTS HGET HMGET HSCAN INCRBY LINDEX PEXPIRE PEXPIREAT"
    " PUBLISH RENAME RPUSH SADD SET SREM ZREM ZSCAN ZSCORE",
    3: "GETRANGE HINCRBY HINCRBYFLOAT HSET LRANGE LREM LTRIM PSETEX SETEX XRANGE XREVRANGE ZADD"
    " ZCOUNT ZLEXCOUNT ZRANGE ZRANGEBYLEX ZRANGEBYSCORE ZREMRANGEBYRANK ZREMRANGEBYSCORE ZREVRANGE"
    " ZREVRANGEBYLEX",
    4: "XADD",
    5: "BLMOVE",
}
NEEDED = {name: count for count, names in _BY_ARGUMENTS.items() for name in names.split()}


def permissions(client: redis.Redis, config: Config) -> Finding:
    """A script cannot be undone, so one that is denied a command leaves its change half made."""
    prefix = config.key_prefix
    commands = NEEDED | ({"WAIT": 2} if config.wait_for_replicas else {})
    trials = {name: (*name.split("|"), *[f"{prefix}:0"] * n) for name, n in commands.items()}
    trials |= {f"the keys {start}*": ("GET", start) for start in ("rq:", f"{prefix}~restore")}
    if denied := _denied(client, trials):
        found = f"Redis denies what the service needs: {', '.join(denied)}."
        advice = "Give its user the ACL in docs/redis.md, and use Redis 6.2 or newer."
        return Finding("permissions", "problem", found, advice)
    return Finding("permissions", "ok", "Redis allows all that the service needs.")


def _denied(client: redis.Redis, trials: dict[str, tuple[str, ...]]) -> list[str]:
    """Redis judges a command as it queues it in a transaction. This one is never run."""
    connection: Any = client.connection_pool.get_connection()

    def is_denied() -> bool:
        try:
            connection.read_response()
        except redis.ResponseError as error:
            return isinstance(error, NoPermissionError) or "unknown command" in str(error)
        return False

    try:
        connection.send_command("MULTI")
        connection.read_response()
        connection.send_packed_command(connection.pack_commands(trials.values()))
        return [name for name in trials if is_denied()]
    except redis.ResponseError:
        return ["MULTI"]
    finally:
        connection.disconnect()
        client.connection_pool.release(connection)
