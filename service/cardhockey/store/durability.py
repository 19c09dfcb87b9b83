"""Whether a Redis can hold the service's data, and how it may lose some."""

import re
from typing import Any

import redis

OLDEST = "6.2"


def is_too_old(version: str) -> bool:
    def numbers(text: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", text)]

    return [] < numbers(version) < numbers(OLDEST)


def unfitness(db: redis.Redis) -> str | None:
    """Why the service cannot run on this Redis at all."""
    info = _info(db)
    if is_too_old(version := str(info.get("redis_version", ""))):
        return f"it is version {version}, and {OLDEST} or newer is needed"
    if info.get("cluster_enabled"):
        return "it is part of a cluster, and a single primary is needed"
    if info.get("role") == "slave":
        return "it is a replica, and the primary is needed"
    return None


def risks(db: redis.Redis) -> list[str]:
    """A sentence for each way in which this Redis is set to lose data."""
    settings = _settings(db)
    found = []
    if settings.get("appendonly") == "no":
        found.append(
            "Redis has `appendonly no`, so its restart loses every move since its last snapshot. "
            "Set `appendonly yes` and `appendfsync always`."
        )
    elif (fsync := settings.get("appendfsync", "always")) != "always":
        found.append(
            f"Redis has `appendfsync {fsync}`, so a power cut loses the latest moves. "
            "Set `appendfsync always`."
        )
    elif settings.get("no-appendfsync-on-rewrite") == "yes":
        found.append(
            "Redis has `no-appendfsync-on-rewrite yes`, so a power cut during a rewrite loses "
            "the latest moves. Set it to `no`."
        )
    if (policy := settings.get("maxmemory-policy", "noeviction")) != "noeviction":
        lost = "whole matches" if policy.startswith("allkeys") else "keys that have an expiry"
        found.append(
            f"Redis has `maxmemory-policy {policy}`, so it evicts {lost} when it is full. "
            "Set `maxmemory-policy noeviction`."
        )
    if not settings.keys() >= {"appendonly", "appendfsync", "maxmemory-policy"}:
        found.append(
            "Redis does not show all its settings. Check that it has `appendonly yes`, "
            "`appendfsync always` and `maxmemory-policy noeviction`."
        )
    return found


def _settings(db: redis.Redis) -> dict[str, str]:
    settings: dict[str, str] = {}
    try:
        for pattern in ("*append*", "maxmemory-policy"):
            found: Any = db.config_get(pattern)
            settings |= found
    except redis.ResponseError:  # hosted services often forbid CONFIG, but allow INFO
        info = _info(db)
        settings["appendonly"] = "no" if info.get("aof_enabled") == 0 else "yes"
        settings["maxmemory-policy"] = info.get("maxmemory_policy", "noeviction")
    return settings


def _info(db: redis.Redis) -> Any:
    try:
        return db.info()
    except redis.ResponseError:
        return {}
