"""Views, events and summaries as the API gives them: the engine's JSON, with names and avatars."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import orjson

from cardhockey.accounts.replies import Profile
from cardhockey.accounts.rules import players
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.bots.house import BotSpec
from cardhockey.engine import (
    Seat,
    Team,
    View,
    plain,
    redact,
    replay_to_json,
    team_of,
    view,
    view_to_json,
)
from cardhockey.engine.events import Event, MoveMade
from cardhockey.engine.forms import Entry, entry_to_json, time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.seats import Place
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode, fields_sent, json_form
from cardhockey.http.following import Frame
from cardhockey.ids import submission_of
from cardhockey.matches.replies import (
    ExportedMatch,
    HeadToHead,
    MatchSummary,
    MatchView,
    SeatSummary,
    SeatView,
)
from cardhockey.matches.rules.history import History, entries_of
from cardhockey.matches.rules.sheets import Met
from cardhockey.matches.rules.summaries import Summary
from cardhockey.matches.use_cases import bots as match_bots
from cardhockey.paging import Page
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.submissions.rules.state import DELETED_BOT
from cardhockey.submissions.use_cases import access

_Holder: TypeAlias = tuple[Seat, Team, Profile | None, Profile | None, str | None, Profile | None]

DELETED = players.Profile("Deleted player", next(iter(players.AVATARS)))


class Profiles:
    """The names and avatars of some players, and of the bots."""

    def __init__(
        self,
        profiles: Mapping[str, players.Profile],
        bots: Mapping[str, BotSpec],
        uploads: Mapping[str, str] | None = None,
    ) -> None:
        self._profiles = profiles
        self._uploads = uploads or {}
        self._bots = bots

    @classmethod
    def of(cls, service: Service, places: Iterable[Place]) -> "Profiles":
        places = list(places)
        ids = {player for place in places if (player := place.player or place.invited)}
        profiles = accounts.profiles(service, ids)
        bots = [bot for place in places if (bot := place.playing_bot)]
        return cls(
            profiles, match_bots.bots(service), access.names(service, bots) if bots else None
        )

    def player(self, player: str) -> Profile:
        return Profile(player, *self._profiles.get(player, DELETED))

    def bot(self, bot: str) -> Profile:
        if spec := self._bots.get(bot):
            return Profile(bot, spec.name, spec.avatar)
        unknown = DELETED_BOT if submission_of(bot) else bot
        return Profile(bot, self._uploads.get(bot, unknown), "robot")

    def holder(self, place: Place) -> Profile:
        """Of a place that is held by a player or a bot."""
        return self.player(place.player) if place.player else self.bot(place.bot or "")

    def name(self, place: Place) -> str:
        return self.holder(place).name if place.player or place.bot else place.guest or ""

    def seat(self, seat: Seat, place: Place) -> _Holder:
        return (
            seat,
            team_of(seat),
            self.player(place.player) if place.player else None,
            self.bot(place.bot) if place.bot else None,
            place.guest,
            self.player(place.invited) if place.invited else None,
        )


def match_view(history: History, seats: Collection[Seat], profiles: Profiles) -> MatchView:
    match, setup = history.match, history.match.setup
    return MatchView(
        id=history.id,
        view=view(match, seats),
        ruleset=setup.ruleset,
        status=match.status,
        version=match.version,
        score=match.score,
        winner=match.winner,
        reason=match.reason,
        seats=tuple(
            SeatView(*profiles.seat(seat, it), profiles.bot(it.stand_in) if it.stand_in else None)
            for seat, it in enumerate(match.places)
        ),
        metadata=_as_stored(setup.metadata),
        deadline=moment(history.deadline),
        turn_seconds=setup.turn_seconds,
        countries=setup.countries,
        scripted=setup.scripted,
        commitment=setup.commitment,
        imported=setup.imported,
        visibility=setup.visibility,
        creator=setup.creator,
        tournament=setup.tournament,
        rematch_of=setup.rematch_of,
        branched_from=match.branched_from,
        created_at=moment(history.created_at),
        ladder=setup.ladder,
    )


def _apart_from_game(match: MatchView) -> tuple[list[Json], Json]:
    """Who holds each seat, and the match's terms. No move changes them, but for the deadline."""
    fields = fields_sent(match)
    holders = [vars(seat) for seat in fields.pop("seats")]
    return holders, {name: fields[name] for name in fields if name not in ("view", *View._fields)}


