"""Finding matches: the lobby, a player's own, their invitations, their past and their record."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cardhockey.accounts.use_cases import players
from cardhockey.engine.events import CALLS
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS, team_of
from cardhockey.engine.state import Status
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import Result, Summary, awaited_players, list_name
from cardhockey.paging import Page, batches, id_at, page_of, position
from cardhockey.service import Service

_AT_ONCE = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    cursor: str | None = None
    limit: int = 50
    ruleset: str | None = None
    status: Set[Status] = frozenset()  # any of these, or with none any at all
    result: Result | None = None
    opponent: str | None = None  # bot:NAME or player:ID
    counted: bool | None = None
    imported: bool | None = None
    since: int | None = None
    until: int | None = None

    def admits(self, summary: Summary, player: str) -> bool:
        return (
            self.ruleset in (None, summary.ruleset)
            and (not self.status or summary.status in self.status)
            and self.counted in (None, summary.counted)
            and self.imported in (None, summary.imported)
            and (self.result is None or self.result == summary.result_for(player))
            and (self.opponent is None or self.opponent.lower() in _opponents(summary, player))
        )


def matches_of(service: Service, player: str | None, search: Search) -> Page[Summary]:
    """Those that a player created or sits in or, with no player, the public ones."""
    unfinished = search.status and search.status <= {"waiting", "playing"}
    return _page(service, list_name("open" if unfinished else "all", player), player or "", search)


def own_match_ids(service: Service, player: str, since: int) -> tuple[list[str], list[str]]:
    """Those that are not over, and those that were created from this time on. Oldest first."""
    positions = partial(service.matches.lists.positions, oldest_first=True)
    unfinished = positions(list_name("open", player))
    newest = positions(list_name("all", player), after=position(since, ""))
    return list(map(id_at, unfinished)), list(map(id_at, newest))


def invitations(service: Service, player: str, search: Search) -> Page[Summary]:
    return _page(service, list_name("invited", player), player, search)


def past_matches(
    service: Service, player: str, viewer: str | None, search: Search
) -> Page[Summary]:
    return _page(service, _past(service, player, viewer), player, search)


def all_past_matches(
    service: Service, player: str, viewer: str | None, search: Search
) -> Iterator[tuple[str, Summary]]:
    """Every match that `past_matches` would page through, with the cursor that follows it."""
    walk = _walk(service, _past(service, player, viewer), search, _AT_ONCE)
    return (found for found in walk if search.admits(found[1], player))


def turns(service: Service, player: str, cursor: str | None, limit: int) -> Page[History]:
    """The matches in which the player has a legal move, oldest first."""
    places = service.matches.lists.positions(
        list_name("turns", player), limit + 1, cursor, oldest_first=True
    )
    found = service.matches.load_each(list(map(id_at, places[:limit])))
    waiting = [each for each in found if player in awaited_players(each.match)]
    return Page(waiting, places[limit - 1] if len(places) > limit else None)


def _page(service: Service, name: str, player: str, search: Search) -> Page[Summary]:
    walk = _walk(service, name, search, search.limit + 1)
    hidden = () if player else players.suspended(service)
    return page_of(
        walk, lambda it: it.creator not in hidden and search.admits(it, player), search.limit
    )


def _walk(service: Service, name: str, search: Search, batch: int) -> Iterator[tuple[str, Summary]]:
    """A list, less the matches that a tournament has had played again."""
    walk = service.matches.lists.walk(name, search.cursor, search.since, search.until, batch)
    for some in batches(walk, batch):
        annulled = service.results.annulled_among([each.id for _, each in some if each.tournament])
        yield from (found for found in some if found[1].id not in annulled)


def _past(service: Service, player: str, viewer: str | None) -> str:
    players.public_account(service, player)
    # Others get a list of their own, not a filter: a cursor names the match that it stops at.
    return list_name("past" if viewer == player else "past-public", player)


def _opponents(summary: Summary, player: str) -> set[str]:
    team = summary.team_of(player)
    return {summary.seats[seat].lower() for seat in SEATS if team and team_of(seat) != team}


class Record(NamedTuple):
    """A player's record in one rule set. Goals are the team's, and calls the player's own.

    `left` counts the matches that a stand-in played for them, which are neither won nor lost.
    """

    matches: int
    wins: int
    draws: int
    losses: int
    left: int
    goals_for: int
    goals_against: int
    win_streak: int
    best_win_streak: int
    calls: Mapping[str, int]


def records_of(service: Service, player: str) -> dict[str, Record]:
    players.public_account(service, player)
    return {ruleset: _record(service.results.totals(player, ruleset)) for ruleset in RULESETS}


def _record(stored: Mapping[str, int]) -> Record:
    totals = Counter(stored)
    results = totals["win"], totals["draw"], totals["loss"], totals["left"]
    return Record(
        sum(results),
        *results,
        totals["goals_for"],
        totals["goals_against"],
        totals["win_streak"],
        totals["best_win_streak"],
        {call: totals[call] for call in CALLS},
    )
