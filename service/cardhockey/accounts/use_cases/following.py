"""Waiting for something to change, for as long as the follower's token holds."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cardhockey.accounts.rules.tokens import Bearer, token_topic
from cardhockey.accounts.use_cases import tokens
from cardhockey.news import Inbox, News, Wake
from cardhockey.service import Service


class Follower:
    """A request that sleeps until it hears of its topic or of its token."""

    def __init__(self, service: Service, topic: str, bearer: Bearer | None) -> None:
        self._service, self._topic, self._bearer = service, topic, bearer
        self._asleep = threading.Lock()  # released to wake: much lighter than an Event
        self._asleep.acquire()
        self.inbox = Inbox(bearer and bearer.player, self._rouse)

    def _rouse(self) -> None:
        with suppress(RuntimeError):  # it has been woken already
            self._asleep.release()

    def wait(self, seconds: float) -> News | None:
        """The news since the last wait, or None if all is quiet."""
        if not self._asleep.acquire(timeout=max(seconds, 0)):
            return None
        news = (heard := self.inbox.heard).pop(self._topic, None)
        if heard and self._bearer and heard.pop(token_topic(self._bearer.digest), None):
            tokens.check_unrevoked(self._service, self._bearer)
        return news


@contextmanager
def subscribe(service: Service, topic: str, bearer: Bearer | None) -> Iterator[Follower]:
    """Subscribe first and read second, or a change can slip in between.

    Check the token after subscribing too: a revocation just before it was not heard.
    """
    follower = Follower(service, topic, bearer)
    topics = [topic, token_topic(bearer.digest)] if bearer else [topic]
    service.hub.add(follower.inbox.wake, *topics)
    try:
        yield follower
    finally:
        service.hub.remove(follower.inbox.wake, *topics)


def watch(service: Service, wake: Wake, topic: str) -> None:
    """As `subscribe`, for one who follows many topics and keeps no thread waiting for them."""
    service.hub.add(wake, topic)


def unwatch(service: Service, wake: Wake, topic: str) -> None:
    service.hub.remove(wake, topic)


def is_stopping(service: Service) -> bool:
    return service.hub.closed


def start_listening(service: Service) -> None:
    """Begin to hear notices, which an API process needs before anyone can follow."""
    service.hub.start()


def stop_listening(service: Service) -> None:
    """Every subscription is woken, and finds that the process `is_stopping`."""
    service.hub.close()
