"""The uploaded bots that a worker has loaded. They run in its sandbox, and nowhere else."""

import logging
import os
import threading
import time
from collections.abc import Callable, Collection, Hashable
from functools import partial

from cachetools import LRUCache

from cardhockey import engine
from cardhockey.config import Config
from cardhockey.engine.rulesets import RULESETS
from cardhockey.runners.running import HostedBot
from cardhockey.runners.sandbox import build
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sandbox.room import Room
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import MAX_PROGRAM_BYTES, Sandbox, weight_of
from cardhockey.runners.sources import Source
from cardhockey.submissions.rules.packages import Package

SWITCHED_OFF = "The operator has switched uploaded bots off on this server."
BUILDING = "The sandbox is being built."
_REBUILD_SECONDS = 60.0  # after a build has failed

_log = logging.getLogger(__name__)


def sandbox_games() -> tuple[str, ...]:
    """The sandbox is built with the engine's own rule sets, and with none from elsewhere."""
    ours = (rules for rules in RULESETS.values() if rules.__module__.startswith(engine.__name__))
    return tuple(rules.id for rules in ours)


class UploadedBots:
    """Making one starts nothing. Only a worker's own thread may ask for bots."""

    def __init__(self, config: Config) -> None:
        self._enabled = config.uploads
        self.sandbox = Sandbox.configured(config, Room.of_this_worker(config))
        self._cache = self.sandbox.cache
        self._loaded: LRUCache[tuple[str, int, Budget], tuple[HostedBot, int]] = LRUCache(
            MAX_PROGRAM_BYTES, lambda entry: entry[1]
        )
        self._builder: threading.Thread | None = None
        self._build_after = 0.0
        self._build_failure: str | None = None
        self._closed = threading.Event()

    def why_unavailable(self) -> str | None:
        return build.why_unavailable() if self._enabled else SWITCHED_OFF

    def is_ready(self) -> bool:
        return self._enabled and build.is_built(self._cache)

    def trouble(self) -> str | None:
        """Why a worker that has called `prepare` cannot run bots now."""
        if not self._enabled:
            return SWITCHED_OFF
        return None if self.is_ready() else self._build_failure or BUILDING

    def foresee_trouble(self) -> str | None:
        """Why a worker that is started with these settings will not be able to."""
        if (reason := self.why_unavailable()) or self.is_ready():
            return reason
        folders = build.guest_path(self._cache).parents
        nearest = next(filter(os.path.exists, folders))
        if nearest.is_dir() and os.access(nearest, os.W_OK):
            return None
        return f"The sandbox cannot be built in {folders[0]}, which cannot be written to."

    def try_out(self) -> str | None:
        """Why the sandbox, if it is built here, does not start."""
        try:
            if self.is_ready():
                self.sandbox.start()
        except build.SandboxUnavailable as error:
            return str(error)
        finally:
            self.sandbox.close()
        return None

    def prepare(self) -> bool:
        """Whether bots can run now. A missing or damaged build is made in the background."""
        if not self._enabled:
            return False
        if build.is_built(self._cache):
            return True
        building = self._builder and self._builder.is_alive()
        if not building and time.monotonic() > self._build_after:
            self._builder = threading.Thread(target=self._build, name="sandbox build", daemon=True)
            self._builder.start()
        return False

    def get(
        self, bot_id: str, revision: int, budget: Budget, fetch: Callable[[], Package]
    ) -> HostedBot:
        """`fetch` is called unless the bot is among those that were used last."""
        if (key := (bot_id, revision, budget)) not in self._loaded:
            package = fetch()
            size = weight_of(package)
            while self._loaded.currsize + size > self._loaded.maxsize:
                self._loaded.popitem()[1][0].close()
            runner = SandboxRunner(self.sandbox, package, budget)
            self._loaded[key] = HostedBot(Source(bot_id), runner), size
        return self._loaded[key][0]

    def release(self, match: Hashable, bot_ids: Collection[str | None]) -> None:
        for key in [key for key in self._loaded if key[0] in bot_ids]:
            self._loaded[key][0].release(match)

    def close(self) -> None:
        self._closed.set()
        self.sandbox.close()
        if self._builder:
            self._builder.join(2)

    def _build(self) -> None:
        try:
            build.build(self._cache, partial(_log.info, "%s"), self._closed)
        except build.SandboxUnavailable as error:
            self._build_failure = str(error)
            self._build_after = time.monotonic() + _REBUILD_SECONDS
            if not self._closed.is_set():
                _log.error("Uploaded bots cannot run. %s", error)
