"""A finished match as one value. The layout below may grow, but must never change.

Whatever follows from the rest is left out: deals and the commitment follow from the seed, and a
move's command id from the move. Each is checked first, and written in full if it differs.

The string begins with a line `VERSION-TIME COMMAND`, which gives the id of the last entry and of
its command, so that the append script can compare it. The rest is zlib data with a preset
dictionary. It holds three parts:

1. Text, ended by a zero byte. It has a line with the id of each seat's player, separated by spaces.
   Then it has a line for each command: its id, its actor and each of its events, separated by tabs.
2. A byte for each card played: the card's position in what is left of the hand, plus 16 times its
   call's place in `_BRIEF_CALLS`, plus 128 if the pub game's usual events follow it. Those, which
   move the puck and order drinks, are then left out.
3. The milliseconds from each command to the next, as signed numbers of 8 bytes. All their lowest
   bytes come first, then all their second bytes, and so on.

An event is written as in a stream, with these exceptions:

- A card is `SEAT,CALL,SUBSTITUTION`. The call is empty if it is in the card's byte.
- A deal that follows from the seed is `deal SIZE LEADER`.
- A sweep of all but the top card is `sweep SEAT`.
- The first event has `=` for a `commitment` that follows from the seed.

A command's id is there to recognise a move that is sent again, and the ids would take more room
than all the rest. So most are not written out. If a player sent a card with the version just before
it, the id can be worked out again, and is written as `=`. If no request can ever have the id, as
with a bot's move, it is left out, and reads as 0. Any other id is written in full.
"""

import re
import struct
import zlib
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple, cast

from cardhockey.commits import Commit
from cardhockey.engine.cards import Card
from cardhockey.engine.commands import Play, Substitute
from cardhockey.engine.deals import commitment_of, deal, shuffle
from cardhockey.engine.events import (
    CardPlayed,
    CardsDealt,
    Event,
    MatchCreated,
    PeriodStarted,
    card_played,
)
from cardhockey.engine.evolution import fold
from cardhockey.engine.rulesets.pub.events import DrinksOrdered, IceCleaned, Occasion, PuckMoved
from cardhockey.engine.seats import SEATS, Score, Seat, Team, opponents_of, seat_after, team_of
from cardhockey.engine.state import Events
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.moves import command_id, fault_id
from cardhockey.matches.store import codec

# What zlib is told to expect. The commonest text comes last, where it is cheap. Stored matches
# cannot be read without these very bytes: never change them.
DICTIONARY = (
    b'{"type":"match_branched","source":"","imported":true}'
    b'{"type":"seat_opened","seat":1}{"type":"seat_filled","seat":1,"occupant":"guest:'
    b'{"type":"seat_handed_over","seat":0,"bot":"greedy"}{"type":"seat_reclaimed","seat":0}'
    b'{"type":"clock_restarted"}{"type":"match_abandoned","reason":"cancelled"}"idle"'
    b'"open","invited:"decks":[["rematch_of":"crash,illegal_move,stand_in'
    b'"reason":"sudden_death""overtime_limit""options":{"puck_lapses":false},'
    b'{"type":"cards_dealt","size":13,"hands":[["'
    b'{"type":"ice_touched","seat":1}{"type":"ice_left_dirty","seat":1,"cards":["'
    b'{"type":"ice_cleaned","seat":1,"cards":["'
    b'{"type":"size_chosen","seat":3,"size":4}\tdeal 4 0\n'
    b',check,\t{"type":"drinks_ordered","reason":"check","seats":[0,2],"shotguns":1}\n'
    b',steal,\t{"type":"puck_moved","puck":"away"}\t'
    b'{"type":"drinks_ordered","reason":"steal","seats":[0,2],"fetched_by":1,"drinks":1}\n'
    b',pass,\t{"type":"puck_moved","puck":"home"}\t'
    b'{"type":"drinks_ordered","reason":"pass","seats":[1,3],"fetched_by":1,"drinks":1}\n'
    b',,\t{"type":"puck_moved","puck":null}\t'
    b'{"type":"drinks_ordered","reason":"goal","seats":[0,2],"fetched_by":1,"drinks":2}\n'
    b'{"type":"team_resigned","seat":0}\t'
    b'{"type":"match_finished","winner":"draw","reason":"resignation""reason":"forfeit",'
    b"\t0\t0,,timeout\n\t1\t1,,timeout\n\t2\t2,,timeout\n\t3\t3,,timeout\n"
    b'"visibility":"public","creator":"","scripted":true,'
    b'"seats":["bot:expert","bot:random","bot:greedy","bot:counter","bot:counter"],'
    b'\n\t\t{"type":"match_created","ruleset":"classic","options":{},"seed":"'
    b'","seats":["player:","player:"],"countries":{"home":"CA","away":"US"},'
    b'"turn_seconds":10.0,"fault_limit":3,"visibility":"unlisted","tournament":"'
    b'","revision":1,"commitment":"="}\t{"type":"period_started","period":1,"leader":2}\t'
    b"deal 13 2\n"
    b'\t{"type":"period_ended","period":1,"score":{"home":5,"away":6}}'
    b'\t{"type":"period_started","period":2,"leader":3}\tdeal 13 3\n'
    b'\t{"type":"period_ended","period":2,"score":{"home":10,"away":11}}'
    b'\t{"type":"period_started","period":3,"leader":0}\tdeal 13 0\n'
    b'\t{"type":"period_ended","period":3,"score":{"home":15,"away":16}}'
    b'\t{"type":"match_finished","winner":"away","reason":"full_time","score":{"home":'
    b"=\t0\t0,,\n=\t1\t1,,\n=\t2\t2,,\n=\t3\t3,,\n"
    b"\t0\t0,,\n\t1\t1,,\n\t2\t2,,\n\t3\t3,,\n"
)


