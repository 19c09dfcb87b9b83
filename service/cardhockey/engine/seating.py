"""Decisions about the terms of a match and who sits where."""

from cardhockey.engine.commands import (
    MAX_DECKS,
    Create,
    HandOver,
    OpenSeat,
    Reclaim,
    Seating,
    TakeSeat,
)
from cardhockey.engine.deals import check_deck, commitment_of
from cardhockey.engine.events import (
    Event,
    MatchCreated,
    SeatFilled,
    SeatHandedOver,
    SeatOpened,
    SeatReclaimed,
)
from cardhockey.engine.refusals import (
    Invalid,
    MatchNotStarted,
    MatchStarted,
    NoStandIn,
    SeatTaken,
)
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place
from cardhockey.engine.state import Match


def create(command: Create) -> MatchCreated:
    rules = RULESETS.get(command.ruleset)
    if rules is None:
        raise Invalid("ruleset", f"choose one of {', '.join(RULESETS)}")
    for option, chosen in command.options.items():
        if chosen and option not in rules.options:
            raise Invalid(f"options.{option}", f"the {rules.id} rules have no such option")
    if command.seed is None:
        raise Invalid("seed", "a match needs a seed")
    if command.countries.home == command.countries.away:
        raise Invalid("countries", "the two sides must be different countries")
    if len(command.decks or ()) > MAX_DECKS:
        raise Invalid("decks", f"give at most {MAX_DECKS}")
    for index, deck in enumerate(command.decks or ()):
        try:
            check_deck(deck)
        except ValueError as error:
            raise Invalid(f"decks.{index}", str(error)) from None

    return MatchCreated.of(
        command,
        options={name: command.options.get(name, off) for name, off in rules.options.items()},
        scripted=command.scripted or bool(command.decks),
        revision=rules.revision,
        commitment=commitment_of(command.seed),
    )


def reseat(match: Match, command: Seating) -> Event:
    seat, place = command.seat, match.places[command.seat]
    match command:
        case TakeSeat(occupant=occupant):
            taker = Place.of(occupant)
            if place.taken or (place.invited and not (taker.bot or taker.player == place.invited)):
                raise SeatTaken(f"Seat {seat} is someone else's. Choose an open seat.")
            return SeatFilled.of(command)
        case OpenSeat():
            if match.status != "waiting":
                raise MatchStarted("Play has started, so the seats are fixed. Resign instead.")
            return SeatOpened.of(command)
        case HandOver():
            if match.status == "waiting":
                raise MatchNotStarted("Play has not started. Fill the empty seats instead.")
            if place.playing_bot:
                raise NoStandIn(f"A bot already plays seat {seat}.")
            return SeatHandedOver.of(command)
        case Reclaim():
            if not place.stand_in:
                raise NoStandIn(f"No bot stands in for seat {seat}.")
            return SeatReclaimed.of(command)
