"""What is particular to each kind of contest. All else is written once, against this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from cardhockey.accounts.rules.players import Caller
from cardhockey.contests.rules.hand_ins import HandIn, Verdicts
from cardhockey.contests.rules.members import Membership, Staff
from cardhockey.contests.rules.state import S
from cardhockey.contests.store import Contests
from cardhockey.ids import Entrant
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.store.repository import E, Request
from cardhockey.submissions.rules.state import Submission


class Kind(Protocol[S, E]):
    """Each decision returns its events, or raises a refusal."""

    deadline: str  # the term that says when it starts or closes by itself

    def store(self, service: Service) -> Contests[S, E]: ...

    def staff(self, service: Service, state: S) -> Staff:
        return state.staff

    def membership(self, service: Service, state: S) -> Membership: ...

    def status_of(self, summary: Any, now: int) -> str: ...

    def handed_in(self, state: S, member: Entrant) -> Sequence[HandIn]:
        """The member's bots that count or may yet, latest first."""

    def shows_source(self, state: S, submission: Submission, reader: str) -> bool:
        """Whether it was handed in here, so that this one of the staff may read it."""

    def redact(self, service: Service, id_: str, member: Entrant) -> None:
        """Take whatever quotes an erased member's source out of the events."""
        return

    def why_kept(self, service: Service, submission: Submission) -> str | None:
        """Which contest of this kind needs it, to play or to grade."""

    def take_in_verdict(self, service: Service, submission: Submission) -> None:
        """Have a worker look at each contest that may be waiting for its check."""

    def require_places(self, state: S, entrants: Sequence[Entrant], /) -> None: ...

    def require_open(self, state: S, member: Entrant | None, now: int, /) -> None:
        """Refuse unless this member, or with None the staff, can still hand a bot in."""

    def require_own_records(self, service: Service, state: S) -> None:
        """Refuse if its members are managed in another contest."""
        return

    def invite(self, service: Service, state: S, named: Sequence[str]) -> Sequence[E]: ...

    def enrol(
        self, state: S, entrants: tuple[Entrant, ...], accounts_from: str | None, /
    ) -> Sequence[E]: ...

    def join(self, state: S, member: Entrant, now: int, /) -> Sequence[E]: ...

    def withdraw(self, state: S, member: Entrant, by: str, now: int) -> Sequence[E]: ...

    def depart(self, state: S, /, player: str, now: int) -> Sequence[E]:
        """A player's account is being deleted."""

    def let_go(self, service: Service, state: S, member: Entrant) -> Sequence[E]:
        """After these events, the contest needs nothing of this member's."""

    def hand_in(
        self, service: Service, state: S, bots: Mapping[Entrant, HandIn], verdicts: Verdicts
    ) -> Sequence[E]: ...

    def name_assistants(self, players: tuple[str, ...]) -> E: ...

    def move_deadline(self, state: S, at: int | None, /) -> Sequence[E]: ...

    def delete(self, state: S, /) -> Sequence[E]: ...

    def complete(self, service: Service, state: S, decided: Sequence[E]) -> Sequence[E]:
        """The last word on any decision: what is to be stored, or a refusal."""

    def get(self, service: Service, id_: str) -> S:
        """A contest with all its secrets."""
        return self.store(service).get(id_)

    def change(
        self, service: Service, caller: Caller, id_: str, decide: Callable[[S], Sequence[E]]
    ) -> S:
        def plan(state: S) -> Request[E]:
            return Request(self.complete(service, state, decide(state)), caller.player)

        return self.store(service).change(id_, plan, caller.claim).state

    def manage(
        self, service: Service, caller: Caller, id_: str, decide: Callable[[S], Sequence[E]]
    ) -> S:
        """Carry out a decision that is the organiser's alone."""

        def as_organiser(state: S) -> Sequence[E]:
            self.staff(service, state).require_organiser(caller.player)
            return decide(state)

        return self.change(service, caller, id_, as_organiser)


def find(service: Service, contest_id: str) -> tuple[Kind[Any, Any], Any] | None:
    """A contest of any kind, unless it has been deleted."""
    for kind in service.reactions.contests:
        if state := kind.store(service).find(contest_id):
            return kind, state
    return None


def membership_in(service: Service, contest_id: str) -> Membership | None:
    found = find(service, contest_id)
    return found and found[0].membership(service, found[1])


def contests_of(service: Service, player: str) -> Iterator[tuple[Kind[Any, Any], Any]]:
    """Those that a player runs, is in or is invited to."""
    for kind in service.reactions.contests:
        store = kind.store(service)
        for place in store.lists.positions(f"of:{player}"):
            if state := store.find(id_at(place), keep=False):
                yield kind, state
