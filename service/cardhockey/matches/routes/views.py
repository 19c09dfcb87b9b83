"""What the API says about matches."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import Schema, fields

from cardhockey.engine import Cards, Seat, Team, View, plain
from cardhockey.engine.commands import Visibility
from cardhockey.engine.rulesets import EVENT_TYPES, RULESETS
from cardhockey.engine.seats import Countries
from cardhockey.engine.state import Ruleset
from cardhockey.http.derived import events_of, field_for, make_schema, one_word, schema_for
from cardhockey.http.schemas import Either, OneOf, Output, about, nested, page_of
from cardhockey.matches.routes.moves import legal_move_of
from cardhockey.matches.use_cases.listings import Record

_NOTES = {
    "version": "The number of events so far. Send it with a move.",
    "period": "From 1, and 0 before the start.",
    "leader": "The seat that played, or plays, this period's first card.",
    "turn": "The seat that play waits for.",
    "played": "This period's cards in order, from `leader` round the table.",
    "last_play": "It outlives the end of a period.",
    "seed": "Null until the match is over.",
}


def _noted(name: str, kind: Any, notes: Mapping[str, str] = _NOTES) -> fields.Field[Any]:
    return field_for(kind, metadata=about(notes[name]) if name in notes else {})


def _of_view(names: str) -> dict[str, fields.Field[Any]]:
    return {name: _noted(name, plain.fields_of(View)[name]) for name in names.split()}


def _optional_id(description: str) -> fields.Str:
    return fields.Str(allow_none=True, metadata=about(description))


class Profile(Output):
    id = fields.Str()
    name = fields.Str()
    avatar = fields.Str()


def _profile(description: str) -> fields.Nested:
    return fields.Nested(Profile, allow_none=True, metadata=about(description))


def _seat() -> dict[str, fields.Field[Any]]:
    return {
        "seat": field_for(Seat),
        "team": field_for(Team),
        "player": _profile("The player who holds the seat."),
        "bot": _profile("The bot that holds the seat."),
        "guest": _optional_id("In an imported match, the name of whoever sat here."),
        "invited": _profile("The player for whom this empty seat is kept."),
    }


def _terms() -> dict[str, fields.Field[Any]]:
    return {
        "id": fields.Str(),
        **_of_view("options status score winner reason"),
        "countries": field_for(Countries),
        "turn_seconds": fields.Float(allow_none=True),
        "scripted": fields.Bool(metadata=about("The deal was known, so statistics leave it out.")),
        "imported": fields.Bool(),
        "visibility": field_for(Visibility),
        "creator": _optional_id("The id of the player who created it."),
        "tournament": _optional_id("The id of its tournament."),
        "rematch_of": _optional_id("The id of the match before it."),
        "branched_from": _optional_id("The id of the match that this one branches from."),
        "created_at": fields.DateTime(),
        "metadata": fields.Dict(
            metadata=about("What its creator's client stored, if anything.") | {"x-optional": True}
        ),
    }


def _board_hints(rules: Ruleset) -> Mapping[str, Any]:
    board_type: type = type(rules.new_board)
    return plain.fields_of(board_type)


def _board(rules: Ruleset) -> dict[str, fields.Field[Any]]:
    """The fields that are this game's own, at the top of its view."""
    return {
        name: _noted(name, kind, rules.descriptions)
        for name, kind in _board_hints(rules).items()
        if name not in rules.per_seat
    }


def _options(rules: Ruleset) -> dict[str, fields.Field[Any]]:
    switches = {name: fields.Bool() for name in rules.options}
    return {"options": nested(make_schema(f"{rules.name}Options", switches))} if switches else {}


