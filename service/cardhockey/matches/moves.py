"""From a move as a player sends it to the commands that it stands for."""

from collections.abc import Callable, Collection
from hashlib import blake2b
from typing import NamedTuple

from cardhockey.engine import Match, Move, Refusal, Resign, Seat, decide, legal_moves, team_of
from cardhockey.engine.commands import Reclaim
from cardhockey.engine.forms import move_to_json
from cardhockey.engine.refusals import Invalid
from cardhockey.matches.decisions import MatchCommand, StillAt
from cardhockey.matches.history import History
from cardhockey.refusals import NotYourSeat


class Intent(NamedTuple):
    """A move as it is sent, which may leave its seat unsaid."""

    by: Callable[[Seat], Move]
    seat: Seat | None = None
    version: int | None = None  # the one that the sender saw


def move_meant(history: History, player: str, intent: Intent) -> Move:
    held = history.match.seats_of(player)
    if not held:
        raise NotYourSeat("You have no seat in this match. Join it first.")
    if intent.seat is None:
        seen = history.as_of(intent.version) if intent.version else history
        return intent.by(_only_seat(seen.match, held, intent))
    if intent.seat not in held:
        raise NotYourSeat(f"Seat {intent.seat} is not yours. You hold {_listed(held)}.")
    return intent.by(intent.seat)


def commands_for(match: Match, move: Move, version: int | None) -> list[MatchCommand]:
    """A player who moves takes their seat back from a stand-in."""
    commands: list[MatchCommand] = [] if version is None else [StillAt(version)]
    if match.places[move.seat].stand_in and not match.over:
        commands.append(Reclaim(move.seat))
    return [*commands, move]


def command_id(match_id: str, player: str, version: int, move: Move) -> int:
    """The same for a resend, which is how one is known without storing anything more."""
    form = move_to_json(move)
    if "cards" in form:
        form["cards"] = sorted(set(form["cards"]))
    digest = blake2b(f"{match_id} {player} {version} {form}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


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
