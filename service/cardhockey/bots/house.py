"""The bots that every server has."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cardhockey.bots.base import Bot
from cardhockey.bots.simple import CounterBot, GreedyBot, RandomBot


class BotSpec(NamedTuple):
    id: str
    name: str
    avatar: str
    make: Callable[[], Bot]  # a fresh instance, for one seat of one match


def _make_expert() -> Bot:
    # The import loads numba and the compiled kernel, so only a process that plays makes it.
    from cardhockey.bots.expert.search import ExpertBot

    return ExpertBot()


HOUSE_BOTS: Mapping[str, BotSpec] = {
    spec.id: spec
    for spec in (
        BotSpec("random", "Random", "penguin", RandomBot),
        BotSpec("greedy", "Greedy", "beaver", GreedyBot),
        BotSpec("counter", "Counter", "owl", CounterBot),
        BotSpec("expert", "Expert", "wolf", _make_expert),
    )
}
EXPERT_GAMES = ("classic", "pub")  # the expert knows no others, and an analysis is its opinion
QUICK_BOTS = ("random", "greedy", "counter")  # they choose in microseconds
