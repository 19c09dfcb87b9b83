"""Storing what is decided about a ladder."""

from collections.abc import Callable
from contextlib import suppress

from cardhockey.accounts.rules.players import SERVICE, Caller
from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.contests.use_cases import hand_ins
from cardhockey.ladders.rules import decisions
from cardhockey.ladders.rules.events import Event, Events, MembersJoined
from cardhockey.ladders.rules.evolution import fold
from cardhockey.ladders.rules.state import Ladder
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.repository import Request


def require_organiser(ladder: Ladder, player: str) -> None:
    if player != ladder.organiser:
        raise NotTheOrganiser("Only its organiser manages a ladder. Send their token.")


def require_staff(ladder: Ladder, player: str) -> None:
    if not ladder.is_staff(player):
        raise NotTheOrganiser("This is for the ladder's organiser and assistants.")


def change(
    service: Service, caller: Caller, ladder_id: str, decide: Callable[[Ladder], Events]
) -> Ladder:
    def plan(ladder: Ladder) -> Request[Event]:
        return Request(with_verdicts(service, ladder, decide(ladder)), caller.player)

    return service.ladders.change(ladder_id, plan, caller.claim).state


def with_verdicts(service: Service, ladder: Ladder, decided: Events) -> Events:
    """Whoever comes back has their versions again in the same commit."""
    if not any(isinstance(each, MembersJoined) for each in decided):
        return decided
    after = fold(ladder.id, [ladder.last._replace(events=decided)], ladder)
    return decided + judge(service, after)


def judge(service: Service, ladder: Ladder) -> Events:
    verdicts = hand_ins.verdicts_on(service, decisions.in_doubt(ladder), ladder.terms.ruleset)
    return decisions.judge(ladder, verdicts)


def leave_ladders(service: Service, player: str) -> None:
    for _, summary in service.ladders.lists.walk(f"of:{player}"):
        with suppress(NotFound):
            change(
                service,
                SERVICE,
                summary.id,
                lambda ladder: decisions.depart(ladder, player, service.now()),
            )
