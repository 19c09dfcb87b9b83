"""Views, events and summaries as the API gives them: the engine's JSON, with names and avatars."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import orjson

from cardhockey.accounts.replies import Profile
from cardhockey.accounts.rules import players
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.bots.house import BotSpec
from cardhockey.engine import Seat, Team, plain, redact, replay_to_json, team_of, view, view_to_json
from cardhockey.engine.forms import Entry
from cardhockey.engine.plain import Json
from cardhockey.engine.seats import Place
from cardhockey.http.calls import Call
from cardhockey.http.encoding import fields_sent, json_form
from cardhockey.ids import submission_of
from cardhockey.matches.replies import ExportedMatch, MatchSummary, MatchView, SeatSummary, SeatView
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import Summary
from cardhockey.matches.use_cases import bots as match_bots
from cardhockey.paging import Page
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.submissions.rules.state import DELETED_BOT
from cardhockey.submissions.use_cases import access

_Holder: TypeAlias = tuple[Seat, Team, Profile | None, Profile | None, str | None, Profile | None]

DELETED = players.Profile("Deleted player", next(iter(players.AVATARS)))

_profile = lru_cache(maxsize=4096)(Profile)  # finding one again is quicker than making it
json_form.register(Profile, vars)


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
    def of(cls, service: Service, places: Iterable[Place], *, recent: bool = False) -> "Profiles":
        places = list(places)
        ids = {player for place in places if (player := place.player or place.invited)}
        profiles = accounts.profiles(service, ids, recent=recent)
        bots = [bot for place in places if (bot := place.playing_bot)]
        return cls(
            profiles, match_bots.bots(service), access.names(service, bots) if bots else None
        )

    def player(self, player: str) -> Profile:
        return _profile(player, *self._profiles.get(player, DELETED))

    def bot(self, bot: str) -> Profile:
        if spec := self._bots.get(bot):
            return _profile(bot, spec.name, spec.avatar)
        unknown = DELETED_BOT if submission_of(bot) else bot
        return _profile(bot, self._uploads.get(bot, unknown), "robot")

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
    )


@json_form.register
def _with_game(match: MatchView) -> Json:
    terms = fields_sent(match)
    game = view_to_json(terms.pop("view"))
    for seat, holder in zip(game["seats"], terms.pop("seats"), strict=True):
        seat.update(vars(holder))
    del terms["score"]  # the game has it, converted already
    return {"id": match.id, **game, **terms}


@json_form.register
def _with_replay(line: ExportedMatch) -> Json:
    kept = replay_to_json(line.replay) if line.replay else {}
    return {"cursor": line.cursor, "match": line.match, **kept}


def view_as(service: Service, history: History, seats: Collection[Seat]) -> MatchView:
    return match_view(history, seats, Profiles.of(service, history.match.places))


def own_view(call: Call, history: History, *, recent: bool = False) -> MatchView:
    profiles = Profiles.of(call.service, history.match.places, recent=recent)
    return match_view(history, history.match.seats_of(call.player), profiles)


def events(history: History, after: int, player: str | None) -> list[Entry]:
    seats = history.match.seats_of(player)
    return [
        Entry(version, at, redact(event, seats)) for version, at, event in history.entries(after)
    ]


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


def _as_stored(text: str | None) -> Any:
    """JSON that is sent on unread, since reading it could round its numbers."""
    return None if text is None else orjson.Fragment(text)
