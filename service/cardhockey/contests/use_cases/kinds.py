"""What is particular to each kind of contest. All else is written once, against this."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from cardhockey.accounts.rules.players import Caller
from cardhockey.contests.replies import ContestResult
from cardhockey.contests.rules.hand_ins import HandIn, Verdicts
from cardhockey.contests.rules.members import Membership, Staff, Teams
from cardhockey.contests.rules.numbers import Numbers
from cardhockey.contests.rules.results import Tally
from cardhockey.contests.rules.state import S
from cardhockey.contests.store import Contests
from cardhockey.ids import Entrant
from cardhockey.matches.rules.sheets import Row, Search
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.store.repository import E, Request
from cardhockey.submissions.rules.state import Submission

_READ_AT_ONCE = 10  # commits, each of which can hold hundreds of results


class Unread(NamedTuple):
    """A commit whose events are decoded only if someone needs them."""

    head: str
    version: int
    at: int
    decode: Callable[[], Sequence[Any]]


class Kind(Protocol[S, E]):
    """Each decision returns its events, or raises a refusal."""

    deadline: str  # the term that says when it starts or closes by itself
    own_filters: tuple[str, ...]  # those that `begun` applies in full. With none, it keeps no list

    def store(self, service: Service) -> Contests[S, E]: ...

    def staff(self, service: Service, state: S) -> Staff:
        return state.staff

    def membership(self, service: Service, state: S) -> Membership: ...

    def is_insider(self, service: Service, state: S, account: Entrant) -> bool:
        """Whether they or their team are in it or invited to it, and they are not erased."""

    def has_erased(self, service: Service, state: S, account: Entrant) -> bool:
        contest = self.store(service).records_id(state)
        return state.enrolled.has(account) and not service.records.has(contest, account)

    def status_of(self, summary: Any, now: int) -> str: ...

    def handed_in(self, state: S, member: Entrant) -> Sequence[HandIn]:
        """The member's bots that count or may yet, latest first."""

    def all_handed_in(self, state: S) -> Mapping[Entrant, Sequence[HandIn]]:
        """By member, all the bots that it still knows of."""

    def shows_source(self, state: S, submission: Submission, reader: str) -> bool:
        """Whether it was handed in here, so that this one of the staff may read it."""
        bots = self.all_handed_in(state).get(f"player:{submission.owner}", ())
        return any(each.submission == submission.id for each in bots)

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
        self, state: S, accounts: tuple[Entrant, ...], accounts_from: str | None, teams: Teams, /
    ) -> Sequence[E]:
        """Those of the accounts that are put in no team become members."""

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

    def begun(self, state: S, search: Search) -> Numbers:
        """Its matches that have begun, less any that it can tell the search leaves out."""

    def match_id(self, state: S, number: int) -> str: ...

    def result(self, state: S, number: int, row: Row | None) -> ContestResult:
        """A match as it stands. A kind that keeps no list is always given its row."""

    def twin_of(self, state: S, number: int) -> int | None:
        """The finished match that had this one's deal."""

    def open_among(self, state: S, numbers: Iterator[int]) -> Iterator[int]:
        """These finished matches, as far as their cards can be downloaded now."""
        return numbers

    def occupants(self, state: S, entrant: Entrant) -> Collection[str]:
        """Whoever has taken an entrant's seats. Refuses one who is not in the contest."""

    def tallies(self, state: S) -> Iterable[tuple[Entrant, Entrant, Tally]]:
        """The results that count, each from the side of the first entrant."""

    def ranking(self, service: Service, state: S) -> tuple[Hashable, list[Entrant]]:
        """What changes when the results do, and the entrants in the order of the standings."""

    def get(self, service: Service, id_: str, heard: S | None = None) -> S:
        """A contest with all its secrets. A follower passes what it has `heard`."""
        return self.store(service).get(id_, heard)

    def get_for_staff(self, service: Service, id_: str, player: str) -> S:
        self.staff(service, state := self.get(service, id_)).require(player)
        return state

    def may_read(self, service: Service, state: S, reader: str | None) -> bool:
        """This alone decides who sees a private contest and its matches."""
        if state.terms.visibility != "private" or self.staff(service, state).has(reader):
            return True
        return self.is_insider(service, state, f"player:{reader}")

    def require_reader(self, service: Service, state: S, reader: str | None) -> S:
        if not self.may_read(service, state, reader):
            raise self.store(service).missing(state.id)
        return state

    def may_list(self, service: Service, summary: Any, reader: str | None) -> bool:
        if summary.visibility != "private":
            return True
        state = self.store(service).find(summary.id)
        return state is not None and self.may_read(service, state, reader)

    def topic(self, service: Service, id_: str) -> str:
        return self.store(service).streams.topic(id_)

    def commits_after(self, service: Service, state: S, after: int) -> Iterator[Unread]:
        """Some of the commits that have an event later than `after`, and none beyond the state."""
        store, last, given = self.store(service), state.last, 0
        while after < last.since and given < store.commits_at_once:
            part = store.streams.read(state.id, after + 1, _READ_AT_ONCE)
            if not part or isinstance(part, bytes):  # it was removed meanwhile
                return
            for each in takewhile(lambda commit: commit.version <= last.since, part):
                yield Unread(each.head, each.version, each.at, partial(store.decode, each.payload))
            after, given = min(part[-1].version, last.since), given + len(part)
        if last.since <= after < last.version:
            yield Unread(last.head, last.version, last.at, lambda: last.events)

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


def may_read(service: Service, contest_id: str, reader: str | None) -> bool:
    found = find(service, contest_id)
    return found is not None and found[0].may_read(service, found[1], reader)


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
