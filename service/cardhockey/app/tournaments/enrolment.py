"""A roster: one new bot account for each row, entered in the tournament.

The accounts' tokens follow from the organiser's own, which is stored nowhere. So a roster that is
sent again, because its reply was lost or a row was added, gets the same tokens.
"""

import hmac
from collections.abc import Sequence
from typing import NamedTuple

from cardhockey.app import accounts, limits
from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.players import Caller
from cardhockey.refusals import KeyReused, RegistrationClosed
from cardhockey.store.database import Write
from cardhockey.store.repository import Request
from cardhockey.tournaments import registration
from cardhockey.tournaments.events import Event
from cardhockey.tournaments.roster import Member
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored
from cardhockey.tournaments.terms import Entrant


class Account(NamedTuple):
    entrant: Entrant
    label: str
    token: str | None  # None if it was revoked, or made with another of the organiser's tokens


def enrol(
    service: Service,
    caller: Caller,
    tournament_id: str,
    members: Sequence[Member],
    *,
    own_token: str,
    address: str,
) -> list[Account]:
    def token_at(place: int) -> str:
        digest = hmac.digest(own_token.encode(), f"{tournament_id} {place}".encode(), "sha256")
        return f"ch_{digest[:24].hex()}"

    def plan(stored: Stored) -> Request[Event]:
        t = stored.tournament
        changes.require_organiser(t, caller)
        known = _by_label(t)
        new = [member for member in members if member.label.casefold() not in known]
        if not new:
            return Request(())
        if not service.config.open_registration:
            raise RegistrationClosed("Registration is closed here. Ask the operator for tokens.")
        registration.require_room(t, len(new))
        labels, writes = {}, list[Write]()
        for place, member in enumerate(new, len(t.labels) + 1):
            # A long name is cut, rather than a whole class refused.
            name = (member.name or f"Entrant {place}")[: service.config.max_name_length]
            account, _, opening = accounts.draft_account(
                service, name, bot=True, token=token_at(place)
            )
            labels[f"player:{account['id']}"] = member.label
            writes += opening
        decided = registration.enrol(t, labels)
        allowance = service.config.registrations_per_hour
        limits.spend(service, "registrations", address, allowance, len(new))
        return Request(decided, caller.player, writes=writes)

    stored = service.tournaments.change(tournament_id, plan, caller.claim).state
    entered, found = _by_label(stored.tournament), []
    for member in members:
        if member.label.casefold() not in entered:  # the same file, but another column of labels
            raise KeyReused("This Idempotency-Key was used for another request. Use a new key.")
        entrant, place = entered[member.label.casefold()]
        token = token_at(place) if service.players.bearer(token_at(place)) else None
        found.append(Account(entrant, member.label, token))
    return found


def _by_label(t: Tournament) -> dict[str, tuple[Entrant, int]]:
    """Each entrant from a roster, and its place among all who ever were, which is never reused."""
    return {
        label.casefold(): (entrant, place)
        for place, (entrant, label) in enumerate(t.labels.items(), 1)
        if entrant in t.entries
    }
