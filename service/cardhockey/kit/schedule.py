"""Which matches a remote bot is in: starting them, accepting them, and noticing their end."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeAlias

from cardhockey.client import (
    ApiError,
    Client,
    ClientError,
    MatchSummary,
    MatchView,
    Notice,
    Tournament,
    Unreachable,
)
from cardhockey.engine import Team

Say: TypeAlias = Callable[[str], None]

OWN_MATCHES_AT_ONCE = 50  # well inside a server's default quota
_PLAYING_SECONDS = 1.0
_IDLE_SECONDS = 3.0
_QUIET_SECONDS = 20.0  # meanwhile, notices say when there is something to look at
_ABSENCE_SECONDS = 2.0  # being this late for a refresh means that the server was out of reach
_CALL_FOR_A_LOOK = ("invited", "rematch_offered", "tournament_invited", "tournament_ended")
_REPLAY_ADVICE = (  # with no token, the command would open another account
    "If its forfeits are played again, run this command again with the same account's token:"
    " they will wait for it."
)


class Plan(NamedTuple):
    accept: bool = False
    join: Sequence[str] = ()
    tournaments: Sequence[str] = ()
    against: str | None = None
    matches: int = 1
    ruleset: str = "classic"


def is_temporary(error: ClientError) -> bool:
    if isinstance(error, ApiError):
        return error.status in (408, 429) or error.status >= 500
    return isinstance(error, Unreachable)


class Schedule:
    def __init__(self, client: Client, player: str, plan: Plan, say: Say) -> None:
        self.open: dict[str, str | None] = {}  # the tournament of each match that is not over yet
        self._client = client
        self._player = player
        self._plan = plan
        self._say = say
        self._to_start = plan.matches if plan.against else 0
        self._awaited_matches: set[str] = set()
        self._awaited_tournaments: set[str] = set()
        self._entered: set[str] = set()  # the plan's tournaments, even if they are over
        self._active: set[str] = set()  # seen since the last refresh
        self._ended: set[str] = set()  # by a notice, and not looked at yet
        self._next_refresh = -math.inf

    @property
    def done(self) -> bool:
        """Whether the plan had an end, and has reached it."""
        plan = self._plan
        left = self._to_start or self._awaited_matches or self._awaited_tournaments
        return bool(plan.against or plan.join or plan.tournaments) and not left

    @property
    def seconds_to_refresh(self) -> float:
        """How long to wait for a turn before `refresh` is due."""
        return round(max(self._next_refresh - time.monotonic(), 0.05), 2)

    def enter(self) -> None:
        """Take the seats and the places that the plan names."""
        for match_id in self._plan.join:
            self._await(self._client.matches.join(match_id))
        for tournament_id in self._plan.tournaments:
            tournament = self._client.tournaments.get(tournament_id)
            if self._standing_in(tournament) in (None, "invited", "withdrawn"):
                self._client.tournaments.join(tournament_id)
            self._say(f"Entered in tournament {tournament.id}.")
            self._awaited_tournaments.add(tournament.id)
            self._entered.add(tournament.id)

    def update(self, match: MatchView) -> None:
        if match.over:
            self._say(f"Match {match.id}: {self._result(match)}")
            self._close(match.id)
            return
        if match.id not in self.open:
            self._say(f"Match {match.id}: watch at {self._client.url}/#/match/{match.id}")
            self.open[match.id] = match.tournament
        self._active.add(match.id)

    def connect(self) -> None:
        """Anything may have happened while there was no connection."""
        self._active.clear()
        self._next_refresh = -math.inf

    def hear(self, notice: Notice) -> None:
        if notice.kind == "match_ended" and notice.match_id in self.open:
            self._ended.add(notice.match_id)
        elif notice.kind == "tournament_reopened" and notice.tournament_id in self._entered:
            self._awaited_tournaments.add(notice.tournament_id)  # or it could leave in mid-replay
        elif notice.kind in _CALL_FOR_A_LOOK:
            self._refresh_in(0)

    def refresh(self) -> None:
        if self._ended:
            self._look_at(self._ended & self.open.keys())
            self._ended.clear()
            # A tournament's end may be told before that of its last match.
            if self._awaited_tournaments - set(self.open.values()):
                self._refresh_in(_PLAYING_SECONDS)
            self._start_matches()
        if time.monotonic() < self._next_refresh:
            return
        if time.monotonic() > self._next_refresh + _ABSENCE_SECONDS:
            self._reclaim_seats()
        self._notice_ends()
        self._start_matches()
        if self._plan.accept:
            self._accept_invitations()
        self._active.clear()
        pause = _IDLE_SECONDS if self._is_short_of_matches else _QUIET_SECONDS
        self._next_refresh = time.monotonic() + pause

    def _refresh_in(self, seconds: float) -> None:
        self._next_refresh = min(self._next_refresh, time.monotonic() + seconds)

    @property
    def _is_short_of_matches(self) -> bool:
        return self._to_start > 0 and len(self._awaited_matches) < OWN_MATCHES_AT_ONCE

    def _await(self, match: MatchView) -> None:
        self._awaited_matches.add(match.id)
        self.update(match)

    def _close(self, match_id: str) -> None:
        self.open.pop(match_id, None)
        self._awaited_matches.discard(match_id)

    def _reclaim_seats(self) -> None:
        """After an absence a stand-in may have a seat, and it would get to each move first."""
        for match in self._client.matches.mine(status="playing"):
            if self._teams_in(match) and not match.tournament:
                with self._unless_refused(f"Match {match.id}"):
                    self.update(self._client.matches.reclaim(match.id))

    def _notice_ends(self) -> None:
        """Another seat usually plays the last card, and no turn tells of that."""
        if quiet := self.open.keys() - self._active:
            quiet -= {match.id for match in self._client.matches.mine(status="playing")}
        self._look_at(quiet)
        if idle := self._awaited_tournaments - set(self.open.values()):
            # A summary is a few lines, and a class's standings are hundreds.
            idle -= {each.id for each in self._client.tournaments.mine() if not each.over}
        for tournament_id in idle:
            tournament = self._client.tournaments.get(tournament_id)
            if tournament.over:
                self._say(f"Tournament {tournament.id}: {self._placing(tournament)}")
                self._awaited_tournaments.remove(tournament_id)

    def _look_at(self, match_ids: Iterable[str]) -> None:
        for match_id in match_ids:
            with self._unless_refused(f"Match {match_id}", partial(self._close, match_id)):
                self.update(self._client.matches.get(match_id))

    def _start_matches(self) -> None:
        rival = f"bot:{(self._plan.against or '').strip().lower().removeprefix('bot:')}"
        while self._is_short_of_matches:
            # The seating is worth goals, so the sides alternate.
            pair = [rival, "me"] if (self._plan.matches - self._to_start) % 2 else ["me", rival]
            try:
                match = self._client.matches.create(ruleset=self._plan.ruleset, seats=pair * 2)
            except ApiError as error:
                if error.status == 429 and self.open:
                    return  # play on, which may be what makes room
                raise
            self._await(match)
            self._to_start -= 1

    def _accept_invitations(self) -> None:
        for invitation in self._client.matches.invitations():
            with self._unless_refused(f"Match {invitation.id}"):
                self.update(self._client.matches.join(invitation.id))
        for listed in self._client.tournaments.mine(status="registering"):
            with self._unless_refused(f"Tournament {listed.id}"):
                if self._standing_in(self._client.tournaments.get(listed.id)) == "invited":
                    self._client.tournaments.join(listed.id)
                    self._say(f"Entered in tournament {listed.id}.")

    @contextmanager
    def _unless_refused(self, what: str, then: Callable[[], None] = lambda: None) -> Iterator[None]:
        """One match that is gone, full or over quota must not stop play in the others."""
        try:
            yield
        except ApiError as error:
            if error.status == 401 or error.status >= 500:
                raise
            self._say(f"{what}: {error}")
            if not is_temporary(error):
                then()

    def _standing_in(self, tournament: Tournament) -> str | None:
        statuses = {each.entrant: each.status for each in tournament.entrants}
        return statuses.get(f"player:{self._player}")

    def _placing(self, tournament: Tournament) -> str:
        for row in tournament.standings:
            if row.entrant == f"player:{self._player}":
                placing = f"{tournament.status}, place {row.rank} of {len(tournament.standings)}."
                may_replay = tournament.status == "finished" and (row.forfeits or row.forfeit_wins)
                return f"{placing} {_REPLAY_ADVICE}" if may_replay else placing
        return f"{tournament.status}."

    def _teams_in(self, match: MatchView | MatchSummary) -> list[Team]:
        return [seat.team for seat in match.seats if seat.player and seat.player.id == self._player]

    def _result(self, match: MatchView) -> str:
        teams = self._teams_in(match)
        if match.winner is None or not teams:
            return f"{match.status}."
        ours, theirs = match.score if teams[0] == "home" else reversed(match.score)
        verdict = {teams[0]: "won", "draw": "drew"}.get(match.winner, "lost")
        how = "" if match.reason == "full_time" else f" ({match.reason})"
        return f"{verdict} {ours}-{theirs}{how}."
