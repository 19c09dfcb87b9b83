"""Which bots can take a seat."""

import time
from collections.abc import Mapping

from cardhockey.bots.house import EXPERT_GAMES, BotSpec
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import submission_of
from cardhockey.service import Service
from cardhockey.store import worker_reports
from cardhockey.submissions.use_cases import access

_LOADING_POLL_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 35.0  # a little longer than a worker gives a bot


def bots(service: Service) -> Mapping[str, BotSpec]:
    """Every bot that is installed, whether or not it can play."""
    return service.bots.specs


def ready_bots(service: Service) -> Mapping[str, BotSpec]:
    """All but those that the workers say they have not loaded."""
    unloaded = worker_reports.unloaded(service.db) if service.bots.hosted else {}
    return {bot: spec for bot, spec in bots(service).items() if bot not in unloaded}


def known_bot(service: Service, name: str, field: str, player: str, ruleset: str) -> str:
    """The id of a bot that this player can seat. If it is loading, this waits for the outcome."""
    bot = name.strip().lower().removeprefix("bot:")
    if submission_id := submission_of(bot):
        access.admit(service, player, submission_id, ruleset, field)
        return bot
    if bot not in bots(service):
        raise Invalid(field, f"no bot has that name: choose from {', '.join(ready_bots(service))}")
    if bot == "expert" and ruleset not in EXPERT_GAMES:
        raise Invalid(field, f"the expert cannot play {ruleset}: choose another bot")
    if bot in service.bots.hosted and (cause := _load_failure(service, bot)):
        raise Invalid(field, f"bot:{bot} did not load. {cause} The server's log has the details")
    return bot


def _load_failure(service: Service, bot: str) -> str | None:
    give_up_at = time.monotonic() + _LONGEST_WAIT_SECONDS
    while (cause := worker_reports.unloaded(service.db).get(bot, "")) is None:
        if time.monotonic() > give_up_at:
            return "It is still loading."
        time.sleep(_LOADING_POLL_SECONDS)
    return cause or None
