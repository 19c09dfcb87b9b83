"""Whether the service can do its work, and how far behind the workers are."""

import logging
from collections.abc import Callable

from redis import RedisError

from cardhockey.refusals import Unavailable
from cardhockey.service import Service
from cardhockey.store.database import NewerFormat
from cardhockey.store.due import LANES, Lane
from cardhockey.store.troubles import trouble_of

log = logging.getLogger(__name__)

StoreError = RedisError  # any use case may raise this


def refuse_data_loss(service: Service) -> None:
    """Whatever serves or writes calls this first. It does not touch Redis."""
    if service.config.redis_url and not service.config.allow_data_loss:
        service.db.refuse_data_loss()


def check_format(service: Service) -> None:
    try:
        service.db.check_format()
    except NewerFormat as error:
        raise Unavailable(str(error), 60) from None


def check_ready(service: Service) -> None:
    try:
        check_format(service)
        service.db.check_writable()
    except StoreError as error:
        if trouble := trouble_of(error):
            raise Unavailable(" ".join(trouble)) from None
        raise
    if service.hub.closed:
        raise Unavailable("This process is stopping.")
    if not service.due.has_worker("live"):
        raise Unavailable("No worker is alive, so bots would not move. Start `cardhockey worker`.")


def backlogs(service: Service) -> dict[str, dict[str, float]]:
    """Each measure, by queue."""
    measures: dict[str, Callable[[Lane], float]] = {
        "queue_depth": service.due.count_waiting,
        "oldest_due_seconds": lambda lane: service.due.overdue_ms(lane) / 1000,
        "parked_jobs": service.due.count_parked,
        "worker_alive": service.due.has_worker,
    }
    return {name: {lane: measure(lane) for lane in LANES} for name, measure in measures.items()}


def outage(error: StoreError) -> Unavailable | None:
    """The refusal for an error that will pass, or None if it is a mistake of ours."""
    if (trouble := trouble_of(error)) is None:
        return None
    log.warning("Redis cannot serve: %s. %s", type(error).__name__, trouble.cause)
    return Unavailable(
        f"{trouble.cause} Send the request again, with the same version or Idempotency-Key."
    )
