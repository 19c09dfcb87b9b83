"""A ladder's course: verdicts, the close and the final, and its removal. Safe to run twice.

The final's id is appended before the tournament is created under that id, so there is one final
however often this is interrupted.
"""

from contextlib import suppress
from functools import partial

from cardhockey.accounts.rules.players import SERVICE
from cardhockey.contests.rules.numbers import secret_id
from cardhockey.contests.use_cases.members import erase_left_behind
from cardhockey.ids import new_id
from cardhockey.ladders.jobs.playing import PLANNED_AT_ONCE
from cardhockey.ladders.rules import decisions, final
from cardhockey.ladders.rules.events import LadderClosed
from cardhockey.ladders.rules.standings import standings
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.use_cases.changes import LADDER, judge
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.refusals import NotFound, RateLimited
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.tournaments.rules.terms import Terms

GRACE_MS = 3_000  # for entries that came in time, and are still on their way to the store
_PURGE_AT_ONCE = 200  # matches


def direct(service: Service, ladder_id: str, grace_ms: int = GRACE_MS) -> int | None:
    """Do what is due. Returns when to look again, if ever."""
    ladder = service.ladders.load(ladder_id)
    if ladder is None or ladder.deleted:
        return _purge(service, ladder) if ladder else None
    began = service.now()
    change = partial(LADDER.change, service, SERVICE, ladder_id)
    try:
        change(partial(judge, service))
        ladder = change(lambda it: decisions.draw_final(it, service.now() - grace_ms, new_id()))
        if ladder.drawn and not ladder.closed_at:
            closed = _begin_last_tournaments(service, ladder, ladder.drawn)
            ladder = change(lambda it: () if it.closed_at else (closed,))
    except NotFound:  # its deletion has made this due again
        return None
    except RateLimited as refusal:  # the organiser's storage for today cannot pay for the final
        return service.now() + refusal.seconds * 1000
    deadline = None if ladder.drawn else ladder.last_deadline
    # Past that it waits only for checks, and each verdict has it looked at again.
    return deadline + grace_ms if deadline and deadline + grace_ms > began else None


@even_when_full()
def delete_ladder(service: Service, ladder_id: str) -> None:
    """Delete a ladder as the operator, with no need of a worker. Raises `NotFound`."""
    LADDER.change(service, SERVICE, ladder_id, LADDER.delete)
    while direct(service, ladder_id) is not None:
        pass


def retire(service: Service, cutoff: int) -> None:
    """Delete the ladders that closed by this time."""
    for _, summary in service.ladders.lists.walk("closed", until=cutoff):
        if summary.closed_at and summary.closed_at <= cutoff:
            with suppress(NotFound):
                LADDER.change(service, SERVICE, summary.id, LADDER.delete)


def _begin_last_tournaments(service: Service, ladder: Ladder, final_id: str) -> LadderClosed:
    """Their ids follow from the ladder's stream, so however often this runs there is one each."""
    students = [it.entrant for it in LADDER.membership(service, ladder).holders().values()]

    def begin(id_: str, terms: Terms | None) -> str | None:
        if terms is None:
            return None
        if service.tournaments.load(id_) is None:
            events = final.opening(ladder, terms, students, draw_seed())
            with suppress(Conflict):
                service.tournaments.commit(id_, None, Request(events))
        return id_

    table = standings(ladder, service.ladders.placings(ladder.id))
    ranked = [row.bot for row in table if row.version]
    ids = final_id, secret_id(ladder.secret, "baselines")
    return LadderClosed(*map(begin, ids, final.last_tournaments(ladder, ranked, service.config)))


@even_when_full()
def _purge(service: Service, ladder: Ladder) -> int | None:
    """Remove some of its matches, and last the stream. The final stays."""
    last = ladder.numbered + 2 * PLANNED_AT_ONCE  # a worker may have stored more than it counted
    done = service.ladders.purged(ladder.id)
    if numbers := range(done + 1, min(done + _PURGE_AT_ONCE, last) + 1):
        past_matches.discard(service, list(dict.fromkeys(map(ladder.match_id, numbers))))
        service.ladders.note_purged(ladder.id, numbers[-1])
        return service.now()
    service.tournaments.load(ladder.drawn or "")  # which moves any labels out of an old final
    erase_left_behind(service, ladder.members)
    with suppress(Conflict):
        service.ladders.discard(ladder)
    return None
