"""Views, events and summaries as the API gives them: the engine's JSON, with names and avatars."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import orjson

from cardhockey.accounts.rules.players import AVATARS, Profile
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.bots.house import BotSpec
from cardhockey.commits import Change
from cardhockey.engine import Seat, plain, redact, team_of, view, view_to_json
from cardhockey.engine.forms import Entry, entry_to_json, time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.seats import Place
from cardhockey.ids import submission_of
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import Summary
from cardhockey.matches.use_cases import bots as match_bots
from cardhockey.paging import Page
from cardhockey.service import Service
from cardhockey.submissions.rules.state import DELETED_BOT
from cardhockey.submissions.use_cases import access

DELETED = Profile("Deleted player", next(iter(AVATARS)))


class Profiles:
    """The names and avatars of some players, and of the bots."""

    def __init__(
        self,
        profiles: Mapping[str, Profile],
        bots: Mapping[str, BotSpec],
        uploads: Mapping[str, str] | None = None,
    ) -> None:
        self._profiles = profiles
        self._uploads = uploads or {}
        self._bots = bots

    @classmethod
    def of(cls, service: Service, places: Iterable[Place], *, recent: bool = False) -> "Profiles":
        places = list(places)
        players = {player for place in places if (player := place.player or place.invited)}
        profiles = accounts.profiles(service, players, recent=recent)
        bots = [bot for place in places if (bot := place.playing_bot)]
        return cls(
            profiles, match_bots.bots(service), access.names(service, bots) if bots else None
        )

    def player(self, player: str | None) -> Json | None:
        if player is None:
            return None
        name, avatar = self._profiles.get(player, DELETED)
        return {"id": player, "name": name, "avatar": avatar}

    def bot(self, bot: str | None) -> Json | None:
        if bot is None:
            return None
        spec = self._bots.get(bot)
        unknown = DELETED_BOT if submission_of(bot) else bot
        return {
            "id": bot,
            "name": spec.name if spec else self._uploads.get(bot, unknown),
            "avatar": spec.avatar if spec else "robot",
        }

    def seat(self, place: Place) -> Json:
        return {
            "player": self.player(place.player),
            "bot": self.bot(place.bot),
            "guest": place.guest,
            "invited": self.player(place.invited),
        }

    def name(self, place: Place) -> str:
        known = self.player(place.player) or self.bot(place.bot)
        return known["name"] if known else place.guest or ""


def match_view(history: History, seats: Collection[Seat], profiles: Profiles) -> Json:
    match, setup = history.match, history.match.setup
    body: Json = {"id": history.id, **view_to_json(view(match, seats))}
    for seat, place in zip(body["seats"], match.places, strict=True):
        seat.update(profiles.seat(place), stand_in=profiles.bot(place.stand_in))
    return body | {
        **_metadata(setup.metadata),
        "deadline": _time(history.deadline),
        "turn_seconds": setup.turn_seconds,
        "countries": setup.countries._asdict(),
        "scripted": setup.scripted,
        "commitment": setup.commitment,
        "imported": setup.imported,
        "visibility": setup.visibility,
        "creator": setup.creator,
        "tournament": setup.tournament,
        "rematch_of": setup.rematch_of,
        "branched_from": match.branched_from,
        "created_at": time_to_json(history.created_at),
    }


def own_view(
    service: Service, history: History, player: str | None, *, recent: bool = False
) -> Json:
    match = history.match
    profiles = Profiles.of(service, match.places, recent=recent)
    return match_view(history, match.seats_of(player), profiles)


def events(history: History, after: int, player: str | None) -> list[Json]:
    seats = history.match.seats_of(player)
    return [
        entry_to_json(Entry(version, at, redact(event, seats)))
        for version, at, event in history.entries(after)
    ]


def move_reply(service: Service, change: Change[History], player: str) -> Json:
    history, match = change.state, change.state.match
    profiles = Profiles.of(service, match.places, recent=True)
    return {
        "events": events(history, change.since, player),
        "match": match_view(history, match.seats_of(player), profiles),
    }


def summary(each: Summary, profiles: Profiles) -> Json:
    body: Json = plain.write(each)
    del body["started"], body["left"], body["metadata"]
    return body | {
        **_metadata(each.metadata),
        "counted": each.counted,
        "walkover": each.walkover,
        "seats": [
            {"seat": seat, "team": team_of(seat), **profiles.seat(place), "left": seat in each.left}
            for seat, place in enumerate(each.places)
        ],
        "created_at": time_to_json(each.created_at),
        "ended_at": _time(each.ended_at),
    }


def profiles_for(service: Service, summaries: Sequence[Summary]) -> Profiles:
    return Profiles.of(service, (place for each in summaries for place in each.places))


def summaries(service: Service, page: Page[Summary]) -> Json:
    profiles = profiles_for(service, page.items)
    return {"items": [summary(each, profiles) for each in page.items], "next": page.next}


def _metadata(text: str | None) -> Json:
    return {} if text is None else {"metadata": orjson.Fragment(text)}


def _time(at: int | None) -> str | None:
    return None if at is None else time_to_json(at)
