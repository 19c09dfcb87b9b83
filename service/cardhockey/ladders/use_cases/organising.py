"""What organisers and members ask of a ladder."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardhockey.accounts.rules import players
from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import limits
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.commits import Change
from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.members import Entrant, is_player
from cardhockey.contests.rules.refusals import NotAnEntrant
from cardhockey.contests.rules.rosters.values import label_key
from cardhockey.contests.use_cases import hand_ins
from cardhockey.contests.use_cases.enrolment import ladder_roll
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import new_id
from cardhockey.ladders.jobs import directing
from cardhockey.ladders.rules import decisions
from cardhockey.ladders.rules.events import Events, LadderDeleted
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.rules.terms import Terms
from cardhockey.ladders.use_cases import changes
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.use_cases import access
from cardhockey.submissions.use_cases.uploading import budget, require_sandbox
from cardhockey.tournaments.use_cases.organising import MAX_NAME_LENGTH, check_to_come


def create(service: Service, caller: Caller, terms: Terms) -> Ladder:
    def begin() -> Change[Ladder]:
        config, chosen = service.config, budget(service, terms.move_fuel, terms.memory_mb)
        require_sandbox(service)
        check_to_come(service, "closes_at", terms.closes_at)
        whole = replace(
            terms,
            name=players.clean_name(terms.name, MAX_NAME_LENGTH),
            move_fuel=chosen.move_fuel,
            memory_mb=chosen.memory_mb,
            max_members=config.max_tournament_entrants // 2 * 2,  # so that the final takes all
            pairs_to_settle=max(config.ladder_pairs_to_settle, 1),
        )
        request = Request(decisions.create(whole, caller.player, draw_seed()), caller.player)
        held = service.ladders.lists.size(f"open:{caller.player}")
        limits.check_room(service, "open ladders", held, config.max_open_tournaments)
        limits.spend(service, "new ladders", caller.player, config.matches_per_hour)
        return service.ladders.commit(new_id(), None, request, caller.claim)

    return service.ladders.once(caller.claim, begin).state


def invite(service: Service, caller: Caller, ladder_id: str, wishes: Sequence[str]) -> Ladder:
    def decide(ladder: Ladder) -> Events:
        return decisions.invite(ladder, _players(service, caller, "entrants", wishes))

    return _manage(service, caller, ladder_id, decide)


def name_assistants(
    service: Service, caller: Caller, ladder_id: str, wishes: Sequence[str]
) -> Ladder:
    def decide(ladder: Ladder) -> Events:
        named = _players(service, caller, "assistants", wishes)
        return decisions.name_assistants(ladder, [who.partition(":")[2] for who in named])

    return _manage(service, caller, ladder_id, decide)


def join(service: Service, caller: Caller, ladder_id: str) -> Ladder:
    me, now = f"player:{caller.player}", service.now()
    return changes.change(service, caller, ladder_id, lambda it: decisions.join(it, me, now))


def withdraw(service: Service, caller: Caller, ladder_id: str, wish: str) -> Ladder:
    def decide(ladder: Ladder) -> Events:
        me = f"player:{caller.player}"
        if wish in ("me", me) and caller.player != ladder.organiser:
            return decisions.leave(ladder, me, service.now())
        changes.require_organiser(ladder, caller.player)
        return decisions.withdraw(ladder, member_named(service, ladder, wish, caller.player))

    return changes.change(service, caller, ladder_id, decide)


def enter(service: Service, caller: Caller, ladder_id: str, wish: str, received: int) -> Ladder:
    """Make a submission the caller's current version, as soon as it is accepted."""
    me = f"player:{caller.player}"

    def decide(ladder: Ladder) -> Events:
        decisions.require_in_time(ladder, me, received)
        game = ladder.terms.ruleset
        each = hand_ins.admit(service, caller.player, wish, game)
        own = ladder.members[me].versions if me in ladder.members else ()
        awaited = [version.submission for version in own if version.verdict == "checking"]
        verdicts = hand_ins.verdicts_on(service, [each.id, *awaited], game)
        limit = service.config.ladder_entries_per_day if service.config.rate_limits else None
        bot = HandIn(each.id, each.sha256, received)
        decided = decisions.enter(ladder, me, bot, verdicts, limit)
        # Before the append, so that no crash leaves a bot that its organiser cannot read.
        access.share_source(service, each.id, ladder.organiser)
        return decided

    return changes.change(service, caller, ladder_id, decide)


def move_close(service: Service, caller: Caller, ladder_id: str, closes_at: int | None) -> Ladder:
    def decide(ladder: Ladder) -> Events:
        decided = decisions.move_close(ladder, closes_at)
        check_to_come(service, "closes_at", closes_at)
        return decided

    return _manage(service, caller, ladder_id, decide)


def extend(
    service: Service, caller: Caller, ladder_id: str, wish: str, until: int | None
) -> Ladder:
    def decide(ladder: Ladder) -> Events:
        changes.require_staff(ladder, caller.player)
        decided = decisions.extend(
            ladder, member_named(service, ladder, wish, caller.player), until
        )
        check_to_come(service, "until", until)
        if until is not None and until <= (ladder.terms.closes_at or 0):
            raise Invalid("until", "give a time after the ladder's close")
        return decided

    return changes.change(service, caller, ladder_id, decide)


def close(service: Service, caller: Caller, ladder_id: str) -> Ladder:
    """The final begins before this returns, unless something has to be waited for."""
    _manage(service, caller, ladder_id, lambda ladder: decisions.close(ladder, service.now()))
    directing.direct(service, ladder_id, grace_ms=0)
    return service.ladders.get(ladder_id)


def delete(service: Service, caller: Caller, ladder_id: str) -> None:
    _manage(service, caller, ladder_id, lambda _: (LadderDeleted(),))


def member_named(service: Service, ladder: Ladder, wish: str, player: str) -> Entrant:
    """`me`, `player:ID` or, for the staff, a roster's label."""
    if wish == "me":
        return f"player:{player}"
    if wish in ladder.members or not ladder.is_staff(player):
        return wish
    if holder := ladder_roll(service, ladder).holders().get(label_key(wish)):
        return holder.entrant
    raise NotAnEntrant(f"{wish[:80]!r} is neither a member of this ladder nor a label of one.")


def _manage(
    service: Service, caller: Caller, ladder_id: str, decide: Callable[[Ladder], Events]
) -> Ladder:
    def as_organiser(ladder: Ladder) -> Events:
        changes.require_organiser(ladder, caller.player)
        return decide(ladder)

    return changes.change(service, caller, ladder_id, as_organiser)


def _players(service: Service, caller: Caller, field: str, wishes: Sequence[str]) -> list[Entrant]:
    named = [f"player:{caller.player}" if wish == "me" else wish for wish in wishes]
    known = accounts.profiles(service, (who.partition(":")[2] for who in named))
    for place, who in enumerate(named):
        if not is_player(who) or who.partition(":")[2] not in known:
            raise Invalid(f"{field}.{place}", "no player has that id")
    return named
