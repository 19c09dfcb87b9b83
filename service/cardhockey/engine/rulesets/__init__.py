"""The games that the engine plays. A new one is a module here and a `register` below."""

from collections.abc import Iterable
from typing import Any

from cardhockey.engine.commands import Move, Play, Resign
from cardhockey.engine.events import CALLS, COMMON_EVENTS, Hidden
from cardhockey.engine.rulesets.classic import Classic
from cardhockey.engine.rulesets.pub.rules import Pub
from cardhockey.engine.state import Ruleset

RULESETS: dict[str, Ruleset] = {}
MOVE_TYPES: dict[str, type[Move]] = {Play.type: Play, Resign.type: Resign}
EVENT_TYPES = dict(COMMON_EVENTS)


def register(rules: Ruleset) -> None:
    """Add a game. The API and the commands offer those that are here when they are imported."""
    _add(MOVE_TYPES, rules.moves)
    _add(EVENT_TYPES, rules.events)
    if any("shown" not in vars(kind) for kind in EVENT_TYPES.values()):
        _add(EVENT_TYPES, [Hidden])
    CALLS.extend(call for call in rules.calls if call not in CALLS)
    RULESETS[rules.id] = rules


def _add(known: dict[str, Any], kinds: Iterable[Any]) -> None:
    for kind in kinds:
        if known.setdefault(kind.type, kind) is not kind:
            raise ValueError(f"two classes have the type {kind.type}")


register(Classic())
register(Pub())
