"""Quotas, shared by all processes. Each is renewed whole, one period after its first use."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from cardhockey.config import DAY_MS, Config
from cardhockey.refusals import RateLimited
from cardhockey.store.database import Database, Write

HOUR_MS = 3_600_000


class Quota(NamedTuple):
    name: str
    allowance: int
    period_ms: int
    refusal: str


class Charge(NamedTuple):
    quota: Quota
    spender: str
    amount: int = 1
    refusable: bool = True  # if not, it is only counted, so that later charges are refused


def storage(config: Config) -> Quota:
    """Bytes of Redis's memory."""
    megabytes = config.storage_mb_per_day
    refusal = f"This would pass the limit of {megabytes:,g} MB stored a day for one account."
    return Quota("storage", round(megabytes * 1e6), DAY_MS, f"{refusal} Try later, or with less.")


SANDBOX = Quota("sandbox", 0, DAY_MS, "")  # milliseconds, which are counted and never refused


def spent(db: Database, quota: Quota, spenders: Sequence[str]) -> list[int]:
    keys = [_key(db, Charge(quota, each)) for each in spenders]
    return [int(each or 0) for each in db.call("MGET", *keys)]


def spend(db: Database, charge: Charge) -> None:
    """Use up part of a quota now, or raise `RateLimited`."""
    _ask(db, charge, "spend")


def spend_later(db: Database, charge: Charge) -> list[Write]:
    """As `spend`, but it is used up only when these writes are made, with what it pays for."""
    if charge.refusable:
        _ask(db, charge, "check")
    key, period = _key(db, charge), str(charge.quota.period_ms)
    return [("SET", key, "0", "NX", "PX", period), ("INCRBY", key, str(charge.amount))]


def _ask(db: Database, charge: Charge, action: str) -> None:
    _, allowance, period_ms, refusal = charge.quota
    if wait_ms := db.run("spend", [_key(db, charge)], charge.amount, allowance, period_ms, action):
        raise RateLimited(refusal, wait_ms / 1000)


def _key(db: Database, charge: Charge) -> str:
    spender = sha256(charge.spender.encode(errors="replace")).hexdigest()[:24]
    return db.key("quota", charge.quota.name, spender)
