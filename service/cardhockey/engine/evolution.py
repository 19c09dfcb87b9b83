"""State as a fold of events. Nothing here applies a rule: events already say what came of one."""

from collections.abc import Iterable
from dataclasses import replace

from cardhockey.engine.events import (
    CardPlayed,
    CardsDealt,
    Event,
    MatchAbandoned,
    MatchBranched,
    MatchCreated,
    MatchFinished,
    MoveMade,
    PeriodStarted,
    SeatFilled,
    SeatHandedOver,
    SeatOpened,
    SeatReclaimed,
)
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place, Score, Seat, at_seat, team_of
from cardhockey.engine.state import Match, Status

_NO_HANDS = ((), (), (), ())


def fold(events: Iterable[Event], match: Match | None = None) -> Match:
    """The match that these events lead to, from its first or from where `match` stands."""
    for event in events:
        match = evolve(match, event)
    if match is None:
        raise ValueError("a match has at least one event")
    return match


def evolve(match: Match | None, event: Event) -> Match:
    """The match after one more event. Before the first event it is None."""
    if match is None:
        return _begin(event)
    if isinstance(event, MoveMade) and (event.substitute or match.places[event.seat].misses):
        match = _count_fault(match, event)
    board = match.rules.evolve(match.board, event)
    if not isinstance(event, CardPlayed):
        return _apply(match._replace(version=match.version + 1, board=board), event)

    # Nearly every event is a card, so this path builds the tuple without `_replace`.
    hands = list(match.hands)
    hand = hands[event.seat]
    index = hand.index(event.card)
    hands[event.seat] = hand[:index] + hand[index + 1 :]
    score = match.score.with_goal(team_of(event.seat)) if event.call == "goal" else match.score
    changed = (match.version + 1, tuple(hands), (*match.played, event.card), event, score, board)
    return Match._make(changed + match[6:])


def _begin(event: Event) -> Match:
    if not isinstance(event, MatchCreated):
        raise ValueError(f"a match begins with match_created, not {event.type}")
    rules = RULESETS[event.ruleset]
    places = tuple(map(Place.of, event.seats))
    return Match(
        1, _NO_HANDS, (), None, Score(), rules.new_board, rules, event, places, _status(places)
    )


def _apply(match: Match, event: Event) -> Match:
    match event:
        case PeriodStarted(period=period, leader=leader):
            return match._replace(period=period, leader=leader, played=())
        case CardsDealt(hands=hands):
            return match._replace(hands=tuple(hand or () for hand in hands))
        case MatchFinished(winner=winner, reason=finish):
            return match._replace(status="finished", winner=winner, reason=finish)
        case MatchAbandoned(reason=abandonment):
            return match._replace(status="abandoned", reason=abandonment)
        case SeatFilled(seat=seat, occupant=occupant):
            return _seat(match, seat, Place.of(occupant))
        case SeatOpened(seat=seat):
            return _seat(match, seat, Place())
        case SeatHandedOver(seat=seat, bot=bot):
            return _seat(match, seat, match.places[seat]._replace(stand_in=bot, misses=0))
        case SeatReclaimed(seat=seat):
            return _seat(match, seat, match.places[seat]._replace(stand_in=None))
        case MatchBranched():
            return _branch(match, event)
    return match


def _branch(match: Match, event: MatchBranched) -> Match:
    setup = replace(
        match.setup,
        seats=event.seats,
        creator=event.creator,
        turn_seconds=event.turn_seconds,
        visibility=event.visibility,
        imported=event.imported,
        metadata=event.metadata,
        scripted=True,
        fault_limit=None,
        tournament=None,
        ladder=None,
        rematch_of=None,
    )
    places = tuple(map(Place.of, event.seats))
    return match._replace(
        setup=setup, places=places, status=_status(places), branched_from=event.source
    )


def _count_fault(match: Match, move: MoveMade) -> Match:
    place = match.places[move.seat]
    if move.substitute in (None, "stand_in"):
        return _seat(match, move.seat, place._replace(misses=0))
    return _seat(match, move.seat, place._replace(misses=place.misses + 1, faults=place.faults + 1))


def _seat(match: Match, seat: Seat, place: Place) -> Match:
    places = at_seat(match.places, seat, place)
    return match._replace(places=places, status=_status(places))


def _status(places: tuple[Place, ...]) -> Status:
    return "playing" if all(place.taken for place in places) else "waiting"
