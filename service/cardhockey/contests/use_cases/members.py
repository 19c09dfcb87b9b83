"""Who is in a contest and who runs it, and what the staff do about a member's name and records."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from cardhockey.accounts.rules.players import SERVICE, Caller, clean_name
from cardhockey.accounts.use_cases.players import (
    change_settings,
    delete_account,
    invitee,
    suspended,
)
from cardhockey.contests.rules.members import Membership, Records
from cardhockey.contests.rules.refusals import NotAnEntrant, NotTheOrganiser
from cardhockey.contests.rules.rosters.names import is_made_up, made_up_names
from cardhockey.contests.rules.rosters.values import label_key
from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases.kinds import Kind, contests_of
from cardhockey.engine import Refusal
from cardhockey.ids import Entrant, is_player
from cardhockey.matches.use_cases.bots import known_bot
from cardhockey.matches.use_cases.listings import require_whole
from cardhockey.paging import Page, page_of
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.repository import E
from cardhockey.submissions.use_cases.owning import erase_all, follow_name, show_as


def listed(
    service: Service,
    kind: Kind[S, E],
    player: str | None,
    status: Collection[str] = (),
    cursor: str | None = None,
    limit: int = 50,
) -> Page[Any]:
    """The summaries of a player's contests, or with no player of the public ones."""
    require_whole(service)
    walk = kind.store(service).lists.walk(f"of:{player}" if player else "public", cursor)
    now, hidden = service.now(), () if player else suspended(service)

    def wanted(each: Any) -> bool:
        fits = not status or kind.status_of(each, now) in status
        return fits and each.organiser not in hidden and kind.may_list(service, each, player)

    return page_of(walk, wanted, limit)


def join(service: Service, kind: Kind[S, E], caller: Caller, id_: str) -> S:
    def decide(state: S) -> Sequence[E]:
        return kind.join(state, state.enrolled.member_for(f"player:{caller.player}"), service.now())

    return kind.change(service, caller, id_, decide)


def withdraw(service: Service, kind: Kind[S, E], caller: Caller, id_: str, named: str) -> S:
    def decide(state: S) -> Sequence[E]:
        membership = kind.membership(service, state)
        member = membership.account_named(named, caller.player)
        if member != f"player:{caller.player}":
            membership.staff.require_organiser(caller.player)
        elif member in membership.enrolled.teams:
            raise NotTheOrganiser("Only the staff can take a student out of a team. Ask them.")
        return kind.withdraw(state, member, caller.player, service.now())

    return kind.change(service, caller, id_, decide)


def name_assistants(
    service: Service, kind: Kind[S, E], caller: Caller, id_: str, named: Sequence[str]
) -> S:
    def decide(state: S) -> Sequence[E]:
        entrants = known_entrants(service, caller.player, "assistants", named)
        players = tuple(dict.fromkeys(who.removeprefix("player:") for who in entrants))
        is_new = players != kind.staff(service, state).assistants
        return [kind.name_assistants(players)] if is_new else []

    return kind.manage(service, caller, id_, decide)


def known_entrants(
    service: Service, me: str, field: str, named: Sequence[str], ruleset: str | None = None
) -> list[Entrant]:
    """Given a `ruleset`, bots that can play it may be named too."""
    entrants = [f"player:{me}" if each == "me" else each for each in named]
    known = service.players.profiles(who.partition(":")[2] for who in filter(is_player, entrants))
    for place, who in enumerate(entrants):
        if ruleset and not is_player(who):
            entrants[place] = f"bot:{known_bot(service, who, f'{field}.{place}', me, ruleset)}"
        elif (named_as := who.removeprefix("player:")) not in known:
            entrants[place] = f"player:{invitee(service, named_as, f'{field}.{place}')}"
    return entrants


def leave_contests(service: Service, player: str) -> None:
    """Leave no contest waiting for a deleted account, as a member or as its organiser."""
    for kind, state in contests_of(service, player):
        with suppress(Refusal):  # it has been deleted meanwhile, or is a final
            depart = partial(kind.depart, player=player, now=service.now())
            kind.change(service, SERVICE, state.id, depart)


def rename(
    service: Service, kind: Kind[S, E], player: str, id_: str, named: str, name: str
) -> None:
    """A roster's account is renamed everywhere, and anyone's own account in this contest alone."""
    own = _managed(service, kind, player, id_)
    member = own.enrolled.member_for(_account_named(own, named, player))
    name = clean_name(name, service.config.max_name_length)
    _rename(service, own, member, name, hiding=False)
    _name_bots(service, kind, id_, {member: name} if member in own.labels else {})
    service.players.announce()


