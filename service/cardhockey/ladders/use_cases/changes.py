"""A ladder as a kind of contest."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from cardhockey.contests.replies import ContestResult
from cardhockey.contests.rules.hand_ins import HandIn, Verdicts
from cardhockey.contests.rules.members import Membership
from cardhockey.contests.rules.numbers import NONE, Numbers, mate_of
from cardhockey.contests.rules.results import Outcome, Tally
from cardhockey.contests.use_cases.hand_ins import verdicts_on
from cardhockey.contests.use_cases.kinds import Kind
from cardhockey.contests.use_cases.members import known_entrants
from cardhockey.ids import Entrant
from cardhockey.ladders.rules import decisions
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules.standings import standings
from cardhockey.ladders.rules.state import Ladder, fold, status_of
from cardhockey.ladders.rules.summaries import Summary
from cardhockey.ladders.store import Ladders, directing
from cardhockey.matches.rules.sheets import Row, Search
from cardhockey.paging import id_at
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.streams import Conflict
from cardhockey.submissions.rules.state import Submission


class LadderKind(Kind[Ladder, e.Event]):
    deadline = "closes_at"
    own_filters = ()
    move_deadline = staticmethod(decisions.move_close)
    require_places = staticmethod(decisions.require_places)
    require_open = staticmethod(decisions.require_in_time)
    enrol = staticmethod(decisions.enrol)
    join = staticmethod(decisions.join)
    depart = staticmethod(decisions.depart)
    name_assistants = staticmethod(e.AssistantsNamed)

    def store(self, service: Service) -> Ladders:
        return service.ladders

    def membership(self, service: Service, state: Ladder) -> Membership:
        entered = {who for who, member in state.members.items() if member.status == "entered"}
        records = service.ladders.records(state)
        known = state.id, state.staff, state.secret, state.members, state.enrolled
        return Membership(*known, records, entered, removed=state.removed)

    def is_insider(self, service: Service, state: Ladder, account: Entrant) -> bool:
        is_in = state.member(state.enrolled.member_for(account)).status != "withdrawn"
        return is_in and not (state.drawn and self.has_erased(service, state, account))

    def status_of(self, summary: Summary, now: int) -> str:
        return status_of(summary.closes_at, summary.closed_at, now)

    def handed_in(self, state: Ladder, member: Entrant) -> Sequence[HandIn]:
        own = state.member(member)
        alive = (each for each in own.versions if each.verdict == "checking" or each == own.current)
        return [] if own.erased else [each.entry for each in alive]

    def all_handed_in(self, state: Ladder) -> Mapping[Entrant, Sequence[HandIn]]:
        kept = ((who, member) for who, member in state.members.items() if not member.erased)
        return {who: [each.entry for each in member.versions] for who, member in kept}

    def redact(self, service: Service, id_: str, member: Entrant) -> None:
        def without_tracebacks(event: e.Event) -> e.Event:
            if not isinstance(event, e.PairsPlayed):
                return event
            blank = {b: it._replace(problem=None) for b, it in event.faults.items() if b in quoted}
            return replace(event, faults={**event.faults, **blank})

        while True:
            ladder = service.ladders.get(id_)
            versions = ladder.member(member).versions
            if not (quoted := {v.bot for v in versions if ladder.record_of(v.bot).faults.problem}):
                return
            with suppress(Conflict):
                service.ladders.rewrite(ladder, without_tracebacks)

    def why_kept(self, service: Service, submission: Submission) -> str | None:
        if places := service.ladders.lists.positions(submission.users, 1):
            return (
                f"The ladder {id_at(places[0])} needs this. An entry is needed until you replace it"
                " or withdraw, and after the close it is kept for grading. So is a baseline."
            )
        return None

    def take_in_verdict(self, service: Service, submission: Submission) -> None:
        for _, each in service.ladders.lists.walk(f"of:{submission.owner}"):
            if each.organiser in (submission.owner, *submission.organisers):
                service.due.schedule(directing(each.id, each.organiser), service.now())

    def invite(self, service: Service, state: Ladder, named: Sequence[str]) -> e.Events:
        accounts = known_entrants(service, state.organiser, "entrants", named)
        return decisions.invite(state, list(map(state.enrolled.member_for, accounts)))

    def withdraw(self, state: Ladder, member: Entrant, by: str, now: int) -> e.Events:
        if by == state.organiser:
            return decisions.withdraw(state, member)
        return decisions.leave(state, member, now)

    def let_go(self, service: Service, state: Ladder, member: Entrant) -> e.Events:
        last = filter(None, map(service.tournaments.load, state.last_tournaments))
        over = bool(state.closed_at) and all(each.over for each in last)
        return decisions.erase(state, member, final_is_over=over)

    def hand_in(
        self, service: Service, state: Ladder, bots: Mapping[Entrant, HandIn], verdicts: Verdicts
    ) -> e.Events:
        limit = service.config.ladder_entries_per_day if service.config.rate_limits else None
        each = (decisions.enter(state, who, bot, verdicts, limit) for who, bot in bots.items())
        return tuple(event for decided in each for event in decided)

    def delete(self, state: Ladder) -> e.Events:
        return (e.LadderDeleted(),)

    def complete(
        self, service: Service, state: Ladder, decided: Sequence[e.Event]
    ) -> Sequence[e.Event]:
        """Whoever comes back has their versions again in the same commit."""
        if not any(isinstance(each, e.MembersJoined) for each in decided):
            return decided
        after = fold(state.id, [state.last._replace(events=tuple(decided))], state)
        return *decided, *judge(service, after)

    def begun(self, state: Ladder, search: Search) -> Numbers:
        wanted = search.round in (None, 1) and "finished" in (search.status or {"finished"})
        return state.finished if wanted else NONE

    def match_id(self, state: Ladder, number: int) -> str:
        return state.match_id(number)

    def result(self, state: Ladder, number: int, row: Row | None) -> ContestResult:
        assert row
        home, away = state.by_digest[row.home], state.by_digest[row.away]
        return result_of(state, number, home, away, Outcome(row.winner, row.reason, row.score))

    def twin_of(self, state: Ladder, number: int) -> int | None:
        return mate_of(number) if number > 2 * len(state.old_losses) else None

    def occupants(self, state: Ladder, entrant: Entrant) -> Collection[str]:
        """A member stands for all their versions, and a version for itself alone."""
        if entrant in state.members:
            return [each.bot for each in state.members[entrant].versions]
        if entrant.lower() not in state.owners:
            raise NotFound(f"{entrant[:80]} is not on this ladder. See its standings.")
        return [entrant]

    def tallies(self, state: Ladder) -> Iterable[tuple[Entrant, Entrant, Tally]]:
        owners = state.owners
        return ((owners[one], owners[two], tally) for (one, two), tally in state.tallies.items())

    def ranking(self, service: Service, state: Ladder) -> tuple[Hashable, list[Entrant]]:
        order = [row.entrant for row in standings(state, service.ladders.placings(state.id))]
        return (state.numbered, *order), order


LADDER = LadderKind()


def result_of(ladder: Ladder, number: int, home: e.Bot, away: e.Bot, end: Outcome) -> ContestResult:
    return ContestResult(
        id=ladder.match_id(number),
        number=number,
        round=1,
        home=ladder.owners[home],
        away=ladder.owners[away],
        status="finished",
        winner=end.winner,
        reason=end.reason,
        score=end.score,
        walkover=False,
        annulled=False,
    )


def judge(service: Service, ladder: Ladder) -> e.Events:
    verdicts = verdicts_on(service, decisions.in_doubt(ladder), ladder.terms.ruleset)
    return decisions.judge(ladder, verdicts)
