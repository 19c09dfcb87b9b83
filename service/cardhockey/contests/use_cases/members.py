"""What the staff of any contest do about a member's name and records."""

from typing import Any

from cardhockey.accounts.rules import players
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.contests.rules.members import Entrant, Records, is_player
from cardhockey.contests.rules.membership import Membership
from cardhockey.contests.rules.refusals import NotAnEntrant
from cardhockey.contests.rules.rosters.values import is_made_up, label_key, made_up_name
from cardhockey.contests.use_cases.enrolment import Enrolment, find_roll
from cardhockey.matches.use_cases import departures
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.submissions.use_cases.owning import erase_left_behind, follow_name


def rename(service: Service, contest: Enrolment[Any, Any], wish: str, name: str) -> None:
    """A roster's account is renamed everywhere, and anyone's own account in this contest alone."""
    roll, name = contest.staff_roll(), players.clean_name(name, service.config.max_name_length)
    member = _member_named(roll, wish)
    record = roll.record_of(member)
    if record.label:
        _rename_account(service, roll, member, name)
    else:
        old = roll.records.of.get(member)
        service.records.amend(roll.contest, member, old, record._replace(alias=name))
        service.players.announce()


def hide_names(service: Service, contest: Enrolment[Any, Any]) -> None:
    """Make up a name for everyone from a roster, and for whoever a roster adds later."""
    roll = contest.staff_roll()
    service.db.write(service.records.writing(roll.contest, Records(naming="")))
    places = roll.places
    for member in roll.labels:
        _rename_account(service, roll, member, made_up_name(places[member]))


@even_when_full()
def erase(service: Service, contest: Enrolment[Any, Any], wish: str) -> None:
    """An account that a roster opened goes too, unless another contest has it."""
    roll = contest.staff_roll()
    member = _member_named(roll, wish)
    # A student who deleted their account and was listed again has had two.
    label = label_key(roll.record_of(member).label or "")
    accounts_of = {member, *(who for who, it in roll.labels.items() if label_key(it) == label)}
    for who in accounts_of:
        contest.release(who)
    service.db.write([service.records.erasure(roll.contest, accounts_of)])
    service.players.announce()
    for who in filter(roll.enrolled.has, accounts_of):
        if not _is_in_a_contest(service, who):
            departures.delete_account(service, who.removeprefix("player:"))
    erase_left_behind(service, accounts_of)


def _member_named(roll: Membership, wish: str) -> Entrant:
    if is_player(wish) and (wish in roll.members or roll.enrolled.has(wish)):
        return wish
    if holder := roll.holders().get(label_key(wish)):
        return holder.entrant
    raise NotAnEntrant(f"{wish[:80]!r} is neither a member nor the label of one.")


def _rename_account(service: Service, roll: Membership, member: Entrant, name: str) -> None:
    """The account comes last, so that a request that was cut short can be sent again."""
    player, record = member.removeprefix("player:"), roll.record_of(member)
    profile = accounts.profiles(service, [player]).get(player)
    if profile is None or profile.name == name:
        return
    if record.real_name is None and not is_made_up(profile.name):
        service.records.amend(roll.contest, member, record, record._replace(real_name=profile.name))
    follow_name(service, player, profile.name, name)
    accounts.change_settings(service, player, {"name": name})


def _is_in_a_contest(service: Service, member: Entrant) -> bool:
    """Apart from those that have erased them."""
    name = f"of:{member.removeprefix('player:')}"
    places = (*service.ladders.lists.positions(name), *service.tournaments.lists.positions(name))
    rolls = filter(None, (find_roll(service, id_at(place)) for place in places))
    return any(member in roll.records.of or not roll.enrolled.has(member) for roll in rolls)
