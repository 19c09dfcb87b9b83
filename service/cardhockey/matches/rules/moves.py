"""From a move or a fault, as a player sends it, to its commands and their events."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardhockey.bots.turns import settle
from cardhockey.engine import (
    Match,
    Move,
    Refusal,
    Resign,
    Seat,
    advance,
    decide,
    legal_moves,
    team_of,
)
from cardhockey.engine.commands import Command, Reclaim, Substitute
from cardhockey.engine.decisions import check_not_over, next_to_act
from cardhockey.engine.events import MatchFinished, SeatHandedOver
from cardhockey.engine.forms import move_to_json
from cardhockey.engine.refusals import Invalid, MatchNotStarted, NotYourTurn
from cardhockey.engine.state import Events
from cardhockey.matches.rules.history import History
from cardhockey.refusals import NotYourSeat, StaleVersion


class StillAt(NamedTuple):
    """Refuse the commands if play has moved on since this version."""

    version: int


MatchCommand: TypeAlias = Command | StillAt


def decide_all(history: History | None, commands: Sequence[MatchCommand]) -> Events:
    events: Events = ()
    match = history.match if history else None
    for command in commands:
        if not isinstance(command, StillAt):
            step = advance(match, command)
            if history and match and step.match.over:
                earlier = chain((entry.event for entry in history.entries()), events)
                step = settle(earlier, match, step)
            events, match = events + step.events, step.match
        elif history and history.has_moved_on(command.version):
            raise StaleVersion(
                f"The match is at version {history.version}, not {command.version}."
                " Read it again, then choose a move."
            )
    return events


class Intent(NamedTuple):
    """A move as it is sent, which may leave its seat unsaid."""

    by: Callable[[Seat], Move]
    seat: Seat | None = None
    version: int | None = None  # the one that the sender saw


def move_meant(history: History, player: str, intent: Intent) -> Move:
    held = _seats_meant(history.match, player, intent.seat)
    if intent.seat is not None:
        return intent.by(intent.seat)
    seen = history.as_of(intent.version) if intent.version else history
    return intent.by(_only_seat(seen.match, held, intent))


def seat_at_fault(history: History, seen: Match, player: str, seat: Seat | None) -> Seat:
    """The seat that failed to move in the position `seen`. Only one that could move can fail to."""
    held = _seats_meant(history.match, player, seat)
    check_not_over(seen)
    if seen.turn is None:
        raise MatchNotStarted("Play starts when the last seat is taken. Wait, or fill the seats.")
    able = [each for each in held if legal_moves(seen, each)]
    if not able:
        raise NotYourTurn(f"Play waits for seat {seen.turn}, so you have no move to miss.")
    return max(able, key=lambda each: each == next_to_act(seen))


def commands_for(match: Match, move: Move, version: int | None) -> list[MatchCommand]:
    """A player who moves takes their seat back from a stand-in."""
    commands: list[MatchCommand] = [] if version is None else [StillAt(version)]
    if match.places[move.seat].stand_in and not match.over:
        commands.append(Reclaim(move.seat))
    return [*commands, move]


def commands_for_fault(history: History, made: Substitute, version: int) -> list[MatchCommand]:
    """A player who reports a fault is not absent, so no stand-in gets to play better for them."""
    commands = [*commands_for(history.match, made.move, version)[:-1], made]
    with suppress(Refusal):  # which is for the commit to give, unless this is a resend
        events = decide_all(history, commands)
        ends = any(isinstance(event, MatchFinished) for event in events)
        if not ends and any(isinstance(event, SeatHandedOver) for event in events):
            commands.append(Reclaim(made.move.seat))
    return commands


def command_id(match_id: str, player: str, version: int, move: Move) -> int:
    """The same for a resend, which is how one is known without storing anything more."""
    form = move_to_json(move)
    if "cards" in form:
        form["cards"] = sorted(set(form["cards"]))
    return _digest(f"{match_id} {player} {version} {form}")


def fault_id(match_id: str, player: str, version: int, made: Substitute) -> int:
    """As `command_id`, for a reported fault."""
    return _digest(f"{match_id} {player} {version} {made.reason} {made.move.seat}")


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


def _seats_meant(match: Match, player: str, seat: Seat | None) -> tuple[Seat, ...]:
    held = match.seats_of(player)
    if not held:
        raise NotYourSeat("You have no seat in this match. Join it first.")
    if seat is not None and seat not in held:
        raise NotYourSeat(f"Seat {seat} is not yours. You hold {_listed(held)}.")
    return held if seat is None else (seat,)


def _only_seat(match: Match, held: tuple[Seat, ...], intent: Intent) -> Seat:
    """The seat that the sender must mean. If none could move, the one whose refusal says why."""
    if len(held) == 1:
        return held[0]
    kind = type(intent.by(held[0]))
    for seat in held:
        if any(isinstance(move, kind) for move in legal_moves(match, seat)):
            return seat
    able = [seat for seat in held if _is_allowed(match, intent.by(seat))]
    if len({team_of(seat) for seat in able} if kind is Resign else able) > 1:
        raise Invalid("seat", f"say which of your seats makes this move: {_listed(able)}")
    if able:
        return able[0]
    return match.turn if match.turn in held else held[0]


def _is_allowed(match: Match, move: Move) -> bool:
    try:
        decide(match, move)
    except Refusal:
        return False
    return True


def _listed(seats: Collection[Seat]) -> str:
    return ", ".join(map(str, seats))
