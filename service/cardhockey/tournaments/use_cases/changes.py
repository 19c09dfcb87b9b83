"""A tournament as a kind of contest, and storing what is decided about one."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from cardhockey.contests.replies import ContestResult
from cardhockey.contests.rules.hand_ins import HandIn, Verdicts
from cardhockey.contests.rules.members import Membership, Staff
from cardhockey.contests.rules.numbers import NONE, Numbers, mate_of
from cardhockey.contests.rules.results import Tally
from cardhockey.contests.use_cases import kinds
from cardhockey.contests.use_cases.members import known_entrants
from cardhockey.ids import Entrant
from cardhockey.matches.rules.sheets import Row, Search
from cardhockey.paging import id_at
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.submissions.rules.state import Submission
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.rules import decisions, entries
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.collections import union
from cardhockey.tournaments.rules.decisions import FinalIsFixed
from cardhockey.tournaments.rules.fixtures import deal_of, deals_to_come, match_id
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.summaries import Summary
from cardhockey.tournaments.store.repository import Tournaments, directing

_IN_A_FINAL = e.MatchesFinished | e.TournamentPaused | e.TournamentResumed


class TournamentKind(kinds.Kind[Tournament, e.Event]):
    deadline = "starts_at"
    own_filters = "entrant", "opponent", "round", "status"
    move_deadline = staticmethod(decisions.move_start)
    require_places = staticmethod(decisions.require_places)
    enrol = staticmethod(decisions.enrol)
    delete = staticmethod(decisions.delete)
    name_assistants = staticmethod(e.AssistantsNamed)

    def store(self, service: Service) -> Tournaments:
        return service.tournaments

    def staff(self, service: Service, t: Tournament) -> Staff:
        """A final has its ladder's."""
        ladder = kinds.find(service, t.ladder) if t.ladder else None
        return ladder[0].staff(service, ladder[1]) if ladder else t.staff

    def membership(self, service: Service, t: Tournament) -> Membership:
        store, staff = service.tournaments, self.staff(service, t)
        id_, records = store.records_id(t), store.records(t)
        entered, barred = {*t.active, *t.left_out}, {*t.withdrawn}
        return Membership(
            id_, staff, t.secret, t.entries, t.enrolled, records, entered, barred, t.removed
        )

    def is_insider(self, service: Service, t: Tournament, account: Entrant) -> bool:
        """A final has its ladder's, of whom some have no bot in it."""
        if ladder := kinds.find(service, t.ladder) if t.ladder else None:
            return ladder[0].is_insider(service, ladder[1], account)
        is_in = t.entries.get(t.enrolled.member_for(account), "withdrawn") != "withdrawn"
        return is_in and not (t.over and self.has_erased(service, t, account))

    def status_of(self, summary: Summary, now: int) -> str:
        return summary.status

    def handed_in(self, t: Tournament, member: Entrant) -> Sequence[HandIn]:
        return t.handed_in.get(member, ())

    def all_handed_in(self, t: Tournament) -> Mapping[Entrant, Sequence[HandIn]]:
        return t.handed_in

    def shows_source(self, t: Tournament, submission: Submission, reader: str) -> bool:
        """A bot that was replaced leaves the state, so the submission tells who was shown it."""
        replaced = t.includes(f"player:{submission.owner}") and reader in submission.organisers
        return replaced or super().shows_source(t, submission, reader)

    def why_kept(self, service: Service, submission: Submission) -> str | None:
        store, member = service.tournaments, f"player:{submission.owner}"
        if places := store.lists.positions(submission.users, 1):
            return f"The tournament {id_at(places[0])} needs this submission. Wait for its end."
        for place in (
            store.lists.positions(f"of:{submission.owner}") if submission.organisers else ()
        ):
            t = store.load(id_at(place), keep=False)
            played = t and t.submissions.get(member) == submission.id
            if t and played and self.membership(service, t).record_of(member).label:
                return f"This played in the tournament {t.id}, and is kept for grading."
        return None

    def take_in_verdict(self, service: Service, submission: Submission) -> None:
        for _, each in service.tournaments.lists.walk(submission.users):
            if each.status == "registering" and each.starts_at is not None:
                service.due.schedule(directing(each.id), service.now())

    def require_open(self, t: Tournament, member: Entrant | None, now: int) -> None:
        entries.require_open(t, now)

    def require_own_records(self, service: Service, t: Tournament) -> None:
        if ladder := ladder_of(service, t):
            raise FinalIsFixed(
                f"This is the final of the ladder {ladder}, whose grades it decides."
                " It cannot be changed, unless the organiser deletes that ladder."
            )

    def invite(self, service: Service, t: Tournament, named: Sequence[str]) -> e.Events:
        entrants = known_entrants(service, t.organiser, "entrants", named, t.terms.ruleset)
        return decisions.add(t, list(map(t.enrolled.member_for, entrants)))

    def join(self, t: Tournament, member: Entrant, now: int) -> e.Events:
        return decisions.join(t, member)

    def withdraw(self, t: Tournament, member: Entrant, by: str, now: int) -> e.Events:
        if by != t.organiser and _awaits_start(t, member, now):
            entries.require_open(t, now)
        return decisions.withdraw(t, member)

    def depart(self, t: Tournament, player: str, now: int) -> e.Events:
        if t.ladder and t.paused and player == t.organiser:
            return decisions.resume(t)  # nobody else could
        member = t.enrolled.member_for(f"player:{player}")
        return () if _awaits_start(t, member, now) else decisions.depart(t, player)

    def let_go(self, service: Service, t: Tournament, member: Entrant) -> e.Events:
        return decisions.withdraw(t, member) if t.includes(member) and not t.over else ()

    def hand_in(
        self, service: Service, t: Tournament, bots: Mapping[Entrant, HandIn], verdicts: Verdicts
    ) -> e.Events:
        return entries.hand_in(t, bots, verdicts)

    def complete(
        self, service: Service, t: Tournament, decided: Sequence[e.Event]
    ) -> Sequence[e.Event]:
        if not all(isinstance(event, _IN_A_FINAL) for event in decided):
            self.require_own_records(service, t)
        return decided

    def begun(self, t: Tournament, search: Search) -> Numbers:
        by_status = {"playing": t.live, "finished": t.finished}
        found = union(by_status[status] for status in search.status or by_status)
        for entrant in filter(None, search.sides):
            self.occupants(t, entrant)
            found &= t.matches_of([entrant])
        return found if search.round is None else found & t.matches_in(search.round)

    def match_id(self, t: Tournament, number: int) -> str:
        return match_id(t, number, t.attempts.get(number, 0))

    def result(self, t: Tournament, number: int, row: Row | None) -> ContestResult:
        return result_of(t, number)

    def twin_of(self, t: Tournament, number: int) -> int | None:
        mate = mate_of(number)
        same_deal = t.mirrored and t.redeals.get(number) == t.redeals.get(mate)
        return mate if same_deal and mate in t.finished else None

    def open_among(self, t: Tournament, numbers: Iterator[int]) -> Iterator[int]:
        """They stop short of any that is to come, so that a later download skips none."""
        unfinished, to_come = NONE if t.over else t.waiting | t.live, deals_to_come(t)
        gap = unfinished.min() if unfinished else t.scheduled + 1
        return takewhile(lambda n: n < gap and not (to_come and deal_of(t, n) in to_come), numbers)

    def occupants(self, t: Tournament, entrant: Entrant) -> Collection[str]:
        if entrant not in t.entries:
            raise NotFound(f"{entrant[:80]} is not in this tournament. See its entrants.")
        return [t.occupant_for(entrant)]

    def tallies(self, t: Tournament) -> Iterable[tuple[Entrant, Entrant, Tally]]:
        return ((each.first, each.second, each.tally) for each in t.pairings if not each.annulled)

    def ranking(self, service: Service, t: Tournament) -> tuple[Hashable, list[Entrant]]:
        table = table_of(service, t)
        return table.stamp_for(t), [row.entrant for row in table.rows]


TOURNAMENT = TournamentKind()


def result_of(t: Tournament, number: int, result: e.Result | None = None) -> ContestResult:
    """A match as it stands, or as it stood when it had this result."""
    outcome = result or t.outcomes[number]
    pairing = t.pairings[t.position_of(number)]
    sides = t.sides_of(number)
    return ContestResult(
        id=match_id(t, number, result.attempt if result else t.attempts.get(number, 0)),
        number=number,
        round=pairing.round,
        home=sides["home"],
        away=sides["away"],
        status="finished" if outcome else "playing",
        winner=outcome.winner if outcome else None,
        reason=outcome.reason if outcome else None,
        score=outcome.score if outcome else None,
        walkover=bool(outcome and outcome.walkover),
        annulled=pairing.annulled and not result,
    )


def ladder_of(service: Service, t: Tournament) -> str | None:
    """The ladder whose final it is, for as long as that exists."""
    return t.ladder if t.ladder and kinds.find(service, t.ladder) else None


def _awaits_start(t: Tournament, member: Entrant, now: int) -> bool:
    """Whether the member's bot is fixed already, while the start waits for others' checks."""
    return member in t.handed_in and decisions.is_due(t, now)
