"""What can be asked about tournaments."""

from typing import Any, get_args

from marshmallow import fields, validate

from cardhockey.contests.routes.schemas import Deadline, NewContest, earlier_event
from cardhockey.http.fields import (
    PARTICIPANT_PATTERN,
    SEED_FORM,
    Choice,
    Choices,
    Number,
    PageQuery,
    Switch,
    Text,
    Whole,
    entrant_field,
    invitee_field,
    read_participant,
)
from cardhockey.http.schemas import Input, about
from cardhockey.matches.use_cases.creation import LONGEST_TURN_SECONDS, SHORTEST_TURN_SECONDS
from cardhockey.tournaments.rules.decisions import MAX_ELO, MAX_ROUNDS
from cardhockey.tournaments.rules.formats import FORMATS
from cardhockey.tournaments.rules.state import Status
from cardhockey.tournaments.rules.terms import SELF

MOST_MATCHES_AT_ONCE = 64

_ELO = {"minimum": -MAX_ELO, "maximum": MAX_ELO}
_CHANCE = {"exclusiveMinimum": 0, "exclusiveMaximum": 0.5}
_TURN = validate.Range(
    SHORTEST_TURN_SECONDS, LONGEST_TURN_SECONDS, error="give {min} to {max} seconds"
)


def _entrants(**options: Any) -> fields.List[Any]:
    description = (
        "In seeding order. A player is invited, and plays only after joining. You need no"
        " invitation to your own tournament."
    )
    item = invitee_field("`bot:NAME`, `player:ID`, `@HANDLE` or `me`.")
    return fields.List(item, metadata=about(description), **options)


class SequentialTestTerms(Input):
    elo0 = Number(metadata=about("The first entrant's lead under h0. The default is 0.") | _ELO)
    elo1 = Number(metadata=about("Its lead under h1. The default is 20.") | _ELO)
    alpha = Number(metadata=about("The chance of a false h1. The default is 0.05.") | _CHANCE)
    beta = Number(metadata=about("The chance of a false h0. The default is 0.05.") | _CHANCE)


class NewTournament(NewContest):
    format = Choice(
        [each for each in FORMATS if each != "panel"],  # which only a ladder draws up
        metadata=about("The default is `round_robin`."),
    )
    entrants = _entrants()
    matches_per_pairing = Whole(
        2, metadata=about("The default is 10. With `sprt`, the most.") | {"multipleOf": 2}
    )
    rounds = Whole(1, MAX_ROUNDS, metadata=about("For `swiss`: log2 of the entrants."))
    sprt = fields.Nested(SequentialTestTerms, metadata=about("For `head_to_head`: stop early."))
    seed = Text(
        metadata=about("Any text. It fixes every deal, unless someone plays remotely.") | SEED_FORM,
    )
    partner = Text(
        lambda text: read_participant(text, (SELF,)),
        metadata=about(
            "The house bot that partners every entrant, or `self` for each to hold both seats."
            " The default is `bot:counter` if someone plays remotely, and otherwise `self`.",
            "bot:counter",
        )
        | {"pattern": f"^({SELF}|{PARTICIPANT_PATTERN})$"},
    )
    turn_seconds = Number(
        validate=_TURN,
        metadata=about("A player's clock for each move. There always is one: by default 10 s."),
    )
    matches_at_once = Whole(
        1, MOST_MATCHES_AT_ONCE, metadata=about("The most for one player. The default is 4.")
    )
    max_entrants = Whole(2, metadata=about("The default is as many as fit."))
    starts_at = Deadline("It starts by itself at this time.")
    uploads_only = Switch(
        metadata=about(
            "Whether a member with no accepted bot at the start is left out, or plays remotely."
            " By default, once anyone has handed in, only those who are there to play do."
        )
    )
    accounts_from = earlier_event(
        "An earlier contest of yours. Everyone from its rosters is entered, and keeps their token."
    )


class MoreEntrants(Input):
    entrants = _entrants(required=True)


class NewStart(Input):
    starts_at = Deadline(
        "With null, it waits to be started by hand.", required=True, allow_none=True
    )


class ForfeitChoice(Input):
    entrant = entrant_field("Whose forfeits. The default is everyone's.", allow_none=True)
    turn_seconds = Number(
        validate=_TURN, allow_none=True, metadata=about("A new clock, for every later match.")
    )
    matches_at_once = Whole(
        1, MOST_MATCHES_AT_ONCE, allow_none=True, metadata=about("A new most for one player.")
    )


class TournamentsQuery(PageQuery):
    status = Choices(get_args(Status))
