"""Taking, leaving and lending seats."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases.limits import check_room
from cardhockey.commits import Change
from cardhockey.engine import Match, Refusal, Seat
from cardhockey.engine.commands import (
    Abandon,
    Command,
    HandOver,
    OpenSeat,
    Reclaim,
    TakeSeat,
)
from cardhockey.engine.decisions import STAND_IN, check_not_over
from cardhockey.engine.refusals import Invalid, MatchNotStarted, MatchStarted, SeatTaken
from cardhockey.engine.seats import OPEN, SEATS
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.moves import MatchCommand
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases import absence
from cardhockey.matches.use_cases.bots import known_bot
from cardhockey.paging import id_at
from cardhockey.refusals import (
    LimitReached,
    NotTheCreator,
    NotYourSeat,
    SeatNotAbsent,
    TournamentMatch,
)
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.rules.state import Submission

DEFAULT_BOT = "counter"
MAX_SEAT_CHANGES = 200  # so that no stream is endless


def join(service: Service, caller: Caller, match_id: str, seat: Seat | None) -> Change[History]:
    def plan(history: History) -> list[Command]:
        match = history.match
        held = match.seats_of(caller.player)
        if held and (seat is None or seat in held):
            return []
        check_not_over(match)
        kept = kept_for(match, caller.player)
        seats = [seat] if seat is not None else kept or _first_open(match)
        if not seats:
            raise SeatTaken("Every seat is taken or kept for someone. Watch, or start a match.")
        _check_room(service, match, caller)
        # Whoever accepts an invitation in another seat has no more need of the kept one.
        spare = [] if held or seats[0] in kept else kept[:1]
        taken = [TakeSeat(each, f"player:{caller.player}") for each in seats]
        return [*map(OpenSeat, spare), *taken]

    return _arrange(service, caller, match_id, plan)


def change_seat(service: Service, caller: Caller, match_id: str, seat: Seat) -> Change[History]:
    """Make this the caller's only seat. If it cannot be had, they keep the ones that they have."""

    def plan(history: History) -> list[Command]:
        match = history.match
        check_not_in_tournament(match)
        _check_waiting(match)
        _check_room(service, match, caller)
        held = match.seats_of(caller.player)
        others = [each for each in (*held, *kept_for(match, caller.player)) if each != seat]
        taken = [] if seat in held else [TakeSeat(seat, f"player:{caller.player}")]
        return [*map(OpenSeat, others), *taken]  # in this order, or the table could be full

    return _arrange(service, caller, match_id, plan)


def invite(
    service: Service, caller: Caller, match_id: str, player: str, seat: Seat | None
) -> Change[History]:
    """Keep an empty seat for a player, in place of anyone for whom it was kept."""

    def plan(history: History) -> list[Command]:
        match = history.match
        _check_creator(match, caller)
        _check_waiting(match)
        if service.players.get(player) is None:
            raise Invalid("player", "no player has that id")
        if player == caller.player or match.seats_of(player):
            raise Invalid("player", "they are at this table already. Invite someone else")
        if (kept := kept_for(match, player)) and seat in (None, *kept):
            return []
        chosen = _first_open(match) if seat is None else [seat]
        if not chosen or match.places[chosen[0]].taken:
            raise SeatTaken("Name a seat that is open, or one that is kept for someone else.")
        withdrawn = [OpenSeat(each) for each in chosen if match.places[each].invited]
        return [*withdrawn, TakeSeat(chosen[0], f"invited:{player}")]

    return _arrange(service, caller, match_id, plan)


def leave(service: Service, caller: Caller, match_id: str, seat: Seat | None) -> Change[History]:
    def plan(history: History) -> list[Command]:
        return [OpenSeat(each) for each in _own_seats(history.match, caller, seat)]

    return _arrange(service, caller, match_id, plan)


def decline(service: Service, caller: Caller, match_id: str) -> Change[History]:
    def plan(history: History) -> list[Command]:
        check_not_in_tournament(history.match)
        kept = kept_for(history.match, caller.player)
        if not kept:
            raise NotYourSeat("No seat in this match is kept for you.")
        return [OpenSeat(seat) for seat in kept]

    return _arrange(service, caller, match_id, plan)


def cancel(service: Service, caller: Caller, match_id: str) -> Change[History]:
    def plan(history: History) -> list[Command]:
        _check_in_charge(service, history, caller)
        return [Abandon("cancelled")]

    return _arrange(service, caller, match_id, plan)