def hide_names(service: Service, kind: Kind[S, E], player: str, id_: str) -> None:
    """Make up a name for everyone from a roster, and for whoever a roster adds later."""
    own = _managed(service, kind, player, id_)
    service.db.write(service.records.writing(own.contest, Records(naming="")))
    for member, name in (names := made_up_names(own.labels, 1, own.secret)).items():
        _rename(service, own, member, name, hiding=True)
    _name_bots(service, kind, id_, names)
    service.players.announce()


@even_when_full()
def erase(service: Service, kind: Kind[S, E], player: str, id_: str, named: str) -> None:
    """An account that a roster opened goes too, unless another contest has it."""
    own = _managed(service, kind, player, id_)
    theirs = _erased_with(own, _account_named(own, named, player))
    for who in theirs:
        kind.change(service, Caller(player), id_, partial(kind.let_go, service, member=who))
        kind.redact(service, id_, who)
    service.db.write([service.records.erasure(own.contest, theirs)])
    service.players.announce()
    for who in filter(own.enrolled.has, theirs):
        if not _is_in_a_contest(service, who):
            delete_account(service, who.removeprefix("player:"))
    erase_left_behind(service, theirs)


def _erased_with(own: Membership, account: Entrant) -> list[Entrant]:
    """A team goes with its students, and with the last of them. It comes last."""
    record, team = own.record_of(account), own.enrolled.teams.get(account)
    if record.is_team:
        return [*own.enrolled.students_of(account), account]
    # A student who deleted their account and was listed again has had two.
    same = (who for who, it in own.labels.items() if label_key(it) == label_key(record.label or ""))
    theirs = list({account, *(who for who in same if not own.record_of(who).is_team)})
    if team and all(who in theirs or own.is_erased(who) for who in own.enrolled.students_of(team)):
        return [*theirs, team]
    return theirs


def erase_left_behind(service: Service, entrants: Iterable[Entrant]) -> None:
    """A contest has let go of these, so the sources of those who have no account can go."""
    players = {who.removeprefix("player:") for who in filter(is_player, entrants)}
    for player in players - service.players.profiles(players).keys():
        erase_all(service, player)
        service.bot_logs.erase(player)


def _managed(service: Service, kind: Kind[S, E], player: str, id_: str) -> Membership:
    state = kind.get_for_staff(service, id_, player)
    kind.require_own_records(service, state)
    return kind.membership(service, state)


def _account_named(own: Membership, named: str, viewer: str) -> Entrant:
    member = own.account_named(named, viewer)
    if is_player(member) and (member in own.members or own.enrolled.has(member)):
        return member
    raise NotAnEntrant(f"{named[:80]!r} is neither a member nor the label of one.")


def _rename(service: Service, own: Membership, member: Entrant, name: str, *, hiding: bool) -> None:
    """The alias holds whatever the member calls their account later."""
    player, from_roster = member.removeprefix("player:"), own.record_of(member).label
    if (account := service.players.get(player)) is None:
        return
    called = account["name"]
    others = (kind.membership(service, state) for kind, state in contests_of(service, player))
    sharing = (
        it
        for it in others
        if it.staff.organiser == own.staff.organiser and it.record_of(member).label
    )
    for each in {it.contest: it for it in (own, *(sharing if from_roster else ()))}.values():
        old, new = each.records.of.get(member), each.record_of(member)._replace(alias=name)
        may_be_real = not new.real_name if hiding else new.real_name is None
        if from_roster and may_be_real and not is_made_up(called):
            new = new._replace(real_name=called)
        service.records.amend(each.contest, member, old, new)
    if from_roster and called != name:  # last, so that a request can be sent again
        follow_name(service, player, called, name)
        change_settings(service, player, {"name": name})


def _name_bots(service: Service, kind: Kind[S, E], id_: str, names: Mapping[Entrant, str]) -> None:
    """Or a student could show any name in the contest's matches, as their bot's."""
    bots = kind.all_handed_in(kind.get(service, id_))
    for member, name in names.items():
        for each in bots.get(member, ()):
            show_as(service, each.submission, name)


def _is_in_a_contest(service: Service, member: Entrant) -> bool:
    """Apart from those that have erased them."""
    contests = contests_of(service, member.removeprefix("player:"))
    found = (kind.membership(service, state) for kind, state in contests)
    return not all(each.is_erased(member) for each in found)
