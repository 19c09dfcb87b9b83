"""The replies whose fields depend on the game, or on the kind of event or notice."""

import dataclasses
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, get_args

from cardhockey.accounts.replies import Notice
from cardhockey.accounts.rules.feed import Kind
from cardhockey.api.json_schema import Form, Variants, list_of, noted, word
from cardhockey.api.socket import replies as messages
from cardhockey.engine import Cards, Entry, Move, Play, Replay, Resign, View
from cardhockey.engine.forms import STORED_ONLY
from cardhockey.engine.rulesets import EVENT_TYPES, MOVE_TYPES, RULESETS
from cardhockey.engine.state import Ruleset
from cardhockey.ladders import replies as ladders
from cardhockey.ladders.rules import events as ladder_events
from cardhockey.matches.replies import MatchView, SeatView
from cardhockey.tournaments.replies import SHOWN_EVENTS
from cardhockey.tournaments.rules import events as tournament_events

# The fields of a `View` that a match has as they are, and that `MatchView` does not repeat.
_OF_VIEW = {
    "options": None,
    "period": "From 1, and 0 before the start.",
    "leader": "The seat that played, or plays, this period's first card.",
    "turn": "The seat that play waits for.",
    "played": "This period's cards in order, from `leader` round the table.",
    "last_play": "It outlives the end of a period.",
    "seed": "Null until the match is over.",
}
_LEGAL_MOVES = "What the caller may post now, exactly as listed. `resign` is never listed."


def _legal_move(kind: type[Move]) -> Form:
    form = Form.of(kind)
    always = [each.name for each in dataclasses.fields(kind) if each.default is not None]
    fields = {"type": word(kind.type), **{name: form.fields[name] for name in always}}
    return Form(f"Legal{form.name}", fields, form.description)


_LEGAL = {tag: _legal_move(kind) for tag, kind in MOVE_TYPES.items() if kind is not Resign}
LEGAL_MOVE = Variants("LegalMove", "type", _LEGAL)


def _legal_move_in(rules: Ruleset) -> Form | Variants:
    own = {tag: _LEGAL[tag] for tag in (Play.type, *(kind.type for kind in rules.moves))}
    if len(own) == 1:
        return own[Play.type]
    return LEGAL_MOVE if own == _LEGAL else Variants(f"{rules.name}LegalMove", "type", own)


def _board(rules: Ruleset) -> Form:
    fields = {
        name: noted(kind, rules.descriptions.get(name))
        for name, kind in Form.of(type(rules.new_board)).fields.items()
        if name not in rules.per_seat
    }
    about = f"What lies on a {rules.id} table. A {rules.name}Match has all of these fields."
    return Form(f"{rules.name}Board", {"ruleset": word(rules.id), **fields}, about)


def _seat(rules: Ruleset) -> Form:
    board = Form.of(type(rules.new_board)).fields
    fields = {
        **Form.of(SeatView).fields,
        "cards": Annotated[int, "How many cards the seat holds."],
        "hand": Annotated[Cards | None, "Null unless the caller holds the seat."],
    }
    for name in rules.per_seat:
        fields[name] = noted(get_args(board[name])[0], rules.descriptions.get(name))
    return Form(f"{rules.name}Seat", fields)


def _match(rules: Ruleset) -> Form:
    match, view = Form.of(MatchView), Form.of(View)
    fields = {
        **{name: kind for name, kind in match.fields.items() if kind is not View},
        **{name: noted(view.fields[name], note) for name, note in _OF_VIEW.items()},
        **_board(rules).fields,
        "seats": list_of(_seat(rules)),
        "legal_moves": noted(list_of(_legal_move_in(rules)), _LEGAL_MOVES),
    }
    if rules.options:
        fields["options"] = Form(f"{rules.name}Options", dict.fromkeys(rules.options, bool))
    about = f"A {rules.id} match as the caller may see it."
    return Form(f"{rules.name}Match", fields, about, match.optional)


def _event(tag: str, kind: type) -> Form:
    form = Form.of(kind)
    fields = {"version": int, "at": datetime, "type": word(tag), **form.fields}
    fields = {name: hint for name, hint in fields.items() if name not in STORED_ONLY}
    return Form(form.name, fields, form.description)


def _events(name: str, kinds: Mapping[str, type]) -> Variants:
    return Variants(name, "type", {tag: _event(tag, kind) for tag, kind in kinds.items()})


def _notices(suffix: str, **envelope: Any) -> Variants:
    common = {n: hint for n, hint in Form.of(Notice).fields.items() if n not in Notice.optional}

    def form(kind: Kind) -> Form:
        fields = envelope | common | {"kind": word(kind.name)} | dict.fromkeys(kind.fields, str)
        return Form(kind.name.title().replace("_", "") + suffix, fields, kind.meaning)

    return Variants(suffix, "kind", {kind.name: form(kind) for kind in Kind})


BOARD = Variants("Board", "ruleset", {game: _board(rules) for game, rules in RULESETS.items()})
SERVER_MESSAGE = Variants(
    "ServerMessage",
    "type",
    {
        "turn": messages.TurnMessage,
        "events": messages.EventsMessage,
        "tournament_events": messages.TournamentEventsMessage,
        "ladder_events": messages.LadderEventsMessage,
        "notice": _notices("NoticeMessage", type=word("notice")),
        "changed": messages.ChangedMessage,
        "accepted": messages.AcceptedMessage,
        "refused": messages.RefusedMessage,
    },
)
_REPLAY = {
    "format": Annotated[int, {"description": "The version of this file format.", "examples": [1]}],
    "id": str | None,
    "names": Annotated[Mapping[str, str] | None, "By player id."],
    "events": list[Entry],
}

FORMS: Mapping[type, Form | Variants] = {
    MatchView: Variants("Match", "ruleset", {game: _match(it) for game, it in RULESETS.items()}),
    Entry: _events("Event", EVENT_TYPES),
    Replay: Form("Replay", _REPLAY, "A whole match with nothing hidden.", ["id", "names"], ["id"]),
    Notice: _notices("Notice"),
    ladder_events.Event: _events("LadderEvent", ladders.SHOWN_EVENTS),
    tournament_events.Event: _events(
        "TournamentEvent", {**tournament_events.EVENT_TYPES, **SHOWN_EVENTS}
    ),
}
