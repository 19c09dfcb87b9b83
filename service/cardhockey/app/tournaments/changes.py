"""Loading a tournament, and appending what is decided. Every change comes through here."""

from collections.abc import Callable, Sequence

from cardhockey.app.matches import ATTEMPTS
from cardhockey.app.resends import key_is_spent
from cardhockey.app.service import Caller, Service
from cardhockey.refusals import Forbidden, NotFound, Unavailable
from cardhockey.store.database import Write
from cardhockey.store.due import Task
from cardhockey.store.streams import Conflict, Receipt
from cardhockey.store.tournaments import Stored
from cardhockey.tournaments import dispatch
from cardhockey.tournaments import events as e
from cardhockey.tournaments.progress import advance
from cardhockey.tournaments.state import Tournament

SERVICE = Caller("")

# The events that can give the workers matches to play whole.
_NEW_WORK = (e.RoundPaired, e.WalkoversAwarded, e.MatchesReopened, e.TournamentResumed)


class NotTheOrganiser(Forbidden):
    """Only the tournament's organiser may do this."""

    code = "not_the_organiser"


def load(service: Service, tournament_id: str) -> Stored:
    stored = service.tournaments.load(tournament_id)
    if stored is None or stored.tournament.deleted:
        raise NotFound("No tournament has that id. Its organiser may have deleted it.")
    return stored


def recall(service: Service, receipt: Receipt) -> Stored:
    latest = load(service, receipt.id)
    if latest.tournament.version == receipt.version:
        return latest
    return service.tournaments.as_of(receipt.id, receipt.version) or latest


def require_organiser(t: Tournament, caller: Caller) -> None:
    if caller.player != t.organiser:
        raise NotTheOrganiser("Only its organiser manages a tournament. Send their token.")


def retrying(
    service: Service, caller: Caller, tournament_id: str, attempt: Callable[[Stored], Stored]
) -> Stored:
    """Run `attempt` on the latest state, again and again until nobody gets in first."""
    for _ in range(ATTEMPTS):
        try:
            return attempt(load(service, tournament_id))
        except Conflict:
            if key_is_spent(service, caller):
                raise
    raise Unavailable("Too many requests are changing this tournament at once. Send it again.")


def change(
    service: Service, caller: Caller, tournament_id: str, decide: Callable[[Tournament], e.Events]
) -> Stored:
    def attempt(stored: Stored) -> Stored:
        return commit(service, caller, stored, decide(stored.tournament))

    return retrying(service, caller, tournament_id, attempt)


def commit(
    service: Service,
    caller: Caller,
    stored: Stored,
    decided: e.Events,
    writes: Sequence[Write] = (),
) -> Stored:
    """Append a decision's events and all that follows from them, or raise `Conflict`."""
    return _append(service, caller, stored.id, stored, decided, writes) if decided else stored


def begin(service: Service, caller: Caller, tournament_id: str, decided: e.Events) -> Stored:
    return _append(service, caller, tournament_id, None, decided, ())


def tasks(
    service: Service, tournament_id: str, t: Tournament, *, batches: bool = True
) -> dict[Task, int | None]:
    """What the tournament needs from the workers, and when."""
    now, direct = service.now(), Task("tournament", tournament_id)
    if t.deleted:
        return {direct: now, Task("purge", tournament_id, "background"): now}
    if not t.started:
        return {direct: None if t.over else t.terms.starts_at}
    due: dict[Task, int | None] = {} if t.mirrored else {direct: now}
    lanes = dispatch.lanes_for(t, service.config.tournament_workers)
    for lane in range(lanes if batches else 0):
        if dispatch.share_of(t, lane, lanes):
            due[Task("batch", f"{tournament_id}/{lane}/{lanes}", "background")] = now
    return due


def _append(
    service: Service,
    caller: Caller,
    tournament_id: str,
    before: Stored | None,
    decided: e.Events,
    writes: Sequence[Write],
) -> Stored:
    step = advance(before.tournament if before else None, decided)
    # Until there is new work, each lane keeps itself due.
    new_work = any(isinstance(event, _NEW_WORK) for event in step.events)
    due = tasks(service, tournament_id, step.tournament, batches=new_work)
    return service.tournaments.append(
        tournament_id, before, step, caller.player, due=due, claim=caller.claim, writes=writes
    )
