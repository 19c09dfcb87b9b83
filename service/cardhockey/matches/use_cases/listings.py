"""Finding matches: the lobby, a player's own, their invitations, their past and their record.

A list with no filter is read in order. A filter finds its matches in sheets, however rare they are.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple, TypeAlias

import numpy as np

from cardhockey.accounts.use_cases import players
from cardhockey.engine.events import CALLS
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.sheets import Mask, Met, Search, Sheet, pairs_in, ranked, rows_of
from cardhockey.matches.rules.summaries import (
    PUBLIC_SHEET,
    Outcome,
    Summary,
    awaited_players,
    list_name,
)
from cardhockey.matches.store.results import BEING_BUILT
from cardhockey.matches.store.sheets import ROWS_KEPT
from cardhockey.paging import SCAN_LIMIT, Page, id_at, page_of, position
from cardhockey.refusals import Unavailable
from cardhockey.service import Service
from cardhockey.store.database import REVISION

Part: TypeAlias = tuple[Sheet, Mask]  # with the rows that belong to a list
# Each position that was looked at, with its match if that passed.
Walk: TypeAlias = Iterator[tuple[str, Summary | None]]

MOST_OPPONENTS = 200
_AT_ONCE = 200
_UNFINISHED = frozenset({"waiting", "playing"})


def require_whole(service: Service, *, with_sheets: bool = False) -> bool:
    """Refuse while the lists are being built. Says whether the sheets are whole too."""
    revision = service.results.revision()
    if revision == BEING_BUILT or (with_sheets and revision < REVISION):
        raise Unavailable("The server is indexing its stored matches. Ask again shortly.", 2)
    return revision >= REVISION


def matches_of(service: Service, player: str | None, search: Search) -> Page[Summary]:
    """Those that a player created or sits in or, with no player, the public ones."""
    owner, can_be_open = player and f"player:{player}", _UNFINISHED & (search.status or _UNFINISHED)
    if search.result or search.highlight or search.min_margin is not None or _is_ranked(search):
        can_be_open = frozenset()
    still_open = _between(service, list_name("open", player), search) if can_be_open else iter(())
    if search.status and search.status <= _UNFINISHED:
        require_whole(service)
        places = still_open
    elif _needs_sheet(service, owner or PUBLIC_SHEET, search):
        first = list(islice(still_open, SCAN_LIMIT))  # or one that ends now could be in neither
        sheet = service.matches.sheets.read(owner or PUBLIC_SHEET)
        ended = _places(sheet, sheet.select(search, time="created", owner=owner), "created", search)
        places = heapq.merge(first, ended, reverse=True)
    else:
        places = _between(service, list_name("all", player), search)
    hidden = () if player else players.suspended(service)
    walk = _sifted(service, places, search, owner, "created")
    return page(((at, it if it and it.creator not in hidden else None) for at, it in walk), search)


def own_match_ids(service: Service, player: str, since: int) -> tuple[list[str], list[str]]:
    """Those that are not over, and those that were created from this time on. Oldest first."""
    positions = partial(service.matches.lists.positions, oldest_first=True)
    unfinished = positions(list_name("open", player))
    newest = positions(list_name("all", player), after=position(since, ""))
    return list(map(id_at, unfinished)), list(map(id_at, newest))


def invitations(service: Service, player: str, search: Search) -> Page[Summary]:
    require_whole(service)
    places = _between(service, list_name("invited", player), search)
    return page(_sifted(service, places, search, None, "created"), search)


def past_matches(service: Service, player: str, viewer: str | None, search: Search) -> Walk:
    """The last ended first. Others get only the public ones."""
    players.public_account(service, player)
    owner = f"player:{player}"
    if _needs_sheet(service, owner, search):
        own = _past(service.matches.sheets.read(owner), player, viewer)
        return walk_of(service, [own], search, owner)
    # Others get a list of their own, not a filter: a cursor names the match that it stops at.
    name = list_name("past" if viewer == player else "past-public", player)
    return _sifted(service, _between(service, name, search), search, owner, "ended")


def walk_of(service: Service, parts: Iterable[Part], search: Search, owner: str) -> Walk:
    """The past matches of a player or a bot, wherever their rows are."""
    each = (
        _places(sheet, own & sheet.select(search, owner=owner), "ended", search)
        for sheet, own in parts
    )
    return _sifted(service, heapq.merge(*each, reverse=True), search, owner, "ended")


def page(walk: Walk, search: Search) -> Page[Summary]:
    items, cursor = page_of(walk, bool, search.limit)
    return Page(list(filter(None, items)), cursor)


def turns(service: Service, player: str, cursor: str | None, limit: int) -> Page[History]:
    """The matches in which the player has a legal move, oldest first."""
    places = service.matches.lists.positions(
        list_name("turns", player), limit + 1, cursor, oldest_first=True
    )
    found = service.matches.load_each(list(map(id_at, places[:limit])))
    waiting = [each for each in found if player in awaited_players(each.match)]
    return Page(waiting, places[limit - 1] if len(places) > limit else None)


def _is_ranked(search: Search) -> bool:
    return search.sort in ("margin", "comeback")


def _needs_sheet(service: Service, name: str, search: Search) -> bool:
    """Otherwise the list is read in order, which finds the same matches, in more pages."""
    is_whole = require_whole(service, with_sheets=bool(search.highlight) or _is_ranked(search))
    helps = is_whole and search.asks_beyond("since", "until", "sort")
    return _is_ranked(search) or (helps and service.matches.sheets.size(name) < ROWS_KEPT)


def _past(sheet: Sheet, player: str, viewer: str | None) -> Part:
    sat = sheet.has("started") & (sheet.seats_of([f"player:{player}"]) != 0)
    return sheet, sat if viewer == player else sat & sheet.has("public")


def _between(service: Service, name: str, search: Search) -> Iterator[str]:
    return service.matches.lists.between(name, search.cursor, search.since, search.until)


def _places(sheet: Sheet, keep: Mask, time: str, search: Search) -> Iterator[str]:
    keys = sheet.keys(search.sort, sheet[time] // 1000) if _is_ranked(search) else sheet[time]
    if search.cursor:
        keep = keep & (keys <= int(search.cursor.partition(".")[0]))
    for group in ranked(keys, keep, search.limit + 2):
        places = sorted((position(key, sheet.id_at(row)) for key, row in group), reverse=True)
        yield from (place for place in places if not search.cursor or place < search.cursor)


def _sifted(
    service: Service, places: Iterator[str], search: Search, owner: str | None, time: str
) -> Walk:
    """Look each match up, and let through those that pass and have not been played again."""
    search.check_side(owner)
    once = (place for place, _ in groupby(places))

    def walk(size: int) -> Walk:
        while some := list(islice(once, size)):
            found = list(service.matches.lists.describe(list(map(id_at, some))).values())
            annulled = service.results.annulled_among([it.id for it in found if it.tournament])
            passed = {it.id: it for it in _passing(found, search, owner, time)}
            for place in some:
                yield place, None if id_at(place) in annulled else passed.get(id_at(place))
            size = min(2 * size, _AT_ONCE)

    return walk(search.limit + 1)


def _passing(
    matches: Sequence[Summary], search: Search, owner: str | None, time: str
) -> Iterable[Summary]:
    if not search.asks_beyond("since", "until", "sort"):
        return matches
    sheet = Sheet.of("".join(row for it in matches for row in rows_of(Outcome(it, {}))).encode())
    keep = sheet.select(search, time=time, owner=owner)
    ids = set(map(sheet.id_at, np.flatnonzero(keep).tolist()))
    wanted = search.metadata
    return (m for m in matches if m.id in ids and (not wanted or wanted in pairs_in(m.metadata)))


class Record(NamedTuple):
    """A player's or a bot's record in one rule set. Goals are the team's, and calls its own.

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
    require_whole(service)
    return {ruleset: record_of(service.results.totals(player, ruleset)) for ruleset in RULESETS}


def opponents_of(service: Service, player: str, viewer: str | None) -> list[tuple[Place, Met]]:
    players.public_account(service, player)
    require_whole(service, with_sheets=True)
    sheet, own = _past(service.matches.sheets.read(owner := f"player:{player}"), player, viewer)
    counted = own & ~np.isin(sheet["id"], np.array(service.results.annulled(), "S"))
    return opponents_in(service, sheet.only(counted), owner)


def opponents_in(service: Service, sheet: Sheet, owner: str) -> list[tuple[Place, Met]]:
    """A row has only a digest of each occupant, so one match with each opponent is looked up."""
    records = sheet.opponents(owner, MOST_OPPONENTS)
    samples = service.matches.lists.describe(list({each.match for each in records}))
    return [(samples[it.match].places[it.seat], it) for it in records if it.match in samples]


def record_of(stored: Mapping[str, int]) -> Record:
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
