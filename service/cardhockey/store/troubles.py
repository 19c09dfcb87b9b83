"""What Redis's errors mean, when it is not able to serve. They are told apart from our mistakes."""

from typing import NamedTuple

import redis

from cardhockey.store import disk


class Trouble(NamedTuple):
    cause: str  # anyone may be told this
    advice: str  # for the operator


class NotReplicated(redis.ResponseError):
    """Too few replicas answered. The commands may have been carried out, and may yet be lost."""


class LosesWrites(redis.ResponseError):
    """Redis is set up so that it can lose what it confirms. The message says what to set."""


class NearlyFull(redis.ResponseError):
    """What is left of Redis's memory is kept for finishing what has begun."""


NO_DISK = Trouble(
    "The store's disk is full, or cannot be written to.",
    "Free some space there. Writing then goes on by itself.",
)
NO_MEMORY = Trouble(
    "The store is out of memory.",
    "Raise CARDHOCKEY_STORE_MB or your own Redis's `maxmemory`, set CARDHOCKEY_RETENTION_DAYS, or"
    " remove what is not needed with `cardhockey admin`.",
)
LOW_MEMORY = Trouble(
    "The store is nearly out of memory, so nothing new can begin. Matches in play can finish.",
    NO_MEMORY.advice,
)
NO_REPLICAS = Trouble(
    "The store is waiting for its replicas.",
    "Start the replica that is missing, or lower CARDHOCKEY_WAIT_FOR_REPLICAS or"
    " `min-replicas-to-write`.",
)
_NO_DISK_FOR_KVROCKS = Trouble(NO_DISK.cause, "Free some space there, and start Kvrocks again.")
_DEMOTED = Trouble("The store is a replica.", "Wait for the failover, or name the primary.")
_BUSY = Trouble("The store is busy with a long command.", "Wait for it to end.")
_LOADING = Trouble("The store is loading its data.", "Wait for it to end.")
_SILENT = Trouble(
    "The store cannot be reached.",
    "If Redis has stopped, its log says why. It stops, for one, when its disk is full.",
)

_BY_CLASS = {
    redis.OutOfMemoryError: NO_MEMORY,
    NearlyFull: LOW_MEMORY,
    redis.ReadOnlyError: _DEMOTED,
    redis.BusyLoadingError: _LOADING,
    NotReplicated: NO_REPLICAS,
}
# Before version 7, an error inside a script has its code in the middle of its text.
_BY_CODE = {
    "MISCONF": NO_DISK,
    "IO error:": _NO_DISK_FOR_KVROCKS,
    "OOM": NO_MEMORY,
    "NOREPLICAS": NO_REPLICAS,
    "READONLY": _DEMOTED,
    "MASTERDOWN": _DEMOTED,
    "BUSY": _BUSY,
    "LOADING": _LOADING,
}


def trouble_of(error: BaseException) -> Trouble | None:
    """Why Redis cannot serve for now, or None if this error is of another kind."""
    if not isinstance(error, redis.RedisError):
        return None
    if isinstance(error, LosesWrites):
        return Trouble("The store is set up so that it can lose data.", str(error))
    if known := _BY_CLASS.get(type(error)):
        return known
    if not isinstance(error, redis.ResponseError | redis.DataError):
        return _SILENT
    return next((each for code, each in _BY_CODE.items() if f"{code} " in str(error)), None)


def blaming_the_disk(client: redis.Redis, error: redis.RedisError) -> redis.RedisError:
    """A private Redis cannot say that its disk is full. It is made to refuse writes, or it dies."""
    trouble = trouble_of(error)
    folder = disk.folder_of(client) if trouble in (NO_REPLICAS, _SILENT) else None
    if folder and (trouble is NO_REPLICAS or disk.is_full(folder)):
        return redis.ResponseError("MISCONF The disk is full.")
    return error