def _view(rules: Ruleset) -> type[Schema]:
    seat = _seat() | {
        "stand_in": _profile("The bot that plays while the seat's player is absent."),
        "cards": fields.Int(metadata=about("How many cards the seat holds.")),
        "hand": field_for(Cards | None, metadata=about("Null unless the caller holds the seat.")),
        **{
            name: _noted(name, get_args(_board_hints(rules)[name])[0], rules.descriptions)
            for name in rules.per_seat
        },
    }
    moves = about("What the caller may post now, exactly as listed. `resign` is never listed.")
    return make_schema(
        f"{rules.name}Match",
        {
            "ruleset": one_word([rules.id]),
            **_terms(),
            **_options(rules),
            **_of_view("version period leader turn played last_play seed"),
            "seats": fields.List(fields.Nested(make_schema(f"{rules.name}Seat", seat))),
            **_board(rules),
            "legal_moves": fields.List(nested(legal_move_of(rules)), metadata=moves),
            "deadline": fields.DateTime(allow_none=True, metadata=about("When the turn runs out.")),
            "commitment": fields.Str(metadata=about("The SHA-256 of the seed, in hex.")),
        },
        f"A {rules.id} match as the caller may see it.",
    )


def _board_alone(rules: Ruleset) -> type[Schema]:
    return make_schema(
        f"{rules.name}Board",
        {"ruleset": one_word([rules.id]), **_board(rules)},
        f"What lies on a {rules.id} table. A {rules.name}Match has all of these fields.",
    )


Board = OneOf("Board", "ruleset", {rules.id: _board_alone(rules) for rules in RULESETS.values()})
Match = OneOf("Match", "ruleset", {rules.id: _view(rules) for rules in RULESETS.values()})
MatchPage = page_of("MatchPage", Match)
Event = events_of("Event", EVENT_TYPES)

_LEFT = {"left": fields.Bool(metadata=about("Whether its player left the match to a stand-in."))}
MatchSummary = make_schema(
    "MatchSummary",
    {
        "ruleset": one_word(RULESETS),
        **_terms(),
        "seats": fields.List(fields.Nested(make_schema("SeatSummary", _seat() | _LEFT))),
        "ended_at": fields.DateTime(allow_none=True),
        "counted": fields.Bool(metadata=about("Whether it is in its players' statistics.")),
        "walkover": fields.Bool(
            metadata=about("Whether a tournament decided it without asking a player to play.")
        ),
    },
)
SummaryPage = page_of("SummaryPage", MatchSummary)


class MoveResult(Output):
    events = fields.List(Either(Event), metadata=about("The events of this move."))
    match = Either(Match)


class Events(Output):
    events = fields.List(Either(Event))
    version = fields.Int(metadata=about("The match's version. Pass it as `after` next time."))


class Replay(Output):
    """A whole match with nothing hidden."""

    format = fields.Int(metadata=about("The version of this file format.", 1))
    id = fields.Str(allow_none=True, metadata={"x-optional": True})
    names = fields.Dict(
        fields.Str(), fields.Str(), metadata=about("By player id.") | {"x-optional": True}
    )
    events = fields.List(Either(Event))


class Pending(Output):
    status = one_word(["pending"])


class Absence(Output):
    """Whom the table is waiting for, and what the caller may do about it now."""

    player = fields.Str(
        allow_none=True,
        metadata=about("The id of the player to move or, before the start, of the creator."),
    )
    seat = field_for(Seat | None, metadata=about("The seat to move. Null before the start."))
    bot_seconds = fields.Float(metadata=about("How long they must be gone for a bot to come in."))
    end_seconds = fields.Float(metadata=about("How long they must be gone for the match to end."))
    may_send_bot = fields.Bool(metadata=about("By `hand-over`, or before the start by `fill`."))
    may_end = fields.Bool(metadata=about("By `abandon`, or before the start by `cancel`."))


class RematchOffer(Output):
    match = fields.Nested(MatchSummary, allow_none=True, metadata=about("Null if none."))


Statistics = make_schema(
    "Statistics", {name: fields.Nested(schema_for(Record)) for name in RULESETS}
)