_DERIVED = "="  # in place of a command's id
_TIME_BYTES = 8
_BRIEF_CALLS = (None, "goal", "block", "pass", "steal", "check", "rumble")  # in the card's byte
_USUAL = 128
# As the rules have it, but a stored match must still be read if they change.
_ROUNDS = {"pass": (1, 0), "steal": (1, 0), "goal": (2, 0), "check": (2, 0), "rumble": (0, 1)}
_CARD = re.compile(r"\t([0-3]),(\w*),")
_COURSE = re.compile(r'\t(\{"type":"(?:match_|seat_|period_started)[^\t\n]*)')


class _Parts(NamedTuple):
    rows: list[str]  # the players, and then one for each commit
    cards: bytearray
    times: list[int]
    last_version: int
    last_command: int


def pack(history: History) -> bytes:
    match, dealer, cards = history.match, _Dealer(), bytearray()
    players = {str(seat): place.player for seat, place in enumerate(match.places) if place.player}
    rows, previous = [" ".join(place.player or "" for place in match.places)], None
    for commit in history.commits:
        player = players.get(commit.actor)
        row = [_write_id(history.id, player, commit, previous) if player else "", commit.actor]
        rest, previous = commit.events, commit.events[-1]
        while rest:
            event, rest = rest[0], rest[1:]
            row.append(_write_event(event, dealer, cards))
            if rest and (usual := dealer.usual_after(event)) and usual == rest[: len(usual)]:
                cards[-1] += _USUAL
                dealer.see(usual[0])
                rest = rest[len(usual) :]
        rows.append("\t".join(row))

    lowest, *higher = _write_times([commit.at for commit in history.commits])
    # Each part has its own kind of bytes, and so is best given its own Huffman code.
    packer = zlib.compressobj(strategy=zlib.Z_FILTERED, zdict=DICTIONARY)
    parts = [history.last.head.encode(), b"\n"]
    for part in "\n".join(rows).encode() + b"\0", cards, lowest:
        parts += packer.compress(part), packer.flush(zlib.Z_BLOCK)
    return b"".join([*parts, packer.compress(b"".join(higher)), packer.flush()])


