"""Hourly quotas, shared by all API processes."""

from hashlib import sha256

from cardhockey.store.database import Database

_HOUR_MS = 3_600_000


def spend(db: Database, quota: str, spender: str, allowance: int, amount: int = 1) -> int:
    """Use up part of a quota. If too little is left, return the milliseconds to its renewal."""
    key = db.key("quota", quota, sha256(spender.encode(errors="replace")).hexdigest()[:24])
    return int(db.run("spend", (key,), amount, allowance, _HOUR_MS))
