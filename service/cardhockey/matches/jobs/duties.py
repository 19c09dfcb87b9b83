"""The server's part in a match: bots' moves, missed deadlines, idleness and the result."""

import time
from contextlib import suppress

from redis import RedisError

from cardhockey.bots.house import QUICK_BOTS
from cardhockey.bots.turns import ask, random_move
from cardhockey.engine.commands import Abandon, Command, RestartClock, Substitute
from cardhockey.engine.decisions import STAND_IN
from cardhockey.matches.jobs.bot_turns import bot_move, is_loading, release_bots
from cardhockey.matches.rules.agenda import Duty, fair_deadline, next_duty, put_off
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.moves import MatchCommand
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.matches.store.repository import task_for
from cardhockey.service import Service
from cardhockey.store.due import Lane
from cardhockey.store.outages import call_roll, outages_since, up_since
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict

SLICE_SECONDS = 0.1  # after this, a match of bots goes to the back of the queue
OUTAGE_RECHECK_MS = 1_000
LOADING_RECHECK_MS = 200
STALL_RECHECK_MS = 100
FIRST_LOOK_MS = 300
LONGEST_STALL_MS = 30_000


def do_duties(service: Service, match_id: str, lane: Lane) -> int | None:
    """Do what is due in a match. Returns when to look again, if ever. Safe to run twice."""
    slice_ends = time.monotonic() + SLICE_SECONDS
    history = service.matches.load(match_id)
    if history is None:
        return None
    duty = next_duty(history, service.config)
    if (task := task_for(history, duty)).lane != lane:
        if not service.due.holds(task):  # the first release had fewer lanes
            service.due.schedule(task, duty.at)
        return None
    if duty.kind == "result":
        release_bots(service, history)
        service.results.count(outcome_of(history))
        return None
    loaded = history
    try:
        while (later := _not_before(service, history, duty)) is None:
            if duty.kind == "idle" and history.match.status != "playing":
                service.matches.discard(history)
                return None
            history = _commit(service, history, duty, _command_for(service, history, duty))
            duty = next_duty(history, service.config)
            if history.match.over:
                release_bots(service, history)
            if history.match.over or task_for(history, duty).lane != lane:
                break
            if time.monotonic() > slice_ends:
                later = duty.at
                break
    except Conflict:
        return service.now()  # whoever got in first may have left the task as it was
    if history is not loaded:
        service.matches.dispatch(history)
    return later


def follow_move(service: Service, history: History) -> None:
    """After a player's move, make quick partners' moves, and leave the rest to the workers.

    Handing such a turn to a worker costs several times as much as playing it. It stays in the due
    set meanwhile, so a worker plays it if this fails.
    """
    with suppress(Conflict, RedisError):  # the player's move is stored, whatever happens here
        while duty := _turn_of_quick_partner(service, history):
            history = _commit(service, history, duty, bot_move(service, history, duty.seat))
        service.matches.dispatch(history)


def _turn_of_quick_partner(service: Service, history: History) -> Duty | None:
    if not history.match.setup.tournament:
        return None
    duty = next_duty(history, service.config)
    is_due = duty.kind == "bot" and duty.at <= history.updated_at
    is_quick = history.match.places[duty.seat].playing_bot in QUICK_BOTS
    return duty if is_due and is_quick and task_for(history, duty).lane == "tournament" else None


def _commit(service: Service, history: History, duty: Duty, command: Command) -> History:
    actor = "" if isinstance(command, Abandon | RestartClock) else str(duty.seat)
    request = Request[MatchCommand]([command], actor)
    return service.matches.commit(history.id, history, request, dispatch=False).state


def _not_before(service: Service, history: History, duty: Duty) -> int | None:
    """When to look again, if the duty cannot be done yet."""
    if duty.at > max(service.now(), history.updated_at):
        return duty.at
    if duty.kind == "bot" and is_loading(service, history, duty.seat):
        return service.now() + LOADING_RECHECK_MS
    if duty.kind == "bot" and duty.at <= history.updated_at:
        return None
    # What is left would pass a player over, which is fair only if they could have moved.
    now, since = service.now(), up_since(service.db)
    if since is None:
        return now + OUTAGE_RECHECK_MS
    if duty.kind == "deadline":
        return None if _api_has_caught_up(service, duty.at) else now + STALL_RECHECK_MS
    if duty.kind == "idle":
        fair = put_off(history.idle_since, duty.at, outages_since(service.db, history.idle_since))
    else:
        fair = since + round(service.config.skippy_seconds * 1000)
    return fair if fair > now and (duty.kind == "idle" or since > history.waiting_since) else None


def _api_has_caught_up(service: Service, deadline: int) -> bool:
    if not service.config.stall_seconds:
        return True
    late_ms = service.now() - deadline
    # A healthy process answers at once. Waiting for another again would only hold this worker up.
    heard, all_ = call_roll(service.db, deadline, wait=late_ms < FIRST_LOOK_MS)
    # One that never answers is replaced in time, and the others serve its players meanwhile.
    return heard >= all_ or (heard > 0 and late_ms > LONGEST_STALL_MS)


def _command_for(service: Service, history: History, duty: Duty) -> Command:
    match, seat = history.match, duty.seat
    if duty.kind == "idle":
        return Abandon("idle")
    if duty.kind == "bot":
        return bot_move(service, history, seat)
    outages = outages_since(service.db, history.waiting_since)
    if (left_ms := fair_deadline(history, outages) - service.now()) > 0:
        return RestartClock(left_ms / 1000)
    # Where faults can forfeit, results matter, and a missed move must never pay.
    if match.setup.fault_limit is not None:
        return Substitute(random_move(match, seat), "timeout")
    move = ask(service.bots.seat(STAND_IN, history.id, seat), match, seat)
    return Substitute(move.move if isinstance(move, Substitute) else move, "timeout")