def unpack(match_id: str, packed: bytes) -> list[Commit[Event]]:
    """Raises `ValueError` if the value is damaged."""
    (names, *rows), cards, times, _, last_command = _open(packed)
    players, dealer, version, commits = names.split(" "), _Dealer(), 0, []
    for row, at in zip(rows, times, strict=True):
        id_, actor, *lines = row.split("\t")
        events = tuple([event for line in lines for event in _read_line(line, dealer, cards)])
        if id_ == _DERIVED:
            command = _id_of_play(match_id, players[int(actor)], version, events[0])
        else:
            command = int(id_ or 0)
        version += len(events)
        commits.append(Commit(version, at, command or 0, actor, events))
    commits[-1] = commits[-1]._replace(command=last_command)
    return commits


class Outline(History):
    """A match that is over, with only its seating, its periods, its calls and its end.

    That is all that its summary and its outcome follow from.
    """


def outline(match_id: str, packed: bytes) -> History:
    """At a small part of the cost of it all, since no deck is shuffled and no card is folded."""
    rows, cards, times, version, command = _open(packed)
    text = "\n".join(rows)
    if ",stand_in" in text or '"match_branched"' in text:  # then the order of the moves matters
        return History.of(match_id, unpack(match_id, packed))
    created, *course = (codec.decode(line)[0] for line in _COURSE.findall(text))
    calls = [
        _called(seat, call or _BRIEF_CALLS[card % _USUAL >> 4])
        for (seat, call), card in zip(_CARD.findall(text), cards, strict=True)
        if call or card >> 4
    ]
    goals = [play.seat % 2 for play in calls if play.call == "goal"]
    match = fold([created, *course])._replace(
        version=version, score=Score(*map(goals.count, (0, 1)))
    )
    first = Commit(1, times[0], 0, "", (created,))
    return Outline(
        match_id, (first, Commit(version, times[-1], command, "", (*calls, *course))), match
    )


@cache
def _called(seat: str, call: str) -> CardPlayed:
    return CardPlayed(int(seat), "", call)


def _open(packed: bytes) -> _Parts:
    head, _, compressed = packed.partition(b"\n")
    unpacker = zlib.decompressobj(zdict=DICTIONARY)
    try:
        text, _, numbers = unpacker.decompress(compressed).partition(b"\0")
    except zlib.error as error:
        raise ValueError("a packed match is damaged") from error
    if not unpacker.eof:
        raise ValueError("a packed match is cut short")
    rows = text.decode().split("\n")
    split = len(numbers) - _TIME_BYTES * (len(rows) - 2)
    version, ended_at, command = map(int, head.replace(b"-", b" ").split())
    times = _read_times(numbers[split:], ended_at)
    return _Parts(rows, bytearray(numbers[:split]), times, version, command)


# Command ids


def _write_id(match_id: str, player: str, move: Commit[Event], previous: Event | None) -> str:
    """A random id costs eight bytes and no resend can name it, so it is dropped where that is sure.

    It is sure of a card that comes straight after play moved on: no other version was accepted.
    """
    derived = _id_of_play(match_id, player, move.since, move.events[0])
    if derived == move.command:
        return _DERIVED
    # A fault that a player reported has an id of its own, which does not follow from the card.
    first = move.events[0]
    reported = (
        player
        and isinstance(first, CardPlayed)
        and first.substitute
        and move.command
        == (fault_id(match_id, player, move.since, Substitute(first.move(), first.substitute)))
    )
    random = derived is not None and previous and previous.moves_on and not reported
    return "" if random else str(move.command)


def _id_of_play(match_id: str, player: str, version: int, event: Event) -> int | None:
    if not isinstance(event, CardPlayed):
        return None
    return command_id(match_id, player, version, Play(event.seat, event.card))


# Events


