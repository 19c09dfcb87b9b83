"""What a follower is woken with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias


@dataclass(slots=True)
class News:
    """All the followers of a topic in one process get the same one."""

    about: str = ""  # the id of what changed
    state: Any = None  # of the topic's own stream. Without it, a follower must read the store
    shared: Any = None  # what the first follower made of it, for the others to use


Wake: TypeAlias = Callable[[str, News], None]  # given the topic. It must not block


def gather(heard: dict[str, News], topic: str, news: News) -> None:
    """Keep one piece of news that stands for all on a topic. They may come in any order."""
    if (earlier := heard.setdefault(topic, news)) is not news:
        if earlier.state is None or news.state is None:
            heard[topic] = News(news.about)
        else:
            heard[topic] = max(earlier, news, key=lambda each: each.state.last.version)
