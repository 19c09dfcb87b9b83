"""What organisers and members ask of a ladder."""

from collections.abc import Mapping
from dataclasses import replace

from cardhockey.accounts.rules.players import Caller
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.commits import Change
from cardhockey.contests.use_cases.terms import charge_for_new, check_to_come, checked
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import bot_of, new_id, submission_of
from cardhockey.ladders.jobs import directing
from cardhockey.ladders.rules import decisions
from cardhockey.ladders.rules.events import Events
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.rules.terms import Terms
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.matches.use_cases.bots import known_bot
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.use_cases import access
from cardhockey.submissions.use_cases.uploading import require_sandbox


def create(service: Service, caller: Caller, terms: Terms) -> Ladder:
    def begin() -> Change[Ladder]:
        config = service.config
        require_sandbox(service, terms.ruleset)
        whole = replace(
            checked(service, LADDER, terms),
            baselines=tuple(
                _baseline(service, caller.player, terms.ruleset, named, f"baselines.{place}")
                for place, named in enumerate(terms.baselines)
            ),
            max_members=config.max_tournament_entrants // 2 * 2,  # so that the final takes all
            pairs_to_settle=max(config.ladder_pairs_to_settle, 1),
        )
        request = Request(decisions.create(whole, caller.player, draw_seed()), caller.player)
        charge_for_new(service, service.ladders, caller.player)
        return service.ladders.commit(new_id(), None, request, caller.claim)

    return service.ladders.once(caller.claim, begin).state


def _baseline(service: Service, organiser: str, ruleset: str, named: str, field: str) -> str:
    named = bot_of(named) if service.submissions.find(named) else named
    bot = known_bot(service, named, field, organiser, ruleset)
    if bot not in HOUSE_BOTS and not (
        submission_of(bot) and access.find(service, bot).owner == organiser
    ):
        raise Invalid(field, "name a house bot, or an upload of your own")
    return f"bot:{bot}"


def extend(
    service: Service, caller: Caller, ladder_id: str, asked: str, until: int | None
) -> Ladder:
    def decide(ladder: Ladder) -> Events:
        ladder.staff.require(caller.player)
        decided = decisions.extend(
            ladder, LADDER.membership(service, ladder).named(asked, caller.player), until
        )
        check_to_come(service, "until", until)
        if until is not None and until <= (ladder.terms.closes_at or 0):
            raise Invalid("until", "give a time after the ladder's close")
        return decided

    return LADDER.change(service, caller, ladder_id, decide)


def size_final(service: Service, caller: Caller, ladder_id: str, size: Mapping[str, int]) -> Ladder:
    return LADDER.manage(service, caller, ladder_id, lambda it: decisions.size_final(it, **size))


def close(service: Service, caller: Caller, ladder_id: str) -> Ladder:
    """The final begins before this returns, unless something has to be waited for."""
    LADDER.manage(service, caller, ladder_id, lambda ladder: decisions.close(ladder, service.now()))
    directing.direct(service, ladder_id, grace_ms=0)
    return service.ladders.get(ladder_id)
