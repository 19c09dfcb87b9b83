"""A worker's part in a match: bots' moves, missed deadlines, idleness and the result."""

import time

from cardhockey.app.bot_turns import bot_move, is_loading
from cardhockey.app.service import Service
from cardhockey.bots.turns import ask, random_move
from cardhockey.engine.commands import Abandon, Command, RestartClock, Substitute
from cardhockey.engine.decisions import STAND_IN
from cardhockey.matches.agenda import Chore, next_chore
from cardhockey.matches.clocks import fair_deadline
from cardhockey.matches.decisions import MatchCommand
from cardhockey.matches.history import History
from cardhockey.matches.results import outcome_of
from cardhockey.store.notices import up_since
from cardhockey.store.outages import outages_since
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict

SLICE_SECONDS = 0.1  # after this, a match of bots goes to the back of the queue
OUTAGE_RECHECK_MS = 1_000
LOADING_RECHECK_MS = 200


def do_chores(service: Service, match_id: str) -> int | None:
    """Do what is due in a match. Returns when to look again, if ever. Safe to run twice."""
    slice_ends = time.monotonic() + SLICE_SECONDS
    history = service.matches.load(match_id)
    while history:
        chore = next_chore(history, service.config)
        if chore.kind == "result":
            service.bots.release(match_id)
            service.results.count(outcome_of(history))
            return None
        if chore.at > max(service.now(), history.updated_at):
            return chore.at
        if chore.kind == "bot" and is_loading(service, history, chore.seat):
            return service.now() + LOADING_RECHECK_MS
        try:
            if chore.kind == "idle" and history.match.status != "playing":
                service.matches.discard(history)
                return None
            if (later := _postponement(service, history, chore)) is not None:
                return later
            command = _command_for(service, history, chore)
            actor = "" if isinstance(command, Abandon | RestartClock) else str(chore.seat)
            request = Request[MatchCommand]([command], actor)
            history = service.matches.commit(match_id, history, request, dispatch=False).state
        except Conflict:
            return None  # whoever got in first has made the match due again
        if history.match.over:
            service.bots.release(match_id)
        if history.match.over or time.monotonic() > slice_ends:
            service.matches.dispatch(history)
            break
    return None


def _postponement(service: Service, history: History, chore: Chore) -> int | None:
    """When to look again, if a player whom this chore would pass over could not have moved."""
    if chore.kind == "idle" or (chore.kind == "bot" and chore.at <= history.updated_at):
        return None
    since = up_since(service.db)
    if since is None:
        return service.now() + OUTAGE_RECHECK_MS
    fair = since + round(service.config.skippy_seconds * 1000)
    if chore.kind == "bot" and since > history.waiting_since and fair > service.now():
        return fair
    return None


def _command_for(service: Service, history: History, chore: Chore) -> Command:
    match, seat = history.match, chore.seat
    if chore.kind == "idle":
        return Abandon("idle")
    if chore.kind == "bot":
        return bot_move(service, history, seat)
    outages = outages_since(service.db, history.waiting_since)
    if (left_ms := fair_deadline(history, outages) - service.now()) > 0:
        return RestartClock(left_ms / 1000)
    # Where faults can forfeit, results matter, and a missed move must never pay.
    if match.setup.fault_limit is not None:
        return Substitute(random_move(match, seat), "timeout")
    move = ask(service.bots.seat(STAND_IN, history.id, seat), match, seat)
    return Substitute(move.move if isinstance(move, Substitute) else move, "timeout")
