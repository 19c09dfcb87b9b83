"""Starting a match: a new one, a rematch, or a branch of a finished one."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import limits, players
from cardhockey.commits import Change, Commit
from cardhockey.engine import Cards, Create, Event, Match, advance
from cardhockey.engine.commands import Branch, Lineup, Visibility
from cardhockey.engine.events import MatchBranched, MatchCreated
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.seats import OPEN, Countries
from cardhockey.ids import new_command_id, new_id
from cardhockey.matches.rules.history import History
from cardhockey.matches.use_cases import bots, lobby, replays
from cardhockey.refusals import MatchNotOver
from cardhockey.service import Service
from cardhockey.store.repository import Request

DEFAULT_SEATS = ("me", *[f"bot:{lobby.DEFAULT_BOT}"] * 3)
SHORTEST_TURN_SECONDS = 0.1
LONGEST_TURN_SECONDS = 14 * 24 * 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """Who is to play, as the creator words it: `me`, `open`, `bot:NAME` or `player:ID`."""

    seats: Sequence[str] = DEFAULT_SEATS
    turn_seconds: float | None = None
    visibility: Visibility = "unlisted"
    metadata: str | None = None
    # A branch takes the rest from its source.
    ruleset: str = "classic"
    options: Mapping[str, bool] = field(default_factory=dict)
    countries: Mapping[str, str] = field(default_factory=dict)
    seed: str | None = None
    decks: Sequence[Cards] | None = None


def create_match(service: Service, caller: Caller, terms: Terms) -> Change[History]:
    def create() -> Change[History]:
        if terms.seed is not None and len(terms.seed) > service.config.max_seed_length:
            raise Invalid("seed", f"give at most {service.config.max_seed_length} characters")
        command = Create(
            ruleset=terms.ruleset,
            options=terms.options,
            seed=draw_seed() if terms.seed is None else terms.seed,
            decks=tuple(terms.decks) if terms.decks else None,
            scripted=terms.seed is not None,
            seats=_lineup(service, caller.player, terms.seats, terms.ruleset),
            countries=_countries(service, caller.player, terms.countries),
            turn_seconds=terms.turn_seconds,
            visibility=terms.visibility,
            metadata=terms.metadata,
            creator=caller.player,
        )
        return _begin(service, caller, new_id(), command)

    return service.matches.once(caller.claim, create)


def create_rematch(
    service: Service, caller: Caller, new: str, match: Match, rematch_of: str
) -> Change[History]:
    """The same table with a new deal. Raises `Conflict` if the `new` id is taken."""
    wanted = [place.player or place.invited for place in match.places]
    present = service.players.profiles(filter(None, wanted))
    seats = [
        f"player:{player}" if player in present else place.occupant if place.bot else OPEN
        for player, place in zip(wanted, match.places, strict=True)
    ]
    command = Create(
        ruleset=match.setup.ruleset,
        options=match.setup.options,
        seed=draw_seed(),
        seats=_lineup(service, caller.player, seats, match.setup.ruleset),
        countries=match.setup.countries,
        turn_seconds=match.setup.turn_seconds,
        visibility=match.setup.visibility,
        metadata=match.setup.metadata,
        creator=caller.player,
        rematch_of=rematch_of,
    )
    return _begin(service, caller, new, command)


def fork(service: Service, caller: Caller, match_id: str, at: int, table: Terms) -> Change[History]:
    def create() -> Change[History]:
        source = replays.history_of(service, match_id, caller.player)
        if not source.match.over:
            raise MatchNotOver("A match can be branched once it is over. Wait for its end.")
        if not 1 <= at <= source.version:
            raise Invalid("at", f"give a version from 1 to {source.version}")
        # The last command ended the match, and a branch needs something left to play.
        first, *later = map(_without_metadata, source.commits[:-1])
        past = History.of(new_id(), [first, *takewhile(lambda c: c.version <= at, later)])
        seats = _lineup(service, caller.player, table.seats, source.match.setup.ruleset)
        branch = Branch(
            source.id,
            seats,
            caller.player,
            table.turn_seconds,
            table.visibility,
            metadata=table.metadata,
        )
        events, match = advance(past.match, branch)
        branched = Commit(match.version, service.now(), new_command_id(), caller.player, events)
        _charge(service, caller)
        commits = (*past.commits, branched)
        return service.matches.add(History(past.id, commits, match), commits, caller.claim)

    return service.matches.once(caller.claim, create)


def draw_seed() -> str:
    return secrets.token_hex(32)


def _without_metadata(commit: Commit[Event]) -> Commit[Event]:
    first, *rest = commit.events
    if isinstance(first, MatchCreated | MatchBranched):
        return commit._replace(events=(replace(first, metadata=None), *rest))
    return commit


def _begin(service: Service, caller: Caller, match_id: str, create: Create) -> Change[History]:
    _charge(service, caller)
    return service.matches.commit(match_id, None, Request([create], caller.player), caller.claim)


def _charge(service: Service, caller: Caller) -> None:
    lobby.check_open_matches(service, caller.player)
    limits.spend(service, "new matches", caller.player, service.config.matches_per_hour)


def _lineup(service: Service, creator: str, seats: Sequence[str], ruleset: str) -> Lineup:
    def occupant(seat: int, asked: str) -> str:
        kind, _, who = asked.partition(":")
        if asked == "me":
            return f"player:{creator}"
        if kind == "bot":
            return f"bot:{bots.known_bot(service, who, f'seats.{seat}', creator, ruleset)}"
        if kind == "player":
            player = players.invitee(service, who, f"seats.{seat}")
            return f"player:{player}" if player == creator else f"invited:{player}"
        return OPEN

    first, second, third, fourth = (occupant(seat, asked) for seat, asked in enumerate(seats))
    return first, second, third, fourth


def _countries(service: Service, creator: str, chosen: Mapping[str, str]) -> Countries:
    saved = players.account(service, creator)
    home, away = saved["home_country"], saved["away_country"]
    if chosen.get("home") == away or chosen.get("away") == home:
        home, away = away, home  # so that naming one side never clashes with the other's default
    return Countries(chosen.get("home", home), chosen.get("away", away))
