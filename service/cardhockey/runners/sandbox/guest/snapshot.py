"""Getting the memory ready to be saved.

Instances share the saved memory, and each has to copy any page of it that it writes to. That is
most of what starting one costs, so all that can be written beforehand is written here.
"""

import gc
import sys
from types import CodeType

import sandbox_native

from cardhockey.bots import CounterBot
from cardhockey.bots.base import legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import Create, advance, view
from cardhockey.engine.decisions import next_to_act
from cardhockey.engine.rulesets import RULESETS
from cardhockey.runners.sandbox.turns import pack_turn, unpack_turn
from cardhockey.training import action_of, move_of, observe

reserve: list[bytes] = []  # given up so that a traceback can be written when memory is full

_filling: list[object] = [None] * 100_000


def prepare() -> None:
    _warm_up()
    gc.collect()
    _stop_counting_references()
    reserve.append(bytes(1 << 20))
    gc.collect()
    _fill_gaps()
    gc.freeze()  # a collection then touches none of the pages that instances share


def _warm_up() -> None:
    """Python rewrites a function's code over its first few calls."""
    for ruleset in RULESETS:
        match = advance(None, Create(ruleset=ruleset, seed="warm-up")).match
        while (seat := next_to_act(match)) is not None:
            seen, seed = unpack_turn(pack_turn(view(match, (seat,)), match.version))
            rng = SeededRandom(seed)
            move = CounterBot().choose(seen, rng)
            rng.shuffle(list(seen.hand))
            legal_index(move, seen)
            observe(seen)
            match = advance(match, move_of(action_of(move), seen)).match


def _stop_counting_references() -> None:
    """Merely using an object writes to its count of references, unless it is immortal."""
    holders = gc.get_objects()
    while holders:
        holder = holders.pop()
        held = [holder, *gc.get_referents(holder)]
        if type(holder) is dict:
            held += holder
        elif type(holder) is CodeType:
            held += (holder.co_consts, holder.co_names, holder.co_qualname, holder.co_filename)
        for each in held:
            if not sys._is_immortal(each):
                sandbox_native.make_immortal(each)
                holders.append(each)


def _fill_gaps() -> None:
    """Use up the heap's free scraps, so that an instance's new objects lie together."""
    end, count = sandbox_native.memory_pages() << 16, 0
    for size in (4096, 256, 32, 2):
        while count < len(_filling) and id(scrap := bytes(size)) < end:
            _filling[count], count = scrap, count + 1
