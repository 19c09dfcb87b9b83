"""Example replies for openapi.yaml. The engine plays them, so they are always true to it."""

from collections.abc import Iterator

from cardhockey.accounts.replies import NewPlayer, Player
from cardhockey.accounts.rules.players import DEFAULT_SETTINGS, Profile
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.commits import Commit
from cardhockey.engine import Create, Event, Replay, Resign, advance
from cardhockey.engine.box_scores import box_score
from cardhockey.engine.forms import time_from_json
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.encoding import as_json
from cardhockey.matches.replies import Events, MoveResult
from cardhockey.matches.routes import present
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import Summary
from cardhockey.paging import Page
from cardhockey.replies import moment

MATCH = "k3v7qz2m5x6b4nd7wy2a"
PLAYER = "p6t2hd4c7r3j5fe2uq6s"
_PROFILE = Profile("Home Ice", "moose")
_START = time_from_json("2026-03-01T19:30:00Z")


def examples() -> dict[str, Json]:
    """By the name of the schema."""
    profiles = present.Profiles({PLAYER: _PROFILE}, HOUSE_BOTS)
    found: dict[str, object] = {}
    for rules in RULESETS.values():
        histories = list(_histories(rules.id))
        mine = [each for each in histories if each.match.turn == 0][1]
        found[f"{rules.name}Match"] = present.match_view(mine, [0], profiles)
        for event in present.events(histories[-1], 0, PLAYER):
            found.setdefault(type(event.event).__name__, event)

    *_, before, history = [each for each in _histories("classic") if each.version <= 6]
    view, played = (
        present.match_view(history, [0], profiles),
        present.events(history, before.version, PLAYER),
    )
    events, match = advance(history.match, Resign(0))
    over = History(
        MATCH, (*history.commits, Commit(match.version, _START + 9000, 0, "0", events)), match
    )
    player = Player(PLAYER, *_PROFILE, bot=False, created_at=moment(_START))
    found |= {
        "Match": found["ClassicMatch"],
        "MatchPage": Page([found["ClassicMatch"]], None),
        "MoveResult": MoveResult(played, view),
        "Events": Events(played, history.version),
        "SummaryPage": Page([present.summary(Summary.of(over), profiles)], None),
        "Replay": Replay(tuple(over.entries()), MATCH, {PLAYER: _PROFILE.name}),
        "BoxScore": box_score(entry.event for entry in over.entries()),
        "Player": player,
        "NewPlayer": NewPlayer(**vars(player), token="ch_..."),
        "Settings": {"name": _PROFILE.name, **DEFAULT_SETTINGS},
    }
    return {name: as_json(reply) for name, reply in found.items()}


def _histories(ruleset: str) -> Iterator[History]:
    seats = (f"player:{PLAYER}", "bot:counter", "bot:counter", "bot:counter")
    create = Create(ruleset=ruleset, seed="face-off", seats=seats, creator=PLAYER)
    commits: tuple[Commit[Event], ...] = ()
    for events, match in play_out(create, [HOUSE_BOTS["counter"].make()] * 4):
        commits += (Commit(match.version, _START + 1000 * len(commits), 0, "", events),)
        yield History(MATCH, commits, match)
