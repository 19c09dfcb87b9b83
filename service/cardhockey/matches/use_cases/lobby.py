"""Taking, leaving and lending seats."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases.limits import check_room
from cardhockey.accounts.use_cases.players import invitee
from cardhockey.commits import Change
from cardhockey.engine import Match, Refusal, Seat
from cardhockey.engine.commands import Abandon, Command, HandOver, OpenSeat, Reclaim, TakeSeat
from cardhockey.engine.decisions import STAND_IN, check_not_over
from cardhockey.engine.refusals import Invalid, MatchNotStarted, MatchStarted, SeatTaken
from cardhockey.engine.seats import OPEN, SEATS
from cardhockey.matches.replies import Absence
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.moves import MatchCommand
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases import absence
from cardhockey.matches.use_cases.bots import known_bot
from cardhockey.matches.use_cases.replays import keep_private
from cardhockey.paging import id_at
from cardhockey.refusals import (
    LimitReached,
    NotTheCreator,
    NotYourSeat,
    SeatNotAbsent,
    TournamentMatch,
)
from cardhockey.service import Service
from cardhockey.store.pubsub import publication
from cardhockey.store.repository import Request
from cardhockey.submissions.rules.state import Submission

DEFAULT_BOT = "counter"
MAX_SEAT_CHANGES = 200  # so that no stream is endless


class Table:
    """A match, and a player who wants its seats changed. Each public method plans one change."""

    def __init__(self, service: Service, history: History, player: str) -> None:
        self._service, self._history, self._player = service, history, player
        self._match = history.match
        self._held = history.match.seats_of(player)
        self._kept = kept_for(history.match, player)

    def join(self, seat: Seat | None = None) -> list[Command]:
        if self._held and (seat is None or seat in self._held):
            return []
        check_not_over(self._match)
        seats = [seat] if seat is not None else self._kept or self._first_open()
        if not seats:
            raise SeatTaken("Every seat is taken or kept for someone. Watch, or start a match.")
        self._check_room()
        # Whoever accepts an invitation in another seat has no more need of the kept one.
        spare = [] if self._held or seats[0] in self._kept else self._kept[:1]
        taken = [TakeSeat(each, f"player:{self._player}") for each in seats]
        return [*map(OpenSeat, spare), *taken]

    def rejoin(self, former: Sequence[Seat]) -> list[Command]:
        """Join a rematch. Whoever sat some out gets their seat back from the bot that filled it."""
        filled = [seat for seat in former if self._match.places[seat].bot]
        if self._held or self._kept or not filled or self._match.status != "waiting":
            return self.join()
        self._check_room()
        return [OpenSeat(filled[0]), TakeSeat(filled[0], f"player:{self._player}")]

    def change_seat(self, seat: Seat) -> list[Command]:
        """Make this the player's only seat. If it cannot be had, they keep those that they have."""
        check_not_in_tournament(self._match)
        self._check_waiting()
        self._check_room()
        others = [each for each in (*self._held, *self._kept) if each != seat]
        taken = [] if seat in self._held else [TakeSeat(seat, f"player:{self._player}")]
        return [*map(OpenSeat, others), *taken]  # in this order, or the table could be full

    def invite(self, player: str, seat: Seat | None) -> list[Command]:
        """Keep an empty seat for a player, in place of anyone for whom it was kept."""
        self._check_creator()
        self._check_waiting()
        player = invitee(self._service, player, "player")
        if player == self._player or self._match.seats_of(player):
            raise Invalid("player", "they are at this table already. Invite someone else")
        if (kept := kept_for(self._match, player)) and seat in (None, *kept):
            return []
        chosen = self._first_open() if seat is None else [seat]
        if not chosen or self._match.places[chosen[0]].taken:
            raise SeatTaken("Name a seat that is open, or one that is kept for someone else.")
        withdrawn = [OpenSeat(each) for each in chosen if self._match.places[each].invited]
        return [*withdrawn, TakeSeat(chosen[0], f"invited:{player}")]

    def leave(self, seat: Seat | None) -> list[Command]:
        return [OpenSeat(each) for each in self._own_seats(seat)]

    def decline(self) -> list[Command]:
        check_not_in_tournament(self._match)
        if not self._kept:
            raise NotYourSeat("No seat in this match is kept for you.")
        return [OpenSeat(seat) for seat in self._kept]

    def cancel(self) -> list[Command]:
        self._check_in_charge()
        return [Abandon("cancelled")]

    def abandon(self) -> list[Command]:
        """End a match, with no result, that waits for a player who has gone."""
        self._own_seats(None)
        check_not_over(self._match)
        if self._match.status == "waiting":
            raise MatchNotStarted("Play has not started. Leave the match, or cancel it.")
        if not (found := self._absence()).may_end:
            raise SeatNotAbsent(
                f"A match with no clock can be ended once it has waited {found.end_seconds:g} s"
                " for another player, who has not been seen in that time."
            )
        return [Abandon("idle")]

    def fill(self, bot: str) -> list[Command]:
        """Put a bot in every empty seat, kept ones included, which starts the match."""
        occupant = f"bot:{self._known_bot(bot)}"
        self._check_in_charge()
        return [TakeSeat(seat, occupant) for seat in SEATS if not self._match.places[seat].taken]

    def hand_over(self, seat: Seat, bot: str) -> list[Command]:
        place, stand_in = self._match.places[seat], self._known_bot(bot)
        check_not_in_tournament(self._match)
        if place.player != self._player:
            found = self._absence()
            gone = found.may_send_bot and found.seat == seat
            if not gone:
                self._check_creator()
            if stand_in != STAND_IN:
                raise Invalid("bot", f"only a seat's owner may choose another bot than {STAND_IN}")
            if self._match.status == "playing" and not (gone or place.playing_bot):
                absence.check_absent(self._service, self._history, seat)
        return [HandOver(seat, stand_in)]

    def reclaim(self, seat: Seat | None) -> list[Command]:
        seats = self._own_seats(seat)
        check_not_over(self._match)
        return [Reclaim(each) for each in seats if self._match.places[each].stand_in]

    def _absence(self) -> Absence:
        return absence.judge(self._service, self._history, self._player)

    def _known_bot(self, bot: str) -> str:
        return known_bot(self._service, bot, "bot", self._player, self._match.setup.ruleset)

    def _first_open(self) -> list[Seat]:
        return [seat for seat in SEATS if self._match.places[seat].occupant == OPEN][:1]

    def _own_seats(self, seat: Seat | None) -> list[Seat]:
        check_not_in_tournament(self._match)
        seats = [each for each in self._held if seat in (None, each)]
        if not seats:
            raise NotYourSeat(
                "You have no seat here." if seat is None else f"Seat {seat} is not yours."
            )
        return seats

    def _check_room(self) -> None:
        if not self._held and self._match.setup.creator != self._player:
            check_open_matches(self._service, self._player)

    def _check_in_charge(self) -> None:
        """Before the start the creator is in charge or, once they have gone, whoever is seated."""
        if not (self._match.status == "waiting" and self._absence().may_end):
            self._check_creator()
            self._check_waiting()

    def _check_creator(self) -> None:
        check_not_in_tournament(self._match)
        if self._match.setup.creator != self._player:
            raise NotTheCreator("Only the player who created this match can do that. Ask them.")

    def _check_waiting(self) -> None:
        check_not_over(self._match)
        if self._match.status != "waiting":
            raise MatchStarted("Play has started. Finish the match, or resign.")


