"""A tournament as a kind of contest, and storing what is decided about one."""

from collections.abc import Callable, Mapping, Sequence

from cardhockey.accounts.rules.players import Caller
from cardhockey.contests.rules.hand_ins import HandIn, Verdicts
from cardhockey.contests.rules.members import Membership, Staff
from cardhockey.contests.use_cases import kinds
from cardhockey.contests.use_cases.members import known_entrants
from cardhockey.ids import Entrant
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.submissions.rules.state import Submission
from cardhockey.tournaments.rules import decisions, entries, registration
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.refusals import FinalIsFixed
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.stored import Stored, Summary
from cardhockey.tournaments.rules.terms import Terms
from cardhockey.tournaments.store.repository import Tournaments, directing

_IN_A_FINAL = e.MatchesFinished | e.TournamentPaused | e.TournamentResumed


class TournamentKind(kinds.Kind[Stored, e.Event]):
    name_assistants = staticmethod(e.AssistantsNamed)

    def store(self, service: Service) -> Tournaments:
        return service.tournaments

    def staff(self, service: Service, state: Stored) -> Staff:
        """A final has its ladder's."""
        ladder = kinds.find(service, state.ladder) if state.ladder else None
        return ladder[0].staff(service, ladder[1]) if ladder else state.tournament.staff

    def membership(self, service: Service, state: Stored) -> Membership:
        t, store, staff = state.tournament, service.tournaments, self.staff(service, state)
        id_, records = store.records_id(state), store.records(state)
        entered, barred = {*t.active, *t.left_out}, {*t.withdrawn}
        return Membership(id_, staff, t.secret, t.entries, t.enrolled, records, entered, barred)

    def game(self, state: Stored) -> Terms:
        return state.tournament.terms

    def status_of(self, summary: Summary, now: int) -> str:
        return summary.status

    def handed_in(self, state: Stored, member: Entrant) -> Sequence[HandIn]:
        return state.tournament.handed_in.get(member, ())

    def shows_source(self, state: Stored, submission: Submission, reader: str) -> bool:
        """A bot that was replaced leaves the state, so the submission tells who was shown it."""
        member = f"player:{submission.owner}"
        replaced = member in state.tournament.entries and reader in submission.organisers
        return replaced or any(
            it.submission == submission.id for it in self.handed_in(state, member)
        )

    def why_kept(self, service: Service, submission: Submission) -> str | None:
        store, member = service.tournaments, f"player:{submission.owner}"
        if places := store.lists.positions(submission.users, 1):
            return f"The tournament {id_at(places[0])} needs this submission. Wait for its end."
        for place in (
            store.lists.positions(f"of:{submission.owner}") if submission.organisers else ()
        ):
            stored = store.load(id_at(place), keep=False)
            played = stored and stored.tournament.submissions.get(member) == submission.id
            if stored and played and self.membership(service, stored).record_of(member).label:
                return f"This played in the tournament {stored.id}, and is kept for grading."
        return None

    def take_in_verdict(self, service: Service, submission: Submission) -> None:
        for _, each in service.tournaments.lists.walk(submission.users):
            if each.status == "registering" and each.starts_at is not None:
                service.due.schedule(directing(each.id), service.now())

    def require_places(self, state: Stored, entrants: Sequence[Entrant]) -> None:
        registration.require_places(state.tournament, entrants)

    def require_open(self, state: Stored, member: Entrant | None, now: int) -> None:
        entries.require_open(state.tournament, now)

    def require_own_records(self, service: Service, state: Stored) -> None:
        if ladder := ladder_of(service, state):
            raise FinalIsFixed(
                f"This is the final of the ladder {ladder}, whose grades it decides."
                " It cannot be changed, unless the organiser deletes that ladder."
            )

    def invite(self, service: Service, state: Stored, named: Sequence[str]) -> e.Events:
        t = state.tournament
        entrants = known_entrants(service, t.organiser, "entrants", named, t.terms.ruleset)
        return registration.add(t, entrants)

    def enrol(
        self, state: Stored, origins: Mapping[Entrant, str | None], accounts_from: str | None
    ) -> e.Events:
        return registration.enrol(state.tournament, origins, accounts_from)

    def join(self, state: Stored, member: Entrant, now: int) -> e.Events:
        return registration.join(state.tournament, member)

    def withdraw(self, state: Stored, member: Entrant, by: str, now: int) -> e.Events:
        if by != (t := state.tournament).organiser and _awaits_start(t, member, now):
            entries.require_open(t, now)
        return registration.withdraw(t, member)

    def depart(self, state: Stored, player: str, now: int) -> e.Events:
        t = state.tournament
        if state.ladder and t.paused and player == t.organiser:
            return decisions.resume(t)  # nobody else could
        return () if _awaits_start(t, f"player:{player}", now) else decisions.depart(t, player)

    def let_go(self, service: Service, state: Stored, member: Entrant) -> e.Events:
        t = state.tournament
        return registration.withdraw(t, member) if member in t.entries and not t.over else ()

    def hand_in(
        self, service: Service, state: Stored, bots: Mapping[Entrant, HandIn], verdicts: Verdicts
    ) -> e.Events:
        return entries.hand_in(state.tournament, bots, verdicts)

    def delete(self, state: Stored) -> e.Events:
        return decisions.delete(state.tournament)

    def complete(
        self, service: Service, state: Stored, decided: Sequence[e.Event]
    ) -> Sequence[e.Event]:
        if not all(isinstance(event, _IN_A_FINAL) for event in decided):
            self.require_own_records(service, state)
        return decided


TOURNAMENT = TournamentKind()


def change(
    service: Service, caller: Caller, tournament_id: str, decide: Callable[[Tournament], e.Events]
) -> Stored:
    return TOURNAMENT.change(service, caller, tournament_id, lambda it: decide(it.tournament))


def manage(
    service: Service, caller: Caller, tournament_id: str, decide: Callable[[Tournament], e.Events]
) -> Stored:
    return TOURNAMENT.manage(service, caller, tournament_id, lambda it: decide(it.tournament))


def ladder_of(service: Service, stored: Stored) -> str | None:
    """The ladder whose final it is, for as long as that exists."""
    return stored.ladder if stored.ladder and kinds.find(service, stored.ladder) else None


def _awaits_start(t: Tournament, member: Entrant, now: int) -> bool:
    """Whether the member's bot is fixed already, while the start waits for others' checks."""
    return member in t.handed_in and registration.is_due(t, now)
