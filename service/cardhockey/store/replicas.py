"""Holding Redis's replies back until its replicas have whatever those replies could tell of."""

from collections.abc import Callable, Sequence
from typing import Any

import redis

from cardhockey.store.connection import sentinels_of
from cardhockey.store.group_commit import Command
from cardhockey.store.troubles import NotReplicated

WAIT_MS = 2_000


class Replicas:
    """Reads wait as well as writes.

    Otherwise a resend could be told that its first copy is stored, or a follower be shown a card,
    on the strength of a write that a failover then loses.
    """

    def __init__(self, client: redis.Redis, least: int, channel: str) -> None:
        self._sentinels = sentinels_of(client)
        self._least = least
        self._channel = channel

    @property
    def needed(self) -> int:
        """A planned failover promotes any replica, while the rest still follow the old primary."""
        return max(self._least, self._sentinels.candidates if self._sentinels else 0)

    def send(
        self, pipe: Callable[[Sequence[Command]], list[Any]], commands: Sequence[Command]
    ) -> list[Any]:
        if self._sentinels:
            self._sentinels.find_primary()  # until then, the candidates are not known
        # WAIT covers only what came before this connection's last write. A message counts as
        # one, and unlike others it costs no fsync and gets through when Redis is full.
        needed = self.needed
        fence = ("PUBLISH", self._channel, ""), ("WAIT", needed, WAIT_MS)
        *replies, published, confirmed = pipe([*commands, *fence])
        for reply in (published, confirmed):
            if isinstance(reply, Exception):
                raise redis.ConnectionError(f"Redis cannot wait for its replicas: {reply}")
        if confirmed < needed:
            raise NotReplicated(f"Replicas that answered in time: {confirmed} of {needed}.")
        return replies
