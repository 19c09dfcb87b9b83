"""Per-player quotas. CARDHOCKEY_RATE_LIMITS=off lifts them all."""

from cardhockey.refusals import LimitReached
from cardhockey.service import Service
from cardhockey.store import quotas


def spend(service: Service, what: str, spender: str, per_hour: int, amount: int = 1) -> None:
    """Count something that a player or an address may do so many times an hour."""
    if service.config.rate_limits:
        refusal = f"The limit is {per_hour} {what} an hour. Try later."
        quota = quotas.Quota(what, per_hour, quotas.HOUR_MS, refusal)
        quotas.spend(service.db, quotas.Charge(quota, spender, amount))


def spend_storage(service: Service, spender: str, size: int) -> None:
    """Count bytes that are stored outside any stream. The repository counts the rest."""
    service.db.require_room()
    if service.config.rate_limits:
        quotas.spend(service.db, quotas.Charge(quotas.storage(service.config), spender, size))


def check_room(service: Service, what: str, held: int, limit: int) -> None:
    """Refuse one more of something that a player may hold only so many of."""
    if service.config.rate_limits and held >= limit:
        raise LimitReached(f"The limit is {limit} {what} at once. End one first.", 60)
