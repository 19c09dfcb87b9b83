"""Many matches at once, in machine code. Importing this loads numba and compiles.

What a card does is the expert's `play`, and how a style picks one is its `choose`. This adds what
a search has no use for: suits, the moves between hands, the run of periods, and observations.

A table is one record of an array. A set of actions, such as a hand, is an integer with their bits.
"""

from itertools import accumulate, permutations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhockey.bots.expert.compiling import compiled, inlined, lowest_bit
from cardhockey.bots.expert.games import (
    MATCHING,
    OURS,
    PUB_LAPSING,
    THEIRS,
    THEIRS_PAIRED,
    Game,
    Ints,
    game_of,
    variant_of,
)
from cardhockey.bots.expert.periods import (
    BITS,
    NEW_PERIOD,
    NO_RANK,
    PLIES,
    RANK_COUNT,
    PeriodState,
    kind_of,
    play,
)
from cardhockey.bots.expert.playouts import SOME_APPEALS, SOME_INTS, choose, scramble
from cardhockey.bots.expert.styles import GREEDY, RANDOM, SKILLED, Appeals
from cardhockey.engine import DECK, Create, Match, advance, view
from cardhockey.engine.commands import MAX_DECKS
from cardhockey.engine.events import PeriodStarted
from cardhockey.training.encoding import ACTIONS, CLEAN_ICE_ACTION, DEAL_ACTIONS, MAX_LEAD, layout

Table: TypeAlias = Any  # a record of TABLE, whose fields numba reads as attributes
Tables: TypeAlias = NDArray[np.void]
Bits: TypeAlias = NDArray[np.int8]

TABLE = np.dtype(
    [
        # Set before a match begins.
        ("team", np.int64),  # the learner's: 0 is home
        ("luck", np.int64),
        ("decks", np.int8, (MAX_DECKS, PLIES)),
        # The match.
        ("over", np.bool_),
        ("seat", np.int64),  # to act or, when it is over, one of the learner's
        ("lead", np.int64),  # of the learner's team
        ("period", np.int64),
        ("moved", np.int64),
        ("actions", np.int8, (MAX_DECKS * (PLIES + 5),)),  # with three deals and two sweeps each
        # The period.
        ("leader", np.int64),
        ("order", np.int64),  # of the hand sizes, with those to come as the expert deals them
        ("dealt", np.int64),  # how many hands
        ("hands", np.int64, (4,)),
        ("played", np.int8, (PLIES,)),
        ("run", np.int64),
        ("littered", np.bool_),
        # The fields of a PeriodState.
        ("ply", np.int64),
        ("board", np.int64),
        ("top", np.int64),
        ("gone", np.int64),
        ("signs", np.int64, (4,)),
    ],
    align=True,
)

_SHORT_HAND = min(DEAL_ACTIONS)
_DEAL_SHORT = DEAL_ACTIONS[_SHORT_HAND]
_ACES = sum(1 << card for card in range(0, len(DECK), RANK_COUNT))
# Where each stretch of an observation begins. Those of classic are the first of pub's.
_STARTS = list(accumulate((size for size, _ in layout("pub")), initial=0))
_HAND, _PLAYED, _, _, _, _HISTORY, _MATCH_RANK, _LEAD, _PERIOD, _SEAT, _LEADER, _TURN = _STARTS[:12]
_PUCK, _RUN, _HAND_SIZES, _PUCK_LAPSES = _STARTS[12:16]


class Rules(NamedTuple):
    """A variant in the form that the kernel reads. An order is a way to size a period's hands."""

    effects: Ints
    hand_number: Ints  # [order, ply]
    stage: Ints  # [order, ply]
    sizes: Ints  # [order, hand]
    leaders: Ints  # [period - 1], for as many periods as a match can have
    periods: int  # after these, the first goal wins
    puck_lapses: bool


def rules_of(match: Match) -> Rules:
    variant, _ = variant_of(view(match))
    orders = list(dict.fromkeys(permutations(variant.hand_sizes)))
    effects, hand_number, stage = zip(*(game_of(variant, each) for each in orders), strict=True)
    leaders = [
        event.leader
        for period in range(variant.periods + variant.overtime)
        for event in match.rules.start_period(match, period + 1)
        if isinstance(event, PeriodStarted)
    ]
    arrays = map(np.array, (effects[0], hand_number, stage, orders, leaders))
    return Rules._make((*arrays, variant.periods, variant is PUB_LAPSING))


