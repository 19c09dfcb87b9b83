"""Waiting for something to change, for as long as the follower's token holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardhockey.accounts.rules.players import Bearer
from cardhockey.accounts.store.players import token_topic
from cardhockey.accounts.use_cases import tokens
from cardhockey.commits import Folded
from cardhockey.service import Service
from cardhockey.store.pubsub import Follower, Hearer


class Subscription:
    def __init__(
        self, service: Service, topic: str, bearer: Bearer | None, follower: Follower
    ) -> None:
        self._service = service
        self._topic = topic
        self._bearer = bearer
        self._follower = follower

    @property
    def closed(self) -> bool:
        """Whether this process is stopping."""
        return self._service.hub.closed

    def wait(self, seconds: float) -> str | None:
        """The latest notice's note, "" if anything may have changed, or None if all is quiet."""
        heard = self._follower.wait(seconds)
        if not heard:
            return None
        if heard.keys() == {self._topic}:
            return heard[self._topic]
        self.check_token()
        return ""

    def check_token(self) -> None:
        """Needed once after subscribing too: a revocation just before it was not heard."""
        if self._bearer:
            tokens.check_unrevoked(self._service, self._bearer)


@contextmanager
def subscribe(service: Service, topic: str, bearer: Bearer | None) -> Iterator[Subscription]:
    """Subscribe first and read second, or a change can slip in between."""
    topics = [topic, revocation_topic(bearer)] if bearer else [topic]
    with service.hub.follow(*topics) as follower:
        yield Subscription(service, topic, bearer, follower)


def watch(service: Service, wake: Hearer, topic: str) -> None:
    """As `subscribe`, for one who follows many topics and keeps no thread waiting for them."""
    service.hub.add(wake, topic)


def unwatch(service: Service, wake: Hearer, topic: str) -> None:
    service.hub.remove(wake, topic)


def note_for(state: Folded) -> str:
    """What a follower who has just made this state need not wait to be told."""
    return f"{state.last.head}\t"


def revocation_topic(bearer: Bearer) -> str:
    return token_topic(bearer.digest)


def is_stopping(service: Service) -> bool:
    return service.hub.closed


def start_listening(service: Service) -> None:
    """Begin to hear notices, which an API process needs before anyone can follow."""
    service.hub.start()


def stop_listening(service: Service) -> None:
    """Every subscription is woken, and finds itself closed."""
    service.hub.close()
