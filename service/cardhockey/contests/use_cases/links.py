"""How a roster's students get into their accounts: by a link from the staff, or by a provider."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardhockey.accounts.rules import feed
from cardhockey.accounts.rules.tokens import Bearer, Token
from cardhockey.accounts.use_cases import players, signing_in
from cardhockey.contests.rules.members import Holder, Membership
from cardhockey.contests.rules.refusals import NotAnEntrant
from cardhockey.contests.rules.rosters.values import label_key
from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases import kinds
from cardhockey.contests.use_cases.kinds import Kind
from cardhockey.ids import Entrant
from cardhockey.refusals import NotFound, Unauthorized
from cardhockey.service import Service
from cardhockey.store.repository import E

_SAME_MOMENT_MS = 1_000


class Links(NamedTuple):
    codes: dict[Holder, str]
    expires_at: int


def make(
    service: Service, kind: Kind[S, E], maker: Bearer, state: S, named: Sequence[str] | None
) -> Links:
    """For these students, or with None for all who are still entered."""
    own = kind.membership(service, state)
    own.staff.require(maker.player)
    students, member_for = _students(service, own), own.enrolled.member_for
    if named is None:
        chosen = [each for who, each in students.items() if member_for(who) in own.entered]
    else:
        chosen = list(dict.fromkeys(_student_named(own, students, it, maker) for it in named))
    accounts = [each.entrant.removeprefix("player:") for each in chosen]
    codes, expires_at = signing_in.issue_codes(service, accounts, maker, state.id)
    return Links(dict(zip(chosen, codes, strict=True)), expires_at)


def tell_student(service: Service, contest_id: str, student: str, maker: str) -> None:
    """A link is being used. Refuse it if its maker could no longer make it."""
    kind, state = kinds.find(service, contest_id) or (None, None)
    own = kind and kind.membership(service, state)
    if not (kind and own and own.staff.has(maker) and f"player:{student}" in own.labels):
        raise Unauthorized("That link has been withdrawn. Ask the staff for a new one.")
    store = kind.store(service)
    used = feed.Kind[f"{store.kind}_link_used"]
    store.tell(contest_id, feed.Notice(used, (contest_id, maker), student))


def account_claimed(service: Service, contest_id: str, claims: Collection[str]) -> str | None:
    """The student whose label or address is among what a provider says of someone."""
    if (own := kinds.membership_in(service, contest_id)) is None:
        raise NotFound("No contest has that id. It may have been deleted.")
    keys, students = set(map(label_key, claims)), _students(service, own).values()
    found = [it for it in students if label_key(it.label) in keys] or [
        it for it in students if it.address and label_key(it.address) in keys
    ]
    if len(found) > 1:
        raise NotAnEntrant("Several rows of the roster could be you. Ask the staff for a link.")
    return found[0].entrant.removeprefix("player:") if found else None


def derived_tokens(service: Service, organiser: str) -> dict[str, Token]:
    """By student, the first tokens that formats 1 to 3 derived from one of this organiser's."""
    found = (kind.membership(service, it) for kind, it in kinds.contests_of(service, organiser))
    enrolled = (it.enrolled.members for it in found if it.staff.organiser == organiser)
    derived = {}
    for student in {who.removeprefix("player:") for each in enrolled for who in each}:
        for first in players.keys_of(service, student).tokens[:1]:
            opened_at = None if first.via else players.account(service, student)["created_at"]
            if opened_at is not None and first.created_at - opened_at < _SAME_MOMENT_MS:
                derived[student] = first
    return derived


def _students(service: Service, own: Membership) -> dict[Entrant, Holder]:
    """Those whose accounts this organiser's rosters opened, unless they were deleted."""
    holders = {each.entrant.removeprefix("player:"): each for each in own.students()}
    existing = players.profiles(service, holders)
    return {each.entrant: each for player, each in holders.items() if player in existing}


def _student_named(
    own: Membership, students: dict[Entrant, Holder], named: str, maker: Bearer
) -> Holder:
    if (found := students.get(own.account_named(named, maker.player))) is None:
        raise NotAnEntrant(f"{named[:80]!r} has no account that was opened by a roster here.")
    return found
