"""Whether the service can do its work, and how far behind the workers are."""

import logging
from typing import NamedTuple

from redis import RedisError, ResponseError
from redis.exceptions import OutOfMemoryError, ReadOnlyError

from cardhockey.app.service import Service
from cardhockey.refusals import Unavailable
from cardhockey.store.database import NewerFormat
from cardhockey.store.due import LANES

log = logging.getLogger(__name__)

StoreError = RedisError  # any use case may raise this

# What Redis answers while it cannot serve, as opposed to a mistake of ours.
_NOT_SERVING = ("MISCONF", "BUSY", "LOADING", "OOM", "READONLY", "MASTERDOWN", "NOREPLICAS")


class Backlog(NamedTuple):
    jobs: int
    overdue_seconds: float
    parked: int
    has_worker: bool


def check_format(service: Service) -> None:
    try:
        service.db.check_format()
    except NewerFormat as error:
        raise Unavailable(str(error), 60) from None


def check_ready(service: Service) -> None:
    check_format(service)
    if service.hub.closed:
        raise Unavailable("This process is stopping.")
    if not service.due.has_worker("live"):
        raise Unavailable("No worker is alive, so bots would not move. Start `cardhockey worker`.")


def backlogs(service: Service) -> dict[str, Backlog]:
    """By queue."""
    due = service.due
    return {
        lane: Backlog(
            due.count_waiting(lane),
            due.overdue_ms(lane) / 1000,
            due.count_parked(lane),
            due.has_worker(lane),
        )
        for lane in LANES
    }


def outage(error: StoreError) -> Unavailable | None:
    """The refusal for an error that will pass, or None if it is a mistake of ours."""
    passing = isinstance(error, OutOfMemoryError | ReadOnlyError) or any(
        word in str(error) for word in _NOT_SERVING
    )
    if isinstance(error, ResponseError) and not passing:
        return None
    log.warning("Redis cannot serve: %s", type(error).__name__)
    return Unavailable(
        "The store is not available just now. Send the request again, with the same"
        " version or Idempotency-Key."
    )
