"""What lists and players' records say of a match. It all follows from the match's history."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardhockey.accounts.rules.feed import NOBODY, Kind, Notice, tell
from cardhockey.engine import Match
from cardhockey.engine.commands import Abandonment, Lineup, Visibility
from cardhockey.engine.decisions import legal_moves
from cardhockey.engine.events import (
    CardPlayed,
    Finish,
    MatchBranched,
    MoveMade,
    TeamResigned,
    Winner,
)
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS, Countries, Place, Score, Seat, Team, team_of
from cardhockey.engine.state import Status
from cardhockey.ids import is_player, submission_of
from cardhockey.matches.rules.highlights import Highlight, highlights_of
from cardhockey.matches.rules.history import History
from cardhockey.paging import Listing, position

Result: TypeAlias = Literal["win", "draw", "loss", "left"]
ListKind: TypeAlias = Literal["all", "open", "invited", "turns", "past", "past-public"]

PUBLIC_SHEET = "public"
CALLS_KEPT = 6  # kinds of call, in a bot's record


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    id: str
    ruleset: str
    options: Mapping[str, bool]
    status: Status
    seats: Lineup
    countries: Countries
    score: Score
    winner: Winner | None
    reason: Finish | Abandonment | None
    started: bool
    scripted: bool
    imported: bool
    visibility: Visibility
    turn_seconds: float | None
    creator: str | None
    tournament: str | None
    rematch_of: str | None
    created_at: int
    ended_at: int | None
    left: tuple[Seat, ...] = ()  # the seats whose players left the match to a stand-in
    branched_from: str | None = None
    metadata: str | None = None
    ladder: str | None = None
    highlights: tuple[Highlight, ...] = ()
    comeback: int = 0

    @classmethod
    def of(cls, history: History) -> "Summary":
        match, setup = history.match, history.match.setup
        first, second, third, fourth = (place.occupant for place in match.places)
        highlights, comeback = highlights_of(match, history.events)
        return cls(
            id=history.id,
            ruleset=setup.ruleset,
            options=setup.options,
            status=match.status,
            seats=(first, second, third, fourth),
            countries=setup.countries,
            score=match.score,
            winner=match.winner,
            reason=match.reason,
            started=match.started,
            scripted=setup.scripted,
            imported=setup.imported,
            visibility=setup.visibility,
            turn_seconds=setup.turn_seconds,
            creator=setup.creator,
            tournament=setup.tournament,
            rematch_of=setup.rematch_of,
            created_at=history.created_at,
            ended_at=history.updated_at if match.over else None,
            left=_left_seats(history),
            branched_from=match.branched_from,
            metadata=setup.metadata,
            ladder=setup.ladder,
            highlights=highlights,
            comeback=comeback,
        )

    @property
    def places(self) -> list[Place]:
        return [Place.of(occupant) for occupant in self.seats]

    @property
    def counted(self) -> bool:
        """Whether it is in its players' records. One who sat on both teams could have thrown it."""
        results = [self.result_for(place.player) for place in self.places if place.player]
        apart = self.scripted or self.imported or self.visibility == "private"  # a record is public
        return bool(results) and None not in results and not apart

    @property
    def counts_for_bots(self) -> bool:
        """Whether it is in its bots' records, although no player sat in it."""
        of_bots = all(occupant.startswith("bot:") for occupant in self.seats)
        # One with none of these is a loss that a ladder kept before format 4, without the wins.
        is_fair = bool(self.creator or self.tournament or self.ladder)
        apart = self.scripted or self.imported
        return of_bots and is_fair and self.winner is not None and not apart

    @property
    def walkover(self) -> bool:
        """A tournament scripts a player's match only if a side is not asked for its moves."""
        return bool(self.tournament) and self.scripted and any(p.player for p in self.places)

    def team_of(self, player: str) -> Team | None:
        """The player's team, unless they sat on both or on neither."""
        teams = {team_of(seat) for seat in SEATS if self.seats[seat] == f"player:{player}"}
        return teams.pop() if len(teams) == 1 else None

    def result_for(self, player: str) -> Result | None:
        team = self.team_of(player)
        if team is None or self.winner is None:
            return None
        if any(self.seats[seat] == f"player:{player}" for seat in self.left):
            return "left"
        return "draw" if self.winner == "draw" else "win" if self.winner == team else "loss"

    def listings(self) -> set[Listing]:
        """Each list that the match is in, and its position there."""
        places, public, over = self.places, self.visibility == "public", self.ended_at is not None
        seated = {place.player for place in places if place.player}
        owners = seated | {self.creator} if self.creator else seated
        readers = [*owners, None] if public else [*owners]
        names = {list_name("all", reader) for reader in readers}
        if not over:
            names |= {list_name("open", reader) for reader in readers}
            names |= {list_name("invited", place.invited) for place in places if place.invited}
        listings = {(name, position(self.created_at, self.id)) for name in names}
        if self.ended_at is not None and self.started:
            kinds: tuple[ListKind, ...] = ("past", "past-public") if public else ("past",)
            ended = position(self.ended_at, self.id)
            listings |= {(list_name(kind, player), ended) for kind in kinds for player in seated}
        return listings

    def sheets(self) -> set[str]:
        """Those that it joins when it ends. A contest adds its matches to its own sheet."""
        names = {occupant for occupant in self.seats if is_player(occupant)}
        if self.creator:
            names |= {f"player:{self.creator}", *filter(submission_of, self.seats)}
        return names | {PUBLIC_SHEET} if self.visibility == "public" else names