def arrange(
    service: Service, caller: Caller, match_id: str, plan: Callable[[Table], Sequence[Command]]
) -> Change[History]:
    def request(history: History) -> Request[MatchCommand]:
        keep_private(service, history, caller.player)
        commands = plan(Table(service, history, caller.player))
        changes = sum(commit.actor == caller.player for commit in history.commits)
        if commands and changes > MAX_SEAT_CHANGES:
            raise LimitReached(f"The limit is {MAX_SEAT_CHANGES} changes of seat a match.", 3600)
        return Request(commands, caller.player)

    return service.matches.change(match_id, request, caller.claim)


def check_not_in_tournament(match: Match) -> None:
    if match.setup.tournament:
        raise TournamentMatch("This match belongs to a tournament, which decides its seats.")


def kept_for(match: Match, player: str) -> list[Seat]:
    return [seat for seat in SEATS if match.places[seat].invited == player]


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


def show_new_profile(service: Service, player: str) -> None:
    """No event tells a player's tables of a new name or avatar."""
    places = service.matches.lists.positions(list_name("open", player))
    topics = (service.matches.streams.topic(id_at(place)) for place in places)
    service.db.write([publication(service.db, topic) for topic in topics])


def why_needed(service: Service, submission: Submission) -> str | None:
    places = service.matches.lists.positions(submission.users, 1)
    return (
        f"The match {id_at(places[0])} needs this submission. Wait for its end." if places else None
    )
