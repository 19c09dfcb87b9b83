"""What organisers and members ask of a ladder."""

from collections.abc import Mapping
from dataclasses import replace

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases.players import profiles
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.commits import Change, Commit
from cardhockey.contests.rules.members import Membership, Records
from cardhockey.contests.use_cases.enrolment import carry_over, source_of
from cardhockey.contests.use_cases.terms import charge_for_new, check_to_come, checked
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import bot_of, new_id, submission_of
from cardhockey.ladders.jobs import directing
from cardhockey.ladders.rules import decisions
from cardhockey.ladders.rules.events import (
    AssistantsNamed,
    Event,
    Events,
    MembersInvited,
    MembersJoined,
    MemberWithdrew,
)
from cardhockey.ladders.rules.state import Ladder, fold
from cardhockey.ladders.rules.terms import Terms
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.matches.use_cases.bots import known_bot
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.use_cases import access
from cardhockey.submissions.use_cases.uploading import require_sandbox


def create(
    service: Service, caller: Caller, asked: Json, accounts_from: str | None = None
) -> Ladder:
    """With `accounts_from` it is the next ladder of a class, and by default like the last."""

    def begin() -> Change[Ladder]:
        config, me = service.config, caller.player
        carried = carry_over(service, me, accounts_from, needed=False)
        last = service.ladders.find(accounts_from) if accounts_from else None
        terms = _terms(service, asked, last)
        require_sandbox(service, terms.ruleset)
        whole = replace(
            checked(service, LADDER, terms),
            baselines=tuple(
                _baseline(service, me, terms.ruleset, named, f"baselines.{place}")
                for place, named in enumerate(terms.baselines)
            ),
            max_members=config.max_tournament_entrants // 2 * 2,  # so that the final takes all
            pairs_to_settle=max(config.ladder_pairs_to_settle, 1),
        )
        id_, first = new_id(), decisions.create(whole, me, draw_seed())
        source = source_of(service, me, accounts_from) if accounts_from else None
        first += _others_of(service, source) if source else ()
        charge_for_new(service, service.ladders, me)
        ladder = fold(id_, [Commit(len(first), service.now(), 0, me, first)], None)
        request = carried.after(service, LADDER, ladder, first)
        request = _keeping_out(service, id_, source, request) if source else request
        return service.ladders.commit(id_, None, request, caller.claim)

    return service.ladders.once(caller.claim, begin).state


def _terms(service: Service, asked: Json, last: Ladder | None) -> Terms:
    config = service.config
    terms = Terms(
        baseline_pairs=config.ladder_baseline_pairs, final_matches=config.ladder_final_matches
    )
    if last:
        same_game = asked.get("ruleset", last.terms.ruleset) == last.terms.ruleset
        options = last.terms.options if same_game else {}
        terms = replace(last.terms, name=terms.name, closes_at=None, options=options)
    return replace(terms, **asked)


def _others_of(service: Service, source: Membership) -> Events:
    """The assistants stay on. Members with accounts of their own are asked again."""
    guests = [it for it in source.members if it in source.entered and not source.enrolled.has(it)]
    staff = [f"player:{each}" for each in source.staff.assistants]
    ids = (who.removeprefix("player:") for who in (*guests, *staff))
    existing = {f"player:{each}" for each in profiles(service, ids)}
    assistants = tuple(who.removeprefix("player:") for who in staff if who in existing)
    invited = tuple(who for who in guests if who in existing)
    events = (AssistantsNamed(assistants),) * bool(assistants)
    return *events, *(MembersInvited(invited),) * bool(invited)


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


def _keeping_out(
    service: Service, ladder_id: str, source: Membership, request: Request[Event]
) -> Request[Event]:
    """Whom the staff withdrew starts out withdrawn, so that no list brings them back."""
    removed, member_for = {*source.removed} - {*source.entered}, source.enrolled.member_for
    out = tuple(it.entrant for it in source.students() if member_for(it.entrant) in removed)
    if not out:
        return request
    events = *request.commands, MembersJoined((), enrolled=out), *map(MemberWithdrew, out)
    records = service.records.writing(ladder_id, Records({it: source.record_of(it) for it in out}))
    return request._replace(commands=events, writes=[*request.writes, *records])
