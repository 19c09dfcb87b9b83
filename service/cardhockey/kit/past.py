"""What `bot run` knows of a seat's earlier turns: those it was there for, and the server's word."""

import math
import time
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from cardhockey.client import Client, MatchView
from cardhockey.engine import DECK, Play, Seat, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS
from cardhockey.runners.past import Past, Question, Turn, turns_in


class RemotePast(Past):
    """It asks the server only when a turn has gone by unseen, as after a restart."""

    def __init__(self, client: Client, match: MatchView, seat: Seat) -> None:
        super().__init__()
        self._client = client
        self._match = match
        self._seat = seat
        self._is_behind = False
        # How many cards the seat will have played by its next turn, if it misses none. Where
        # there are other moves than cards, a first look cannot tell that way.
        self._cards_expected = None if RULESETS[match.ruleset].moves else 0

    def begin_turn(self, match: MatchView) -> Question:
        """Notice whether any turns were missed before this one."""
        self._match, question = match, self._question(match)
        cards = _cards_played(question.view)
        if self._cards_expected is None or cards > self._cards_expected:
            self._is_behind = True
        elif cards < self._cards_expected or self._last_version == match.version:
            self._turns.pop()  # its answer never arrived
        self._cards_expected = cards
        return question

    def add(self, question: Question, fault: Substitution | None) -> None:
        super().add(question, fault)
        view = question.view
        self._cards_expected = _cards_played(view) + isinstance(view.legal_moves[0], Play)

    def turns(self) -> Sequence[Turn]:
        if self._is_behind:
            self._turns += self._missed(self._match.version)
            self._is_behind = False
        return self._turns

    def recall(self, turns: Sequence[Turn]) -> Iterator[Question]:
        # The server's clock is running, and a move without notes is better than none.
        deadline = self._match.deadline
        give_up_at = (time.time() + deadline.timestamp()) / 2 if deadline else math.inf
        for turn in turns:
            if time.time() > give_up_at:
                return
            yield turn.question or self._question(
                self._client.matches.get(self._match.id, at=turn.version)
            )

    @property
    def _last_version(self) -> int:
        return self._turns[-1].version if self._turns else 0

    def _missed(self, now: int) -> list[Turn]:
        entries = self._client.matches.events(self._match.id, after=self._last_version)
        found = turns_in(entries, self._seat)
        new = found[1:] if self._turns else found  # the first is the last that is known already
        # A timeout may be the bot's, which would hang again, or a deadline that passed while it
        # was away, which is no reason to lose its notes. So that turn is left out.
        return [turn for turn in new if turn.version < now and turn.fault != "timeout"]

    def _question(self, match: MatchView) -> Question:
        view = match.view_to_move(self._seat)
        # The token makes the seed secret, and the same after a restart.
        moment = f"{self._client.token} {match.id} {self._seat} {view.period} {len(view.played)}"
        return Question(view, int.from_bytes(blake2b(moment.encode(), digest_size=32).digest()))


def _cards_played(view: View) -> int:
    """By the view's own seat, in all periods."""
    first = (view.seat - (view.leader or 0)) % len(SEATS)
    return (view.period - 1) * len(DECK) // len(SEATS) + len(view.played[first :: len(SEATS)])