@inlined
def _game(rules: Rules, table: Table) -> Game:
    return Game(rules.effects, rules.hand_number[table.order], rules.stage[table.order])


@inlined
def _load(table: Table) -> PeriodState:
    signs = table.signs[0], table.signs[1], table.signs[2], table.signs[3]
    return PeriodState(table.ply, table.board, table.top, 0, table.gone, signs)


@inlined
def _store(table: Table, state: PeriodState) -> None:
    table.ply, table.board, table.top, table.gone = state.ply, state.board, state.top, state.gone
    table.signs[0], table.signs[1], table.signs[2], table.signs[3] = state.signs


@inlined
def _slot(card: int) -> int:
    return card % RANK_COUNT * BITS


@inlined
def _turn(table: Table) -> int:
    """The seat that play waits for. Between hands it is the dealer, just before the leader."""
    seat: int = table.leader + table.ply & 3
    return seat if table.hands[seat] else table.leader - 1 & 3


@inlined
def _order_with(rules: Rules, table: Table, size: int) -> int:
    """The first order that goes on with this size from the hands dealt so far, or else -1."""
    for order in range(len(rules.sizes)):
        fits = rules.sizes[order, table.dealt] == size
        for hand in range(table.dealt):
            fits &= rules.sizes[order, hand] == rules.sizes[table.order, hand]
        if fits:
            return order
    return -1


@inlined
def _legal(rules: Rules, table: Table) -> int:
    legal: int = table.hands[table.seat]
    if table.over:
        return 0
    if table.littered:
        return 1 << CLEAN_ICE_ACTION
    if not legal:
        for extra in range(2):
            legal |= (_order_with(rules, table, _SHORT_HAND + extra) >= 0) << _DEAL_SHORT + extra
    return legal


@inlined
def _deal(rules: Rules, table: Table) -> None:
    for ply in range(table.ply, table.ply + 4 * rules.sizes[table.order, table.dealt]):
        table.hands[table.leader + ply & 3] |= 1 << table.decks[table.period - 1, ply]
    table.dealt += 1


@inlined
def _start_period(rules: Rules, table: Table) -> None:
    table.leader = rules.leaders[table.period]
    table.period += 1
    table.order = table.dealt = table.run = 0
    _store(table, NEW_PERIOD)
    if len(rules.sizes) == 1:  # so there is nothing for a dealer to choose
        _deal(rules, table)


@inlined
def _play_card(rules: Rules, table: Table, card: int) -> None:
    before = _load(table)
    after = play(_game(rules, table), before, _slot(card))
    table.hands[table.seat] ^= 1 << card
    table.played[before.ply] = card
    table.run = table.run + 1 if kind_of(before, _slot(card)) == MATCHING else 1
    table.lead += -after.lead if table.seat & 1 == table.team else after.lead
    _store(table, after)

    played = (table.period - 1) * PLIES + after.ply
    if (played >= rules.periods * PLIES and table.lead) or played == len(rules.leaders) * PLIES:
        table.over = True
    elif after.ply == PLIES:
        _start_period(rules, table)
    else:
        table.littered = not table.hands[table.seat + 1 & 3]


@inlined
def _act(rules: Rules, table: Table, action: int) -> None:
    table.actions[table.moved] = action
    table.moved += 1
    if action == CLEAN_ICE_ACTION:
        table.littered = False
    elif action >= _DEAL_SHORT:
        table.order = _order_with(rules, table, _SHORT_HAND + action - _DEAL_SHORT)
        _deal(rules, table)
    else:
        _play_card(rules, table, action)
    # Skippy, who is the dealer's partner, sweeps before the deal.
    table.seat = table.team if table.over else _turn(table) ^ 2 * table.littered


@inlined
def _any_of(actions: int, luck: int) -> int:
    chosen = seen = 0
    while actions:
        seen += 1
        if scramble(luck + seen) % seen == 0:
            chosen = lowest_bit(actions)
        actions &= actions - 1
    return chosen


