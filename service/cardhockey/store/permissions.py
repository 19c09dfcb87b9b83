"""The commands that the service needs, and whether a Redis allows them. See docs/redis.md.

A script cannot be undone, so one that is denied a command half way leaves its change half made.
"""

from typing import Any

import redis
from redis.exceptions import NoPermissionError

from cardhockey.config import Config
from cardhockey.findings import Finding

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


def check(client: redis.Redis, config: Config) -> Finding:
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
