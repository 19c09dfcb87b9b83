"""Each side's chance of winning, found by playing the rest of the match many times.

Each seat is taken to play in one of the expert's four styles, or in a blend of two. Every card
updates the odds of each, by Bayes' rule. The rest of the match is then played out from the true
hands, with styles drawn by those odds and with the undealt cards shuffled.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from cardhockey.bots.expert.games import Ints, game_of
from cardhockey.bots.expert.periods import NEW_PERIOD, SLOT_OF, play
from cardhockey.bots.expert.playouts import finish_period, tallies
from cardhockey.bots.expert.position import Position
from cardhockey.bots.luck.parts import Chance
from cardhockey.bots.luck.scouting import Scout, leader_of, round_the_table, sign_of
from cardhockey.bots.turns import CardTurn, turns_of
from cardhockey.engine import DECK, Event, evolve
from cardhockey.engine.seats import seat_after

FUTURES = 500  # a divisor of 1,000, so that three decimals hold every chance exactly


def chances_in(events: Sequence[Event], every: int = 1) -> Iterator[Chance]:
    """After each card, or each `every` cards. None depends on anything that happened later."""
    scout = Scout()
    for number, turn in enumerate(turns_of(events), 1):
        position = Position(turn.view)
        scout.watch(turn.play.seat, position, turn.play.card)
        if number % every == 0:
            leads = _final_leads(turn, position, scout.guess(FUTURES))
            counts = (leads > 0).sum(), (leads < 0).sum(), (leads == 0).sum()
            yield Chance(turn.version, *(int(count) / FUTURES for count in counts))


def _final_leads(turn: CardTurn, position: Position, mixes: Ints) -> Ints:
    """Home's lead at the end of each future, whose seats play as in `mixes[future]`."""
    match, variant = evolve(turn.before, turn.play), position.variant

    def finish(period: int, mixes: Ints, *, resumed: bool = False) -> Ints:
        game, state, cards, known = game_of(variant, variant.hand_sizes), NEW_PERIOD, DECK, 0
        if resumed:
            game = position.game
            state = play(game, position.state, SLOT_OF[turn.play.card])
            dealt = (*match.played, *round_the_table(match.hands, seat_after(turn.play.seat)))
            cards, known = (*dealt, *sorted(set(DECK) - set(dealt))), len(dealt)
        leader, leads = leader_of(match, period), np.empty(len(mixes), np.int64)
        turned, overtime = np.roll(mixes, -leader, axis=1), period > variant.periods
        finish_period(
            game, position.appeals, state, tallies(cards), known, turned, period, overtime, leads
        )
        return sign_of(leader) * leads

    leads = finish(match.period, mixes, resumed=True)
    for period in range(match.period + 1, variant.periods + variant.overtime + 1):
        going_on = (leads == 0) | (period <= variant.periods)
        if not going_on.any():
            break
        leads[going_on] += finish(period, mixes[going_on])
    return leads
