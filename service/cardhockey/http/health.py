"""Whether the service can do its work, and how far behind the workers are."""

import logging
from typing import NamedTuple

from redis import RedisError

from cardhockey.refusals import Unavailable
from cardhockey.service import Service
from cardhockey.store.database import NewerFormat
from cardhockey.store.database import even_when_full as even_when_full
from cardhockey.store.due import LANES
from cardhockey.store.troubles import trouble_of

log = logging.getLogger(__name__)

StoreError = RedisError  # any use case may raise this


class Backlog(NamedTuple):
    jobs: int
    overdue_seconds: float
    parked: int
    has_worker: bool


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
    if (trouble := trouble_of(error)) is None:
        return None
    log.warning("Redis cannot serve: %s. %s", type(error).__name__, trouble.cause)
    return Unavailable(
        f"{trouble.cause} Send the request again, with the same version or Idempotency-Key."
    )
