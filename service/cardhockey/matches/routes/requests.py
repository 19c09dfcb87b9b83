"""What can be asked about matches."""

import json
from typing import Any, get_args

from marshmallow import ValidationError, fields, missing, post_load, validate

from cardhockey.engine import DECK, plain
from cardhockey.engine.commands import MAX_DECKS, Substitution
from cardhockey.engine.decisions import STAND_IN
from cardhockey.engine.documents import Unreadable, read_json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.state import Status
from cardhockey.http.calls import Call
from cardhockey.http.fields import (
    SEED_FORM,
    Card,
    Choice,
    Choices,
    Country,
    Digits,
    EventsQuery,
    Number,
    Options,
    PageQuery,
    Text,
    Time,
    WaitQuery,
    Whole,
    flag,
    invitee_field,
    read_participant,
    visibility_field,
)
from cardhockey.http.schemas import Input, about
from cardhockey.matches.rules.highlights import COMEBACK_GOALS, Highlight
from cardhockey.matches.rules.sheets import Search, Sort
from cardhockey.matches.rules.summaries import Result
from cardhockey.matches.use_cases import creation, lobby

MAX_METADATA_BYTES = 2_048  # it is sent with every view
MAX_METADATA_DEPTH = 8  # a download nests it further, and must still be readable


def _seat(description: str, *, required: bool = False) -> Whole:
    default = missing if required else None
    return Whole(0, 3, required=required, load_default=default, metadata=about(description))


class CountryChoice(Input):
    home = Country()
    away = Country()


