"""The line protocol, which `docs/protocol.md` describes."""

import json
from contextlib import suppress

import orjson

from cardhockey.bots.base import BotFault, legal_index
from cardhockey.engine import Move, Refusal, View, move_from_json, view_to_json


def turn_line(view: View, seed: int) -> str:
    seen = view_to_json(view)
    seen["options"] = dict(sorted(view.options.items()))  # a program's fuel depends on the order
    turn = {"moves": len(view.legal_moves), "seed": seed % 2**32, "view": seen}
    return json.dumps(turn, separators=(",", ":"))


def read_answer(line: str, view: View) -> Move:
    """Raises `BotFault` unless the line names one of the legal moves."""
    if not line.strip():
        raise BotFault("illegal_move", "It wrote no answer. Write one line, and flush it.")
    with suppress(ValueError, RecursionError, Refusal):
        answer = orjson.loads(line.lstrip("\ufeff"))
        if type(answer) is int and 0 <= answer < len(view.legal_moves):
            return view.legal_moves[answer]
        if isinstance(answer, dict):
            return view.legal_moves[legal_index(move_from_json({"seat": view.seat} | answer), view)]
    raise BotFault(
        "illegal_move",
        f"It answered {line.strip()[:200]!r}. Write one line with a number from 0 to"
        f" {len(view.legal_moves) - 1}, or one of legal_moves. Print all else to standard error.",
    )