def abandon(service: Service, caller: Caller, match_id: str) -> Change[History]:
    """End a match, with no result, that waits for a player who has gone."""

    def plan(history: History) -> list[Command]:
        match = history.match
        _own_seats(match, caller, None)
        check_not_over(match)
        if match.status == "waiting":
            raise MatchNotStarted("Play has not started. Leave the match, or cancel it.")
        if not (found := absence.judge(service, history, caller.player)).may_end:
            raise SeatNotAbsent(
                f"A match with no clock can be ended once it has waited {found.end_seconds:g} s"
                " for another player, who has not been seen in that time."
            )
        return [Abandon("idle")]

    return _arrange(service, caller, match_id, plan)


def fill(service: Service, caller: Caller, match_id: str, bot: str) -> Change[History]:
    """Put a bot in every empty seat, kept ones included, which starts the match."""

    def plan(history: History) -> list[Command]:
        match = history.match
        occupant = f"bot:{known_bot(service, bot, 'bot', caller.player, match.setup.ruleset)}"
        _check_in_charge(service, history, caller)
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
            found = absence.judge(service, history, caller.player)
            gone = found.may_send_bot and found.seat == seat
            if not gone:
                _check_creator(match, caller)
            if stand_in != STAND_IN:
                raise Invalid("bot", f"only a seat's owner may choose another bot than {STAND_IN}")
            if match.status == "playing" and not (gone or place.playing_bot):
                _check_absent(service, history, seat)
        return [HandOver(seat, stand_in)]

    return _arrange(service, caller, match_id, plan)


def reclaim(service: Service, caller: Caller, match_id: str, seat: Seat | None) -> Change[History]:
    def plan(history: History) -> list[Command]:
        seats = _own_seats(history.match, caller, seat)
        check_not_over(history.match)
        return [Reclaim(each) for each in seats if history.match.places[each].stand_in]

    return _arrange(service, caller, match_id, plan)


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


def kept_for(match: Match, player: str) -> list[Seat]:
    return [seat for seat in SEATS if match.places[seat].invited == player]


def _first_open(match: Match) -> list[Seat]:
    return [seat for seat in SEATS if match.places[seat].occupant == OPEN][:1]


def _own_seats(match: Match, caller: Caller, seat: Seat | None) -> list[Seat]:
    check_not_in_tournament(match)
    seats = [each for each in match.seats_of(caller.player) if seat in (None, each)]
    if not seats:
        raise NotYourSeat(
            "You have no seat here." if seat is None else f"Seat {seat} is not yours."
        )
    return seats


def _check_room(service: Service, match: Match, caller: Caller) -> None:
    if not match.seats_of(caller.player) and match.setup.creator != caller.player:
        check_open_matches(service, caller.player)


def _check_in_charge(service: Service, history: History, caller: Caller) -> None:
    """Before the start the creator is in charge or, once they have gone, whoever is seated."""
    match = history.match
    if not (match.status == "waiting" and absence.judge(service, history, caller.player).may_end):
        _check_creator(match, caller)
        _check_waiting(match)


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
    left = patience - absence.seconds_waited(service, history)
    if left > 0:
        raise SeatNotAbsent(
            f"A seat is absent after {patience:g} s without a move. Wait {math.ceil(left)} s more."
        )


def check_open_matches(service: Service, player: str) -> None:
    held = service.matches.lists.size(list_name("open", player))
    check_room(service, "open matches", held, service.config.max_open_matches)


def leave_matches(service: Service, player: str) -> None:
    """Leave no table waiting for a player. Their matches keep only their id."""

    def withdraw(history: History) -> Request[MatchCommand]:
        match, held = history.match, history.match.seats_of(player)
        commands: list[Command] = []
        if match.status == "waiting" and match.setup.creator == player:
            commands = [Abandon("cancelled")]
        elif match.status == "waiting":
            commands = [OpenSeat(seat) for seat in (*held, *kept_for(match, player))]
        elif not match.setup.tournament:  # where the clock forfeits them
            commands = [HandOver(s, STAND_IN) for s in held if not match.places[s].stand_in]
        return Request(commands)

    for name in (list_name("open", player), list_name("invited", player)):
        for place in service.matches.lists.positions(name):
            with suppress(Refusal):
                service.matches.change(id_at(place), withdraw)
    service.bot_logs.erase(player)


def why_needed(service: Service, submission: Submission) -> str | None:
    places = service.matches.lists.positions(submission.users, 1)
    return (
        f"The match {id_at(places[0])} needs this submission. Wait for its end." if places else None
    )
