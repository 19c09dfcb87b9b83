"""Waiting for something to change, for as long as the follower's token holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from cardhockey.accounts.rules.tokens import Bearer, token_topic
from cardhockey.accounts.use_cases import tokens
from cardhockey.commits import Folded
from cardhockey.service import Service
from cardhockey.store.pubsub import Hearer

# Waits so many seconds. It gives the latest notice's note, "" if anything may have changed, or None
# if all is quiet.
Wait: TypeAlias = Callable[[float], str | None]


@contextmanager
def subscribe(service: Service, topic: str, bearer: Bearer | None) -> Iterator[Wait]:
    """Subscribe first and read second, or a change can slip in between.

    Check the token after subscribing too: a revocation just before it was not heard.
    """

    def wait(seconds: float) -> str | None:
        heard = follower.wait(seconds)
        if not heard:
            return None
        if heard.keys() == {topic}:
            return heard[topic]
        tokens.check_unrevoked(service, bearer)
        return ""

    topics = [topic, token_topic(bearer.digest)] if bearer else [topic]
    with service.hub.follow(*topics) as follower:
        yield wait


def watch(service: Service, wake: Hearer, topic: str) -> None:
    """As `subscribe`, for one who follows many topics and keeps no thread waiting for them."""
    service.hub.add(wake, topic)


def unwatch(service: Service, wake: Hearer, topic: str) -> None:
    service.hub.remove(wake, topic)


def note_for(state: Folded) -> str:
    """What a follower who has just made this state need not wait to be told."""
    return f"{state.last.head}\t"


def is_stopping(service: Service) -> bool:
    return service.hub.closed


def start_listening(service: Service) -> None:
    """Begin to hear notices, which an API process needs before anyone can follow."""
    service.hub.start()


def stop_listening(service: Service) -> None:
    """Every subscription is woken, and finds that the process `is_stopping`."""
    service.hub.close()