class _Dealer:
    """Follows a match's decks and hands, and the pub game's table."""

    def __init__(self) -> None:
        self.hands: list[list[Card]] = []
        self.ice: list[Card] = []
        self._seed, self._period, self._dealt, self._skippy = "", 0, 0, 0
        self._puck: Team | None = None

    def next_deal(self, size: int, leader: Seat) -> CardsDealt:
        cards = shuffle(self._seed, self._period)[self._dealt : self._dealt + 4 * size]
        first, second, third, fourth = deal(cards, leader)
        return CardsDealt(size, (first, second, third, fourth))

    def leader_of(self, dealt: CardsDealt) -> Seat | None:
        """Who got the first card, if this deal follows from the seed."""
        top = shuffle(self._seed, self._period)[self._dealt]
        leader = next((seat for seat in SEATS if top in (dealt.hands[seat] or ())), 0)
        return leader if self.next_deal(dealt.size, leader) == dealt else None

    def usual_after(self, play: Event) -> Events:
        if not (isinstance(play, CardPlayed) and play.call in _ROUNDS):
            return ()
        call = cast("Occasion", play.call)
        drinks = DrinksOrdered(call, opponents_of(play.seat), self._skippy, *_ROUNDS[call])
        puck = team_of(play.seat) if call in ("pass", "steal") else None
        return (drinks,) if puck == self._puck else (PuckMoved(puck), drinks)

    def sweep(self, seat: Seat) -> IceCleaned:
        return IceCleaned(seat, tuple(self.ice[:-1]))

    def see(self, event: Event) -> None:
        match event:
            case MatchCreated(seed=seed):
                self._seed = seed or ""
            case PeriodStarted(period=period, leader=leader):
                self._period, self._dealt, self._skippy = period, 0, seat_after(leader)
                self.ice, self._puck = [], None
            case PuckMoved(puck=puck):
                self._puck = puck
            case CardsDealt(size=size, hands=hands):
                self.hands = [list(hand or ()) for hand in hands]
                self._dealt += 4 * size
                del self.ice[:-1]


def _write_event(event: Event, dealer: _Dealer, cards: bytearray) -> str:
    if isinstance(event, CardPlayed):
        hand = dealer.hands[event.seat]
        dealer.ice.append(hand.pop(index := hand.index(event.card)))
        brief = _BRIEF_CALLS.index(event.call) if event.call in _BRIEF_CALLS else 0
        cards.append(16 * brief + index)
        return f"{event.seat},{'' if brief else event.call or ''},{event.substitute or ''}"
    if isinstance(event, CardsDealt) and (leader := dealer.leader_of(event)) is not None:
        line = f"deal {event.size} {leader}"
    elif isinstance(event, IceCleaned) and event == dealer.sweep(event.seat):
        line = f"sweep {event.seat}"
    elif isinstance(event, MatchCreated) and event.commitment == commitment_of(event.seed or ""):
        line = codec.encode((replace(event, commitment=_DERIVED),))
    else:
        line = codec.encode((event,))
    dealer.see(event)
    return line


def _read_line(line: str, dealer: _Dealer, cards: bytearray) -> Events:
    if line[0].isdigit():
        number, call, substitute = line.split(",")
        seat, byte = int(number), cards.pop(0)
        brief, index = divmod(byte % _USUAL, 16)
        dealer.ice.append(card := dealer.hands[seat].pop(index))
        play = card_played(seat, card, call or _BRIEF_CALLS[brief], substitute=substitute or None)
        if byte < _USUAL:
            return (play,)
        usual = dealer.usual_after(play)
        dealer.see(usual[0])
        return play, *usual
    if line.startswith("deal "):
        event: Event = dealer.next_deal(*map(int, line.split()[1:]))
    elif line.startswith("sweep "):
        event = dealer.sweep(int(line[-1]))
    else:
        [event] = codec.decode(line)
    if isinstance(event, MatchCreated) and event.commitment == _DERIVED:
        event = replace(event, commitment=commitment_of(event.seed or ""))
    dealer.see(event)
    return (event,)


# Times


def _write_times(times: list[int]) -> list[bytes]:
    """The gaps' lowest bytes, then their next, and so on: the higher ones are nearly all zero."""
    gaps = struct.pack(f"<{len(times) - 1}q", *[b - a for a, b in pairwise(times)])
    return [gaps[place::_TIME_BYTES] for place in range(_TIME_BYTES)]


def _read_times(planes: bytes, last: int) -> list[int]:
    count, gaps = len(planes) // _TIME_BYTES, bytearray(len(planes))
    for place in range(_TIME_BYTES):
        gaps[place::_TIME_BYTES] = planes[place * count : (place + 1) * count]
    steps = struct.unpack(f"<{count}q", gaps)
    return list(accumulate(steps, initial=last - sum(steps)))
