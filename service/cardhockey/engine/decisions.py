"""A command in, its events out. Nothing here reads a clock or a random source."""

from dataclasses import replace
from typing import NamedTuple

from cardhockey.engine.cards import DECK
from cardhockey.engine.commands import (
    MAX_DECKS,
    Abandon,
    Branch,
    Command,
    Create,
    HandOver,
    Move,
    OpenSeat,
    Play,
    Reclaim,
    Resign,
    RestartClock,
    Seating,
    Substitute,
    TakeSeat,
)
from cardhockey.engine.deals import check_deck, commitment_of
from cardhockey.engine.events import (
    CardPlayed,
    ClockRestarted,
    Event,
    MatchAbandoned,
    MatchBranched,
    MatchCreated,
    MatchFinished,
    MoveMade,
    PeriodEnded,
    SeatFilled,
    SeatHandedOver,
    SeatOpened,
    SeatReclaimed,
    TeamResigned,
)
from cardhockey.engine.evolution import evolve
from cardhockey.engine.refusals import (
    CardNotInHand,
    Invalid,
    MatchNotStarted,
    MatchOver,
    MatchStarted,
    MoveNotInRuleset,
    NoStandIn,
    NotYourTurn,
    SeatTaken,
    WrongMoment,
)
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS, Place, Seat, partner_of, seat_after, team_of
from cardhockey.engine.state import Events, Match

MISSES_BEFORE_STAND_IN = 3
STAND_IN = "greedy"

_PLAYS = tuple({card: Play(seat, card) for card in DECK} for seat in SEATS)


class Step(NamedTuple):
    events: Events
    match: Match


def decide(match: Match | None, command: Command) -> Events:
    """The events that a command leads to. Raises a `Refusal` if the rules forbid it."""
    return advance(match, command).events


def advance(match: Match | None, command: Command) -> Step:
    """`decide`, and also the match after those events."""
    events = _direct_events(match, command)
    after = evolve(match, events[0])
    for event in events[1:]:
        after = evolve(after, event)
    for event in (sequel := _sequel(after, events)):
        after = evolve(after, event)
    return Step(events + sequel, after)


def legal_moves(match: Match, seat: Seat) -> tuple[Move, ...]:
    """What a seat may do now, apart from resigning and moves that its rule set never lists."""
    turn = match.turn
    if turn is None:
        return ()
    plays = tuple(map(_PLAYS[seat].__getitem__, match.hands[seat])) if seat == turn else ()
    return plays + match.rules.other_moves(match, seat)


def check_not_over(match: Match) -> None:
    if match.over:
        raise MatchOver("The match is over. Start another one.")


def _direct_events(match: Match | None, command: Command) -> Events:
    if type(command) is Play and match and match.status == "playing":
        return _play(match, command)  # nearly every command, so it is looked for first
    if match is None:
        if isinstance(command, Create):
            return (_create(command),)
        raise MatchNotStarted("There is no match yet. Create one first.")
    check_not_over(match)
    match command:
        case Move():
            return _move(match, command)
        case Substitute(move=move, reason=reason):
            first, *rest = _move(match, move)
            if not isinstance(first, MoveMade):
                raise Invalid("move", "a substitute makes only the moves in legal_moves")
            return replace(first, substitute=reason), *rest
        case Create():
            raise MatchStarted("The match has been created already.")
        case Branch():
            return (MatchBranched.of(command),)
        case RestartClock():
            return (ClockRestarted.of(command),)
        case Abandon():
            return (MatchAbandoned.of(command),)
    return (_reseat(match, command),)


def _move(match: Match, move: Move) -> Events:
    if match.status == "waiting":
        raise MatchNotStarted("Play starts when the last seat is taken. Wait, or fill the seats.")
    if isinstance(move, Play):
        return _play(match, move)
    if move.seat not in SEATS:
        raise Invalid("seat", "seats are numbered 0 to 3")
    if isinstance(move, Resign):
        winner = team_of(seat_after(move.seat))
        return TeamResigned(move.seat), MatchFinished(winner, "resignation", match.score)
    if not isinstance(move, match.rules.moves):
        raise MoveNotInRuleset(f"The {match.rules.id} rules have no {move.type} move. Play a card.")
    return match.rules.decide(match, move)


def _play(match: Match, play: Play) -> Events:
    turn = match.turn
    if play.seat != turn:
        raise NotYourTurn(f"Play waits for seat {turn}, not seat {play.seat}. Wait for it.")
    if play.card not in match.hands[turn]:
        if not match.hands[turn]:
            due = legal_moves(match, turn)[0]
            raise WrongMoment(f"The hands are empty. Send {due.type} first.")
        raise CardNotInHand(f"Seat {turn} does not hold {play.card}. Play a card from its hand.")
    return match.rules.play(match, play)


def _sequel(match: Match, events: Events) -> Events:
    """What follows by itself from a command's own events, which `match` already reflects."""
    if match.status != "playing":
        return ()
    if match.period == 0:
        return match.rules.start_period(match, 1)
    first = events[0]
    penalty = (
        _penalty(match, first.seat) if isinstance(first, MoveMade) and first.substitute else ()
    )
    if not isinstance(first, CardPlayed) or (penalty and isinstance(penalty[0], MatchFinished)):
        return penalty
    return penalty + _whistle(match)


def _penalty(match: Match, seat: Seat) -> Events:
    place, limit = match.places[seat], match.setup.fault_limit
    if not place.misses:
        return ()
    if limit is not None:
        if place.faults + match.places[partner_of(seat)].faults >= limit:
            return (MatchFinished(team_of(seat_after(seat)), "forfeit", match.score),)
    elif place.misses >= MISSES_BEFORE_STAND_IN and not place.playing_bot:
        return (SeatHandedOver(seat, STAND_IN),)
    return ()


def _whistle(match: Match) -> Events:
    """End the period or the match, if the last card did."""
    ended = (PeriodEnded(match.period, match.score),) if len(match.played) == len(DECK) else ()
    if result := match.rules.result(match):
        return *ended, MatchFinished(*result, match.score)
    if ended:
        return ended + match.rules.start_period(match, match.period + 1)
    return ()


def next_to_act(match: Match) -> Seat | None:
    """The seat that should move next. Between hands, any other that can goes before the turn's."""
    turn = match.turn
    if turn is None or match.hands[turn]:
        return turn
    return next((seat for seat in SEATS if seat != turn and legal_moves(match, seat)), turn)


def _create(command: Create) -> MatchCreated:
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


def _reseat(match: Match, command: Seating) -> Event:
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
