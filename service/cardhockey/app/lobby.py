"""Taking, leaving and lending seats."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from cardhockey.app import limits
from cardhockey.app.catalog import known_bot
from cardhockey.app.ladders.departures import leave_ladders
from cardhockey.app.service import Service
from cardhockey.app.submissions.owning import erase_all
from cardhockey.app.tournaments.departures import leave_tournaments
from cardhockey.commits import Change
from cardhockey.engine import Match, Refusal, Seat
from cardhockey.engine.commands import Abandon, Command, HandOver, OpenSeat, Reclaim, TakeSeat
from cardhockey.engine.decisions import STAND_IN, check_not_over
from cardhockey.engine.refusals import Invalid, MatchStarted, SeatTaken
from cardhockey.engine.seats import OPEN, SEATS
from cardhockey.matches.decisions import MatchCommand
from cardhockey.matches.history import History
from cardhockey.matches.summaries import list_name
from cardhockey.paging import id_at
from cardhockey.players import Caller
from cardhockey.refusals import (
    LimitReached,
    NotTheCreator,
    NotYourSeat,
    SeatNotAbsent,
    TournamentMatch,
)
from cardhockey.store.notices import up_since
from cardhockey.store.repository import Request

DEFAULT_BOT = "counter"
MAX_SEAT_CHANGES = 200  # so that no stream is endless


def join(service: Service, caller: Caller, match_id: str, seat: Seat | None) -> Change[History]:
    def plan(history: History) -> list[Command]:
        match = history.match
        held = match.seats_of(caller.player)
        if held and (seat is None or seat in held):
            return []
        check_not_over(match)
        free = [each for each in SEATS if match.places[each].occupant == OPEN]
        seats = [seat] if seat is not None else _kept_for(match, caller.player) or free[:1]
        if not seats:
            raise SeatTaken("Every seat is taken or kept for someone. Watch, or start a match.")
        if not held and match.setup.creator != caller.player:
            limits.check_open_matches(service, caller.player)
        return [TakeSeat(each, f"player:{caller.player}") for each in seats]

    return _arrange(service, caller, match_id, plan)


def leave(service: Service, caller: Caller, match_id: str, seat: Seat | None) -> Change[History]:
    def plan(history: History) -> list[Command]:
        return [OpenSeat(each) for each in _own_seats(history.match, caller, seat)]

    return _arrange(service, caller, match_id, plan)


def decline(service: Service, caller: Caller, match_id: str) -> Change[History]:
    def plan(history: History) -> list[Command]:
        check_not_in_tournament(history.match)
        kept = _kept_for(history.match, caller.player)
        if not kept:
            raise NotYourSeat("No seat in this match is kept for you.")
        return [OpenSeat(seat) for seat in kept]

    return _arrange(service, caller, match_id, plan)


def cancel(service: Service, caller: Caller, match_id: str) -> Change[History]:
    def plan(history: History) -> list[Command]:
        _check_creator(history.match, caller)
        _check_waiting(history.match)
        return [Abandon("cancelled")]

    return _arrange(service, caller, match_id, plan)


def fill(service: Service, caller: Caller, match_id: str, bot: str) -> Change[History]:
    """Put a bot in every empty seat, kept ones included, which starts the match."""

    def plan(history: History) -> list[Command]:
        match = history.match
        occupant = f"bot:{known_bot(service, bot, 'bot', caller.player, match.setup.ruleset)}"
        _check_creator(match, caller)
        _check_waiting(match)
        return [TakeSeat(seat, occupant) for seat in SEATS if not match.places[seat].taken]

    return _arrange(service, caller, match_id, plan)


def hand_over(
    service: Service, caller: Caller, match_id: str, seat: Seat, bot: str
) -> Change[History]:

    def plan(history: History) -> list[Command]:
        match, place = history.match, history.match.places[seat]
        stand_in = known_bot(service, bot, "bot", caller.player, match.setup.ruleset)
        check_not_in_tournament(match)
        if place.player != caller.player:
            _check_creator(match, caller)
            if stand_in != STAND_IN:
                raise Invalid("bot", f"only a seat's owner may choose another bot than {STAND_IN}")
            if match.status == "playing" and not place.playing_bot:
                _check_absent(service, history, seat)
        return [HandOver(seat, stand_in)]

    return _arrange(service, caller, match_id, plan)


def reclaim(service: Service, caller: Caller, match_id: str, seat: Seat | None) -> Change[History]:
    def plan(history: History) -> list[Command]:
        seats = _own_seats(history.match, caller, seat)
        check_not_over(history.match)
        return [Reclaim(each) for each in seats if history.match.places[each].stand_in]

    return _arrange(service, caller, match_id, plan)


def delete_account(service: Service, player: str) -> None:
    """Remove a player, and leave no table waiting for them. Their matches keep only their id."""

    def withdraw(history: History) -> Request[MatchCommand]:
        match, held = history.match, history.match.seats_of(player)
        commands: list[Command] = []
        if match.status == "waiting" and match.setup.creator == player:
            commands = [Abandon("cancelled")]
        elif match.status == "waiting":
            commands = [OpenSeat(seat) for seat in (*held, *_kept_for(match, player))]
        elif not match.setup.tournament:  # where the clock forfeits them
            commands = [HandOver(s, STAND_IN) for s in held if not match.places[s].stand_in]
        return Request(commands)

    # The tables come first: if this is cut short, the token still works to ask again.
    for name in (list_name("open", player), list_name("invited", player)):
        for place in service.matches.lists.positions(name):
            with suppress(Refusal):
                service.matches.change(id_at(place), withdraw)
    leave_ladders(service, player)
    leave_tournaments(service, player)
    erase_all(service, player)
    service.players.delete(player)


def check_not_in_tournament(match: Match) -> None:
    if match.setup.tournament:
        raise TournamentMatch("This match belongs to a tournament, which decides its seats.")


def _arrange(
    service: Service, caller: Caller, match_id: str, plan: Callable[[History], Sequence[Command]]
) -> Change[History]:
    def request(history: History) -> Request[MatchCommand]:
        commands = plan(history)
        changes = sum(commit.actor == caller.player for commit in history.commits)
        if commands and changes > MAX_SEAT_CHANGES:
            raise LimitReached(f"The limit is {MAX_SEAT_CHANGES} changes of seat a match.", 3600)
        return Request(commands, caller.player)

    return service.matches.change(match_id, request, caller.claim)


def _kept_for(match: Match, player: str) -> list[Seat]:
    return [seat for seat in SEATS if match.places[seat].invited == player]


def _own_seats(match: Match, caller: Caller, seat: Seat | None) -> list[Seat]:
    check_not_in_tournament(match)
    seats = [each for each in match.seats_of(caller.player) if seat in (None, each)]
    if not seats:
        raise NotYourSeat(
            "You have no seat here." if seat is None else f"Seat {seat} is not yours."
        )
    return seats


def _check_creator(match: Match, caller: Caller) -> None:
    check_not_in_tournament(match)
    if match.setup.creator != caller.player:
        raise NotTheCreator("Only the player who created this match can do that. Ask them.")


def _check_waiting(match: Match) -> None:
    check_not_over(match)
    if match.status != "waiting":
        raise MatchStarted("Play has started. Finish the match, or resign.")


def _check_absent(service: Service, history: History, seat: Seat) -> None:
    """Otherwise a creator could have a weak bot play for an opponent who is right there."""
    match, patience = history.match, service.config.absent_seconds
    if match.setup.turn_seconds:
        if not match.places[seat].misses:
            raise SeatNotAbsent(f"Seat {seat} is absent once it misses a deadline. Wait for that.")
        return
    if match.turn != seat:
        raise SeatNotAbsent(f"Play is not waiting for seat {seat}. Wait for its turn.")
    since = max(history.waiting_since, up_since(service.db) or 0)
    left = patience - (service.now() - since) / 1000
    if left > 0:
        raise SeatNotAbsent(
            f"A seat is absent after {patience:g} s without a move. Wait {math.ceil(left)} s more."
        )