def _game(match_id: str, seen: View, holders: Sequence[Json]) -> Json:
    game = {"id": match_id, **view_to_json(seen)}
    for seat, holder in zip(game["seats"], holders, strict=True):
        seat |= holder
    return game


@json_form.register
def _with_game(match: MatchView) -> Json:
    holders, terms = _apart_from_game(match)
    return _game(match.id, match.view, holders) | terms


@json_form.register
def _with_replay(line: ExportedMatch) -> Json:
    kept = replay_to_json(line.replay) if line.replay else {}
    return {"cursor": line.cursor, "match": line.match, **kept}


def view_as(service: Service, history: History, seats: Collection[Seat]) -> MatchView:
    return match_view(history, seats, Profiles.of(service, history.match.places))


def own_view(call: Call, history: History) -> MatchView:
    return view_as(call.service, history, history.match.seats_of(call.player))


def view_in_play(call: Call, history: History, player: str) -> Any:
    """The JSON of `own_view`, of which each move needs one. Its names may be a few seconds old."""
    match, surrounds = history.match, call.site.surrounds.under(accounts.names_stamp(call.service))
    if (surround := surrounds.get(key := (history.id, match.places))) is None:
        holders, terms = _apart_from_game(view_as(call.service, history, ()))
        del terms["id"], terms["deadline"]
        surround = surrounds[key] = list(map(_encoded, holders)), b"," + encode(terms)[1:]
    game = _game(history.id, view(match, match.seats_of(player)), surround[0])
    game["deadline"] = (deadline := history.deadline) and time_to_json(deadline)
    return orjson.Fragment(orjson.dumps(game)[:-1] + surround[1])


def _encoded(fields: Json) -> Json:
    return {name: value and orjson.Fragment(encode(value)) for name, value in fields.items()}


def events(history: History, after: int, player: str | None) -> list[Entry]:
    seats = history.match.seats_of(player)
    return [
        Entry(version, at, redact(event, seats)) for version, at, event in history.entries(after)
    ]


def frames(history: History, after: int, player: str | None) -> list[Frame]:
    """As `events`, ready to be sent."""
    found: list[Frame] = []
    for commit in history.commits_after(after):
        if len(commit.events) == 1 and isinstance(event := commit.events[0], MoveMade):
            found.append(_move_frame(commit.version, commit.at, event))
        else:
            seats = history.match.seats_of(player)
            found += [_frame(*entry, seats) for entry in entries_of([commit], after)]
    return found


def _frame(version: int, at: int, event: Event, seats: Collection[Seat] = ()) -> Frame:
    return Frame(version, orjson.dumps(entry_to_json(Entry(version, at, redact(event, seats)))))


_move_frame = lru_cache(maxsize=4096)(_frame)  # every follower sees a move alike, and soon


def summary(each: Summary, profiles: Profiles) -> MatchSummary:
    fields = {name: getattr(each, name) for name in plain.fields_of(MatchSummary)}
    fields["seats"] = tuple(
        SeatSummary(*profiles.seat(seat, place), seat in each.left)
        for seat, place in enumerate(each.places)
    )
    fields["created_at"], fields["ended_at"] = moment(each.created_at), moment(each.ended_at)
    fields["metadata"] = _as_stored(each.metadata)
    return MatchSummary(**fields)


def profiles_for(service: Service, summaries: Sequence[Summary]) -> Profiles:
    return Profiles.of(service, (place for each in summaries for place in each.places))


def summaries(service: Service, page: Page[Summary]) -> Page[MatchSummary]:
    profiles = profiles_for(service, page.items)
    return Page([summary(each, profiles) for each in page.items], page.next)


def opponents(service: Service, found: Sequence[tuple[Place, Met]]) -> Page[HeadToHead]:
    profiles = Profiles.of(service, (place for place, _ in found))
    holders = ((place.occupant, profiles.holder(place), met) for place, met in found)
    return Page([HeadToHead(who, it.name, it.avatar, *met[2:]) for who, it, met in holders], None)


def _as_stored(text: str | None) -> Any:
    """JSON that is sent on unread, since reading it could round its numbers."""
    return None if text is None else orjson.Fragment(text)
