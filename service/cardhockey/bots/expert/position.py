"""A seat's view, put in the kernel's terms."""

from random import Random

import numpy as np

from cardhockey.bots.expert.games import Floats, Ints, game_of, variant_of
from cardhockey.bots.expert.inference import Evidence, Guess, replay, wander
from cardhockey.bots.expert.periods import COPIES, PLIES, RANK_COUNT, SLOT_OF, count, tally
from cardhockey.bots.expert.playouts import HANDS, STYLE, play_outs
from cardhockey.bots.expert.styles import SKILLED, STYLES, appeals_of, case_of
from cardhockey.engine import DECK, Card, View, team_of

# How likely each style is before a seat has played. These are assumptions, not measurements.
OPPONENT = (0.1, 0.1, 0.5, 0.3)
PARTNER = (0.03, 0.03, 0.24, 0.7)


class Position:
    """What the seat to play a card knows. Suits never matter, so `cards` has one of each rank."""

    def __init__(self, view: View) -> None:
        self.variant, hand_sizes = variant_of(view)
        self.game = game_of(self.variant, hand_sizes)
        self.appeals = appeals_of(self.variant)
        self.cards: list[Card] = list({SLOT_OF[card]: card for card in view.hand}.values())
        self.sudden_death = view.period > self.variant.periods

        self._slots = np.array([SLOT_OF[card] for card in self.cards], np.int64)
        self._hand = tally(view.hand)
        seen = {*view.played, *view.hand}
        if len(seen) != len(view.played) + len(view.hand):  # Compiled code checks no bounds.
            raise ValueError("a card appears twice among the view's hand and played cards")
        self._unseen = [1 << SLOT_OF[card] for card in DECK if card not in seen]
        self._evidence = self._gather([SLOT_OF[card] for card in view.played])
        lead = 2 * view.score.of(team_of(view.seat)) - sum(view.score)
        self.state = replay(self.game, self.appeals, self._evidence)._replace(lead=lead)

    def choice_of(self, card: Card) -> int:
        """Where a card's rank stands in `cards`."""
        return [SLOT_OF[each] for each in self.cards].index(SLOT_OF[card])

    def instinct(self, style: int = SKILLED) -> Ints:
        """The appeal of each of `cards` to a style."""
        cases = [
            case_of(self.game, style, self.state, slot, count(self._hand, slot))
            for slot in self._slots.tolist()
        ]
        return self.appeals[cases].astype(np.int64)

    def sample(self, chains: int, length: int, rng: Random, priors: Floats | None = None) -> Ints:
        """Guess the hidden cards: `[step * chains + chain]` -> a deal. Chains are independent.

        `priors[seat, style]`, with seats counted from the leader, replaces the usual assumptions.
        """
        ply = self.state.ply
        # Each ply to come needs a card, so the plies of the others are the places to fill.
        rows = HANDS + self.game.hand_number[ply:]
        seats = np.arange(ply, PLIES, dtype=np.int64) % 4
        now = rows == rows[0]
        hidden = ~now | (seats != ply % 4)
        places, in_hands = (4 * rows + seats)[hidden], int(now[hidden].sum())
        if priors is None:
            priors = np.array([OPPONENT if (seat + ply) % 2 else PARTNER for seat in range(4)])

        deals = np.empty((chains, length, rows[-1] + 1, 4), np.int64)
        for chain in deals:
            cards = np.array(sorted(self._unseen, key=lambda _: rng.random()), np.int64)
            deal = np.zeros_like(chain[0])
            np.add.at(deal.ravel(), places, cards)
            deal[rows[0], ply % 4] = self._hand
            # The likeliest style first. Few hands fit a strict one, so a chain seldom strays in.
            deal[STYLE] = priors.argmax(axis=1)
            guess = Guess(deal, cards, places, in_hands, priors.copy(), np.ones(4))
            wander(self.game, self._evidence, guess, rng.getrandbits(61), chain)
        return deals.swapaxes(0, 1).reshape(chains * length, -1, 4).copy()

    def play_out(self, deals: Ints, choices: Ints) -> Ints:
        """`[choice, deal]` -> the team's lead when the period ends. Choices index `cards`."""
        leads = np.empty((len(choices), len(deals)), np.int64)
        slots = self._slots[choices]
        play_outs(self.game, self.appeals, self.state, deals, slots, self.sudden_death, leads)
        return leads

    def _gather(self, slots: list[int]) -> Evidence:
        numbers = self.game.hand_number.tolist()
        shown = [1 << slot for slot in slots]
        for ply in reversed(range(len(slots) - 4)):
            if numbers[ply] == numbers[ply + 4]:
                shown[ply] += shown[ply + 4]
        return Evidence(
            np.array(slots, np.int64),
            np.array(shown, np.int64),
            np.zeros((len(slots), STYLES, RANK_COUNT, COPIES + 1)),
            numbers.index(numbers[len(slots)]),
        )