@inlined
def _choice(rules: Rules, appeals: Appeals, style: int, table: Table) -> int:
    """A style's action, down to the suit that its house bot would play."""
    luck = scramble(table.luck + table.moved)
    cards = rest = table.hands[table.seat]
    if not cards and style == SKILLED and not table.littered:
        return int(_DEAL_SHORT + rules.sizes[table.order, table.dealt] - _SHORT_HAND)
    hand = 0
    while rest:
        hand += 1 << _slot(lowest_bit(rest))
        rest &= rest - 1
    slot = choose(_game(rules, table), appeals, style, _load(table), hand, luck)
    if not cards or style == RANDOM or (style == GREEDY and slot != table.top):
        return _any_of(_legal(rules, table), luck)
    cards &= _ACES << slot // BITS
    while cards & cards - 1:  # the last of them in the hand
        cards &= cards - 1
    return lowest_bit(cards)


@inlined
def _mark(bits: Bits, row: int, start: int, actions: int) -> None:
    while actions:
        bits[row, start + lowest_bit(actions)] = 1
        actions &= actions - 1


_A_MATCH = advance(None, Create(seed="")).match
_RULES, _TABLES, _BITS = rules_of(_A_MATCH), np.zeros(1, TABLE), np.zeros((1, 1), np.int8)


@compiled(_RULES, _TABLES, SOME_INTS)
def begin(rules: Rules, tables: Tables, which: Ints) -> None:
    """Start a match at each of these tables, which have their team, luck and decks."""
    for index in which:
        table = tables[index]
        table.over = table.littered = False
        table.lead = table.period = table.moved = 0
        for seat in range(4):
            table.hands[seat] = 0
        _start_period(rules, table)
        table.seat = _turn(table)


@compiled(_RULES, _TABLES, SOME_INTS, SOME_INTS)
def act(rules: Rules, tables: Tables, which: Ints, actions: Ints) -> int:
    """Take an action at each of these tables, or none if one is illegal: return its row, or -1."""
    for row, action in enumerate(actions):
        if not (0 <= action < ACTIONS and _legal(rules, tables[which[row]]) >> action & 1):
            return row
    for row, action in enumerate(actions):
        _act(rules, tables[which[row]], action)
    return -1


@compiled(_RULES, _TABLES, SOME_APPEALS, 0)
def oppose(rules: Rules, tables: Tables, appeals: Appeals, style: int) -> None:
    """Play the other team in a style, until every table waits for the learner or is over."""
    for table in tables:
        while table.seat & 1 != table.team:
            _act(rules, table, _choice(rules, appeals, style, table))


@compiled(_RULES, _TABLES, SOME_INTS, _BITS, _BITS)
def observe(rules: Rules, tables: Tables, which: Ints, seen: Bits, masks: Bits) -> None:
    """Set the ones in a row of zeros for each of these tables, as `encoding.observe` would."""
    for row, index in enumerate(which):
        table = tables[index]
        seat, leader = table.seat, table.leader
        _mark(masks, row, 0, _legal(rules, table))
        _mark(seen, row, _HAND, table.hands[seat])
        for ply in range(table.ply):
            card = table.played[ply]
            seen[row, _PLAYED + (leader + ply - seat & 3) * PLIES + card] = 1
            seen[row, _HISTORY + (table.ply - 1 - ply) * RANK_COUNT + card % RANK_COUNT] = 1
        if table.top != NO_RANK:
            seen[row, _MATCH_RANK + table.top // BITS] = 1
        lead = table.lead if seat & 1 == table.team else -table.lead
        seen[row, _LEAD + min(max(lead, -MAX_LEAD), MAX_LEAD) + MAX_LEAD] = 1
        seen[row, _PERIOD + min(table.period, 4) - 1] = 1
        seen[row, _SEAT + seat] = 1
        seen[row, _LEADER + (leader - seat & 3)] = 1
        if not table.over:
            seen[row, _TURN + (_turn(table) - seat & 3)] = 1
        if seen.shape[1] == _PUCK:
            continue
        if table.board in (OURS, THEIRS, THEIRS_PAIRED):  # as the seat with the next card sees it
            seen[row, _PUCK + (leader + table.ply - seat + (table.board != OURS) & 1)] = 1
        seen[row, _RUN + table.run] = 1
        for hand in range(table.dealt):
            seen[row, _HAND_SIZES + 2 * hand + rules.sizes[table.order, hand] - _SHORT_HAND] = 1
        seen[row, _PUCK_LAPSES] = rules.puck_lapses