class Metadata(fields.Dict):
    """Any JSON object, read as the text that is stored."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("give a JSON object")
        try:
            text = json.dumps(
                value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), sort_keys=True
            )
        except ValueError:
            raise ValidationError("it holds a number that is too large") from None
        if (size := len(text.encode())) > MAX_METADATA_BYTES:
            raise ValidationError(f"give at most {MAX_METADATA_BYTES:,} bytes, not {size:,}")
        try:
            read_json(text.encode(), max_depth=MAX_METADATA_DEPTH)
        except Unreadable:
            raise ValidationError(f"nest it at most {MAX_METADATA_DEPTH} levels deep") from None
        return text


class _Seating(Input):
    seats = fields.List(
        invitee_field("Who sits there.", ("me", "open")),
        validate=validate.Length(equal=4, error="give four seats"),
        metadata=about(
            "Each is `me`, `open`, `bot:NAME`, or else `player:ID` or `@HANDLE`, which keeps the"
            " seat for that player. Seats 0 and 2 are home. The default is you and three"
            " `counter` bots.",
            list(creation.DEFAULT_SEATS),
        ),
    )
    turn_seconds = Number(
        validate=validate.Range(
            creation.SHORTEST_TURN_SECONDS,
            creation.LONGEST_TURN_SECONDS,
            error="give {min} to {max} seconds, or null for no clock",
        ),
        metadata=about("A clock for each move. At a missed deadline a plain bot moves instead."),
    )
    visibility = visibility_field()
    metadata = Metadata(
        metadata=about(
            f"Your client's own data: at most {MAX_METADATA_BYTES:,} bytes as compact JSON,"
            f" and {MAX_METADATA_DEPTH} levels deep. Whoever can see the match can read it.",
            {"room": "blue line"},
        ),
    )

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        """Typed clients send null for a field that was not set."""
        field_obj.allow_none = not field_obj.required

    @post_load
    def _drop_nulls(self, terms: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        return {name: value for name, value in terms.items() if value is not None}


class NewMatch(_Seating):
    ruleset = Choice(list(RULESETS), metadata=about("The default is `classic`."))
    options = fields.Nested(Options)
    countries = fields.Nested(CountryChoice, metadata=about("The default is your settings'."))
    seed = Text(metadata=about("Any text. It makes the match scripted.") | SEED_FORM)
    decks = fields.List(
        fields.List(
            Card(),
            validate=validate.Length(equal=len(DECK), error="a deck has 52 cards"),
            metadata={"uniqueItems": True},
            post_load=tuple,
        ),
        validate=validate.Length(max=MAX_DECKS, error="give at most {max} decks"),
        metadata=about("The decks of the first periods. They make the match scripted."),
    )


class NewFork(_Seating):
    at = Whole(1, required=True, metadata=about("The version to play on from.", 40))


class SeatChoice(Input):
    seat = _seat("Which seat.")


class Fill(Input):
    bot = Text(load_default=lobby.DEFAULT_BOT, metadata=about("An id from the catalog's bots."))


class HandOver(Input):
    seat = _seat("The absent player's seat.", required=True)
    bot = Text(
        load_default=STAND_IN,
        metadata=about(f"A bot's id. Only the seat's owner may name another than `{STAND_IN}`."),
    )


class FaultReport(Input):
    reason = Choice(
        [reason for reason in get_args(Substitution) if reason != "stand_in"],
        required=True,
        metadata=about("Why your bot gave no move."),
    )
    version = Whole(1, required=True, metadata=about("The version that your bot was shown."))
    seat = _seat("The default is whichever of your seats should move next.")


class PositionQuery(Input):
    at = Digits(1, metadata=about("Show the match as it stood at this version."))
    seat = Choice(
        ["0", "1", "2", "3", "all"], metadata=about("Once the match is over, whose hands to show.")
    )


class MatchEventsQuery(EventsQuery):
    ticket = Text(metadata=about("In place of a token, for an EventSource."))


class TurnsQuery(WaitQuery, PageQuery):
    ready = flag(
        "False only looks, and tells no tournament that you are there to play.", default=True
    )


def _read_occupant(text: str) -> str:
    return read_participant(text if ":" in text or text == "me" else f"player:{text}", ("me",))


def _occupant(description: str) -> Text:
    forms = " It is `me`, `bot:NAME`, `player:ID` or a player's id."
    pattern = {"pattern": "^((bot|player):)?[A-Za-z0-9_.-]{1,64}$"}
    return Text(_read_occupant, metadata=about(description + forms, "bot:counter") | pattern)


def _read_pair(text: str) -> str:
    if ":" not in text:
        raise ValueError("give KEY:VALUE, such as room:7")
    return text


class MatchFilters(Input):
    """Those of every list of matches."""

    entrant = _occupant("Only matches that this one played in.")
    opponent = _occupant("Only matches against this one.")
    result = Choice(
        get_args(Result), metadata=about("That of `entrant`, or else of whoever's list it is.")
    )
    min_margin = Digits(metadata=about("Only results with at least this many goals between them."))
    highlight = Choice(
        get_args(Highlight),
        metadata=about(
            f"A `comeback` is won from {COMEBACK_GOALS} or more goals behind, `overtime` has a"
            " fourth period, a `rumble` has a card with that call, and a `shutout` is won"
            " without a goal against."
        ),
    )
    ruleset = Choice(list(RULESETS))
    since = Time("Only matches from this time or date on.")
    until = Time("Only matches before this time or date.")


class SortedQuery(PageQuery):
    sort = Choice(
        get_args(Sort),
        metadata=about("With `margin` or `comeback` the largest is first, of those that have one."),
    )


class _SummariesQuery(MatchFilters, SortedQuery):
    metadata = Text(
        _read_pair,
        metadata=about("`KEY:VALUE`: only matches whose `metadata` has this.", "room:blue line")
        | {"pattern": ":"},
    )


class LobbyQuery(_SummariesQuery):
    status = Choices(get_args(Status))


class PastQuery(_SummariesQuery):
    counted = fields.Bool(metadata=about("Only those that are in the statistics, or are not."))


class OwnQuery(LobbyQuery, PastQuery):
    imported = fields.Bool(metadata=about("Only the replays that you imported, or only the rest."))


class ExportQuery(PastQuery):
    class Meta:
        exclude = ("limit",)


class LinesQuery(Input):
    end = flag(
        "False leaves out the closing line, which a table would take for a row.", default=True
    )


class PlayerReplaysQuery(ExportQuery, LinesQuery):
    pass


class NewSeat(Input):
    seat = _seat("The seat to move to.", required=True)


class Invitation(Input):
    player = Text(
        lambda text: text.strip().lower().removeprefix("player:").removeprefix("@"),
        required=True,
        metadata=about("A player's id, `player:ID` or `@HANDLE`."),
    )
    seat = _seat("An open or a kept seat. The default is the first open one.")


def search_in(call: Call) -> Search:
    asked = {name: call.query[name] for name in call.query.keys() & plain.fields_of(Search)}
    for role in "entrant", "opponent":
        if asked.get(role) == "me":
            asked[role] = f"player:{call.player}"
    return Search(**asked)
