"""Loading a match, and appending what the engine decides. Every change comes through here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cardhockey.app.resends import key_is_spent
from cardhockey.app.service import Caller, Service
from cardhockey.commits import Commit
from cardhockey.config import Config
from cardhockey.engine import Create, Step, advance
from cardhockey.engine.commands import Command
from cardhockey.engine.state import Events
from cardhockey.ids import new_command_id
from cardhockey.matches.agenda import next_chore
from cardhockey.matches.history import History
from cardhockey.refusals import MatchExpired, NotFound, Unavailable
from cardhockey.store.database import Clock
from cardhockey.store.due import Task
from cardhockey.store.streams import Claim, Conflict, Receipt

# Each conflict means that another request got through, so this is reached only in a stampede.
ATTEMPTS = 100
STORED_AT_ONCE = 16  # each keeps Redis from everyone else for about a millisecond


class Change(NamedTuple):
    """A match just after a request, and its version before it."""

    history: History
    since: int
    repeated: bool = False  # the answer to a resend


def load(service: Service, match_id: str) -> History:
    history = service.matches.load(match_id)
    if history:
        return history
    if service.results.is_retired(match_id):
        raise MatchExpired("This match is older than the server keeps them.")
    raise NotFound("No match has that id. One that never started is removed in time.")


def recall(service: Service, receipt: Receipt) -> Change:
    return Change(load(service, receipt.id).as_of(receipt.version), receipt.since, repeated=True)


def change(
    service: Service, caller: Caller, match_id: str, attempt: Callable[[History], Change]
) -> Change:
    """Run `attempt` on the latest state, again and again until nobody gets in first."""
    for _ in range(ATTEMPTS):
        try:
            return attempt(load(service, match_id))
        except Conflict:
            if key_is_spent(service, caller):
                raise
    raise Unavailable("Too many requests are changing this match at once. Send it again.")


def commit(
    service: Service,
    history: History,
    commands: Sequence[Command],
    actor: str,
    *,
    claim: Claim | None = None,
    command_id: int | None = None,
    carrying_on: bool = False,
) -> Change:
    """Decide the commands and append their events as one, or raise a `Refusal` or a `Conflict`.

    A worker that is `carrying_on` makes the next bot's move itself, and needs no job for it.
    """
    if not commands:
        return Change(history, history.version)
    events: Events = ()
    match = history.match
    for command in commands:
        more, match = advance(match, command)
        events += more
    now = service.now()
    at = max(now, history.updated_at)  # hosts' clocks may differ a little
    new = Commit(match.version, at, command_id or new_command_id(), actor, events)
    after = History(history.id, (*history.commits, new), match)
    due = due_after(after, service.config, now)
    if match.over and match.setup.tournament:
        due[Task("tournament", match.setup.tournament)] = now
    dispatch = match.over or not carrying_on
    service.matches.append(history, after, due=due, claim=claim, dispatch=dispatch)
    return Change(after, history.version)


def begin(service: Service, match_id: str, create: Create, caller: Caller | None = None) -> Change:
    """Store a new match. Raises `Conflict` if the id is taken."""
    events, match = advance(None, create)
    actor = caller.player if caller else ""
    first = Commit(match.version, service.now(), new_command_id(), actor, events)
    return store(service, History(match_id, (first,), match), caller.claim if caller else None)


def history_of(match_id: str, steps: Iterable[Step], now: Clock) -> History:
    """A whole match that bots play in memory."""
    base, commits = new_command_id() >> 1, []
    for events, match in steps:
        actor, version = str(getattr(events[0], "seat", "")), match.version
        commits.append(Commit(version, now(), base + version, actor, events))
    return History(match_id, tuple(commits), match)


def store(service: Service, history: History, claim: Claim | None = None) -> Change:
    """Store a new match. Raises `Conflict` if the id is taken."""
    due = due_after(history, service.config, service.now())
    service.matches.append(None, history, due=due, claim=claim)
    return Change(history, 0)


def store_each(service: Service, histories: Sequence[History]) -> Iterator[History]:
    """Store new matches, and give each as it is stored: where its id was taken, the earlier one."""
    for start in range(0, len(histories), STORED_AT_ONCE):
        some, now = histories[start : start + STORED_AT_ONCE], service.now()
        added = service.matches.add_each([(h, due_after(h, service.config, now)) for h in some])
        for history, is_new in zip(some, added, strict=True):
            yield history if is_new else load(service, history.id)


def due_after(history: History, config: Config, now: int) -> dict[Task, int | None]:
    """The changes to the due set that go with an append."""
    match, chore = history.match, next_chore(history, config)
    at: int | None = now if chore.at <= history.updated_at else chore.at
    if chore.kind == "result" and not any(place.player for place in match.places):
        at = None  # nobody has statistics
    # Nobody waits for a turn in a match of bots alone, so it must not hold up those who do.
    unattended = all(place.playing_bot for place in match.places)
    return {Task("match", history.id, "background" if unattended else "live"): at}
