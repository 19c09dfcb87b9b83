"""Playing whole matches in a worker, a short batch at a time.

Each match is stored under an id that follows from its number, and counted afterwards. Whoever plays
it again after a crash finds it stored, and counts that one.
"""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from cardhockey.app.bot_turns import report_fault
from cardhockey.app.creation import draw_seed
from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes, upkeep
from cardhockey.app.tournaments.directing import result_in
from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.turns import play_out
from cardhockey.engine import Move, Seat, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import Place
from cardhockey.matches.forfeits import settled
from cardhockey.matches.history import History
from cardhockey.refusals import NotFound
from cardhockey.store.streams import Append
from cardhockey.tournaments import decisions, dispatch
from cardhockey.tournaments.events import Result
from cardhockey.tournaments.fixtures import Fixture, fixture_of, holds_seat, match_for
from cardhockey.tournaments.progress import advance
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored

BATCH_SECONDS = 0.25  # then the lane goes to the back of the queue, so tournaments take turns


class _Played(NamedTuple):
    """A match, packed at once: a batch of whole histories would keep the garbage collector busy."""

    fixture: Fixture
    result: Result | None
    addition: Append


def play_batch(service: Service, share: str) -> int | None:
    """Play some of the share `TOURNAMENT/LANE/LANES`. Returns when to go on, if there is more."""
    tournament_id, *numbers = share.split("/")
    lane, lanes = map(int, numbers)
    stored = service.tournaments.load(tournament_id)
    if stored is None:
        return None
    played = list(_play_some(service, stored, lane, lanes))
    results = list(filter(None, _store(service, stored.tournament, played)))
    try:
        record = partial(decisions.record, results=results)
        t = changes.change(service, changes.SERVICE, tournament_id, record).tournament
    except NotFound:  # it was deleted meanwhile
        upkeep.discard(service, [each.fixture.id for each in played])
        return None
    return service.now() if dispatch.share_of(t, lane, lanes) else None


def _store(service: Service, t: Tournament, played: Sequence[_Played]) -> Iterator[Result | None]:
    """A hosted bot need not play the same way twice, so a match stored earlier is what counts."""
    added = service.matches.add_each([each.addition for each in played])
    for (fixture, result, _), is_new in zip(played, added, strict=True):
        yield result if is_new else result_in(t, fixture, service.matches.get(fixture.id))


def _play_some(service: Service, stored: Stored, lane: int, lanes: int) -> Iterator[_Played]:
    t, ends = stored.tournament, time.monotonic() + BATCH_SECONDS
    ahead = t
    for number in dispatch.share_of(t, lane, lanes):
        fixture = fixture_of(t, number)
        history = _play(service, stored, fixture)
        result = result_in(t, fixture, history)
        yield _Played(fixture, result, service.matches.addition(history, history.commits))
        if t.terms.sprt and result:
            ahead = advance(ahead, decisions.record(ahead, [result])).tournament
        if ahead.over or time.monotonic() > ends:  # no match is to be played beyond a verdict
            break


def _play(service: Service, stored: Stored, fixture: Fixture) -> History:
    t = stored.tournament
    create = match_for(t, stored.id, fixture, draw_seed())

    def bot_at(seat: Seat, place: Place) -> Bot:
        if any(holds_seat(t, team, seat) for team in fixture.forfeiting):
            return _Unasked("timeout")
        return service.bots.seat(place.bot, fixture.id, seat) if place.bot else _Unasked("stand_in")

    bots = [bot_at(seat, Place.of(occupant)) for seat, occupant in enumerate(create.seats)]
    on_fault = None if fixture.forfeiting else partial(report_fault, service, fixture.id)
    try:
        return History.played(fixture.id, settled(play_out(create, bots, on_fault)), service.now)
    finally:
        service.bots.release(fixture.id)


class _Unasked(Bot):
    """A seat in a walkover. Its moves are made for it, and each says why."""

    def __init__(self, reason: Substitution) -> None:
        self._reason = reason

    def choose(self, view: View, rng: Random) -> Move:
        raise BotFault(self._reason, "")