def list_name(kind: ListKind, player: str | None = None) -> str:
    """A player's list, or the public one. The name is also a topic."""
    return f"{kind}:{player}" if player else kind


def turn_listings(history: History) -> set[Listing]:
    """The match's position in the list of turns of each player who has a legal move."""
    place = position(history.created_at, history.id)
    return {(list_name("turns", player), place) for player in awaited_players(history.match)}


def need_listings(history: History) -> set[Listing]:
    """Until it is over, a match is in `needs:BOT` for each uploaded bot that plays in it."""
    bots = () if history.match.over else (place.playing_bot for place in history.match.places)
    place = position(history.created_at, history.id)
    return {(f"needs:{bot}", place) for bot in filter(submission_of, bots)}


def owners_of(match: Match) -> set[str]:
    """The players whose match this is: those who sit in it, and its creator."""
    return set(filter(None, (match.setup.creator, *(place.player for place in match.places))))


def awaited_players(match: Match) -> set[str]:
    """The players who have a legal move."""
    turn = match.turn
    if turn is None:
        return set()
    if match.hands[turn]:
        return {player} if (player := match.places[turn].player) else set()
    able = (place for seat, place in enumerate(match.places) if legal_moves(match, seat))
    return {place.player for place in able if place.player}


def _left_seats(history: History) -> tuple[Seat, ...]:
    """Where a stand-in played to the end, or made most of the moves. To resign is to lose."""
    match = history.match
    if match.winner is None or not any(place.player for place in match.places):
        return ()
    by_stand_in: dict[Seat, list[bool]] = {seat: [] for seat in SEATS}
    for event in history.events:
        if isinstance(event, MoveMade):
            by_stand_in[event.seat].append(event.substitute == "stand_in")
        elif isinstance(event, TeamResigned):
            by_stand_in[event.seat].clear()
        elif isinstance(event, MatchBranched):  # the moves so far were other people's
            by_stand_in = {seat: [] for seat in SEATS}
    return tuple(
        seat
        for seat, moves in by_stand_in.items()
        if moves and (2 * sum(moves) > len(moves) or (moves[-1] and match.places[seat].stand_in))
    )


@dataclass(frozen=True, slots=True)
class Outcome:
    """All that lists and statistics need of an ended match."""

    summary: Summary
    tallies: Mapping[str, Mapping[str, int]]  # by player; empty if the match does not count
    calls: tuple[int, ...] = ()  # for each seat in turn, how often it made each of `calls_in`


def calls_in(ruleset: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(("goal", *RULESETS[ruleset].calls)))


def outcome_of(history: History) -> Outcome:
    summary, match = Summary.of(history), history.match
    made = Counter([(e.seat, e.call) for e in history.events if isinstance(e, CardPlayed)])
    kinds = calls_in(summary.ruleset)
    kept = (*kinds, *[""] * CALLS_KEPT)[:CALLS_KEPT]
    calls = tuple([made.get((seat, call), 0) for seat in SEATS for call in kept])
    if not summary.counted:
        return Outcome(summary, {}, calls)

    results = {p.player: summary.result_for(p.player) for p in match.places if p.player}
    tallies: dict[str, Mapping[str, int]] = {}
    for player, result in results.items():
        if result == "left":  # the goals and calls are not theirs either
            tallies[player] = {"left": 1}
            continue
        scored = match.score.of(summary.team_of(player) or "home")
        tally = Counter({str(result): 1, "goals_for": scored})
        tally["goals_against"] = sum(match.score) - scored
        for seat in match.seats_of(player):
            tally.update({call: made[seat, call] for call in kinds})
        tallies[player] = dict(+tally)
    return Outcome(summary, tallies, calls)


def notices_of(before: History | None, after: History) -> Iterator[Notice]:
    old, new = before.match if before else None, after.match
    if old is None and new.over:
        return  # it was imported, or the server played it whole for a tournament or a ladder
    if old and old.status == new.status != "waiting":
        lent = (seat for seat in SEATS if not old.places[seat].stand_in)
        ousted = {new.places[seat].player for seat in lent if after.was_taken_over(seat)}
        yield from tell(filter(None, ousted), Kind.seat_taken_over, after.id)
        return
    seated = {place.player for place in new.places if place.player}
    was_invited, invited = _kept_seats(old) if old else NOBODY, _kept_seats(new)
    if source := new.setup.rematch_of:
        yield from tell(invited - was_invited, Kind.rematch_offered, after.id, source)
    else:
        yield from tell(invited - was_invited, Kind.invited, after.id)
    passed = was_invited - invited - seated
    yield from tell(passed, Kind.invitation_closed, after.id)
    creator = {new.setup.creator} if new.setup.creator else NOBODY
    if after.last.actor in passed:
        yield from tell(creator, Kind.invitation_declined, after.id, after.last.actor)
    if new.status != "waiting":
        kind = Kind.match_ended if new.over else Kind.match_started
        yield from tell(seated | creator, kind, after.id)


def _kept_seats(match: Match) -> frozenset[str]:
    """The players who can still take up an invitation."""
    return NOBODY if match.over else frozenset(p.invited for p in match.places if p.invited)
