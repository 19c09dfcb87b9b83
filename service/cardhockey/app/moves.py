"""A player's move: check the seat, then for a resend, then the rules."""

from collections.abc import Callable, Collection
from contextlib import suppress
from hashlib import blake2b
from typing import NamedTuple

from cardhockey.app import matches
from cardhockey.app.matches import Change
from cardhockey.app.resends import resendable
from cardhockey.app.service import Caller, Service
from cardhockey.engine import Match, Move, Refusal, Resign, Seat, decide, legal_moves, team_of
from cardhockey.engine.commands import Command, Reclaim
from cardhockey.engine.forms import move_to_json
from cardhockey.engine.refusals import Invalid
from cardhockey.matches.history import History
from cardhockey.refusals import NotYourSeat, StaleVersion
from cardhockey.store.streams import Conflict


class Intent(NamedTuple):
    """A move as it is sent, which may leave its seat unsaid."""

    by: Callable[[Seat], Move]
    seat: Seat | None = None
    version: int | None = None  # the one that the sender saw


@resendable(matches.recall)
def make_move(service: Service, caller: Caller, match_id: str, intent: Intent) -> Change:
    def attempt(history: History) -> Change:
        return _attempt(service, caller, history, intent)

    # The cache is usually current, and the append checks it. Any other answer needs a fresh look.
    known = service.matches.peek(match_id)
    if known and intent.version == known.version:
        with suppress(Refusal, Conflict):
            return attempt(known)
    return matches.change(service, caller, match_id, attempt)


def _attempt(service: Service, caller: Caller, history: History, intent: Intent) -> Change:
    held = history.match.seats_of(caller.player)
    if not held:
        raise NotYourSeat("You have no seat in this match. Join it first.")
    if intent.seat is not None and intent.seat not in held:
        raise NotYourSeat(f"Seat {intent.seat} is not yours. You hold {_listed(held)}.")

    seen = history.as_of(intent.version).match if intent.version else history.match
    move = intent.by(_only_seat(seen, held, intent) if intent.seat is None else intent.seat)

    command_id = None
    if intent.version is not None:
        command_id = _command_id(history.id, caller.player, intent.version, move)
        for earlier in history.commits_after(intent.version):
            if earlier.command == command_id:
                return Change(history.as_of(earlier.version), earlier.since, repeated=True)
        _check_current(history, intent.version)

    commands: list[Command] = [move]
    if history.match.places[move.seat].stand_in and not history.match.over:
        commands.insert(0, Reclaim(move.seat))
    return matches.commit(
        service, history, commands, str(move.seat), claim=caller.claim, command_id=command_id
    )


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


def _command_id(match_id: str, player: str, version: int, move: Move) -> int:
    """The same for a resend, which is how one is known without storing anything more."""
    form = move_to_json(move)
    if "cards" in form:
        form["cards"] = sorted(set(form["cards"]))
    digest = blake2b(f"{match_id} {player} {version} {form}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def _check_current(history: History, version: int) -> None:
    if version > history.version or any(e.event.moves_on for e in history.entries(version)):
        raise StaleVersion(
            f"The match is at version {history.version}, not {version}."
            " Read it again, then choose a move."
        )


def _listed(seats: Collection[Seat]) -> str:
    return ", ".join(map(str, seats))
