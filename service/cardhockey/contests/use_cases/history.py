"""Finding a contest's matches, a match's twin, and all the matches that a bot has played."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, Generic

import numpy as np

from cardhockey.accounts.use_cases.players import suspended
from cardhockey.config import DAY_MS
from cardhockey.contests.replies import ContestMatch, Twin
from cardhockey.contests.rules.numbers import Numbers, above
from cardhockey.contests.rules.state import S, played_by
from cardhockey.contests.store import sheet_of
from cardhockey.contests.use_cases import kinds
from cardhockey.contests.use_cases.kinds import Kind
from cardhockey.engine.events import CardPlayed
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place
from cardhockey.matches.jobs.past_matches import outcomes_of
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.sheets import Mask, Met, Search, Sheet, ranked, rows_of
from cardhockey.matches.use_cases import listings, replays
from cardhockey.matches.use_cases.listings import Part, Record, Walk, require_whole
from cardhockey.paging import batches
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.submissions.use_cases import access

_ENTRANTS_SEATS = 0b0011  # the other two may be a partner's
_READ_IN_PLACE = 1_000  # matches that a request reads itself, while a sheet is not yet whole
_AT_ONCE = 200


def listable(service: Service, kind: Kind[S, Any], name: str, viewer: str | None) -> Iterator[Any]:
    """The summaries in a list of contests, of those that the viewer can find without their id.

    This alone decides who meets a contest's matches and ratings on a bot's or a player's page.
    """
    lists, hidden = kind.store(service).lists, suspended(service)
    own = set(lists.positions(f"of:{viewer}")) if viewer else set()
    for place, each in lists.walk(name):
        is_listed = place in own or (each.visibility == "public" and each.organiser not in hidden)
        if is_listed and kind.may_list(service, each, viewer):
            yield each


class ContestMatches(Generic[S]):
    """The matches of one contest, as one request finds them."""

    def __init__(self, service: Service, kind: Kind[S, Any], state: S) -> None:
        self._service, self._kind, self._state = service, kind, state
        self._finished = kind.begun(state, Search(status={"finished"}))

    def find(self, search: Search) -> Iterator[tuple[str, int]]:
        """Each match's number, with the cursor that follows it. By default, the lowest is first."""
        kind, state = self._kind, self._state
        search.check_side(None)
        named = {it: kind.occupants(state, it) for it in (search.entrant, search.opponent) if it}
        numbers, after = kind.begun(state, search), int(search.cursor or 0)
        if kind.own_filters and not search.asks_beyond(*kind.own_filters):
            return ((str(number), number) for number in above(numbers, after))

        numbers &= self._finished
        sheet, rest = self._sheet(numbers), replace(search, status=frozenset())
        keep = sheet.select(rest, stands_for=named, among=_ENTRANTS_SEATS)
        keep &= np.isin(sheet["number"], numbers.to_array()) & _kept(self._service, sheet)
        keys = order = sheet["number"].astype(np.int64)
        if search.sort is None:
            keys, after = -order, -after
        elif search.sort != "newest":
            keys = sheet.keys(search.sort, order)
        groups = ranked(keys, keep & (keys < after) if after else keep, search.limit + 1)
        return ((str(abs(key)), int(order[row])) for group in groups for key, row in group)

    def listed(self, numbers: Iterable[int]) -> Iterator[ContestMatch]:
        kind, state = self._kind, self._state
        for some in batches(numbers, _AT_ONCE):
            finished = Numbers(some) & self._finished
            sheet = self._sheet(finished)
            for number in some:
                row = sheet.row_of(number) if number in finished else None
                twin = row and kind.twin_of(state, number)
                yield ContestMatch(
                    **vars(kind.result(state, number, row)),
                    twin=kind.match_id(state, twin) if twin else None,
                    highlights=row.highlights if row else (),
                    comeback=row.comeback if row else 0,
                    ended_at=moment(row.ended_at) if row else None,
                )

    def twin_of(self, match_id: str) -> str | None:
        sheet = self._sheet(self._finished)
        for number in sheet["number"][sheet.current & (sheet["id"] == match_id.encode())].tolist():
            if twin := self._kind.twin_of(self._state, number):
                return self._kind.match_id(self._state, twin)
        return None

    @cached_property
    def _stored(self) -> Sheet | None:
        sheets = self._service.matches.sheets
        return sheets.read(sheet_of(self._state.id)) if require_whole(self._service) else None

    def _sheet(self, numbers: Numbers) -> Sheet:
        """One that has at least these matches."""
        if self._stored is not None:
            return self._stored
        require_whole(self._service, with_sheets=len(numbers) > _READ_IN_PLACE)
        ids = {self._kind.match_id(self._state, number): number for number in numbers}
        rows = (rows_of(it, ids[it.summary.id]) for it in outcomes_of(self._service, ids))
        return Sheet.of("".join(row for row, *_ in rows).encode())


def _kept(service: Service, sheet: Sheet) -> Mask:
    """Retention takes a contest's matches, and leaves their rows until the contest goes."""
    days = service.config.retention_days
    return np.greater(sheet["ended"], service.now() - round(days * DAY_MS) if days else -1)


def twin_of(service: Service, match_id: str, reader: str | None) -> Twin | None:
    history = replays.history_of(service, match_id, reader)
    setup = history.match.setup
    contest = kinds.find(service, setup.ladder or setup.tournament or "")
    twin_id = contest and ContestMatches(service, *contest).twin_of(match_id)
    twin = service.matches.load(twin_id) if twin_id else None
    if twin is None or twin.match.setup.commitment != setup.commitment:
        return None
    for own, other in zip_longest(_cards(history), _cards(twin), fillvalue=(None, None)):
        if own[1] != other[1]:
            return Twin(twin.id, own[0] or history.version, other[0] or twin.version)
    return Twin(twin.id, None, None)


def _cards(history: History) -> list[tuple[int | None, str | None]]:
    return [(at, event.card) for at, _, event in history.entries() if isinstance(event, CardPlayed)]


def matches_of_bot(service: Service, id_: str, viewer: str | None, search: Search) -> Walk:
    bot = access.find(service, id_).entrant
    return listings.walk_of(service, _seen_of_bot(service, bot, viewer), search, bot)


def opponents_of_bot(service: Service, id_: str, viewer: str | None) -> list[tuple[Place, Met]]:
    bot = access.find(service, id_).entrant
    return listings.opponents_in(service, _joined(_seen_of_bot(service, bot, viewer)), bot)


def records_of_bot(service: Service, id_: str, reader: str | None) -> dict[str, Record]:
    """As a player's, they count unlisted matches too. Private ones count only for their readers."""
    bot = access.find(service, id_).entrant
    contests = [
        each.id
        for kind in service.reactions.contests
        for _, each in kind.store(service).lists.walk(played_by(bot))
        if kind.may_list(service, each, reader)
    ]
    sheet = _joined(_parts_of_bot(service, bot, contests))
    return {ruleset: listings.record_of(sheet.totals(bot, ruleset)) for ruleset in RULESETS}


def _seen_of_bot(service: Service, bot: str, viewer: str | None) -> list[Part]:
    """Owning a bot shows no match that its owner could not list anyway."""
    each = (listable(service, kind, played_by(bot), viewer) for kind in service.reactions.contests)
    (loose, own), *parts = _parts_of_bot(service, bot, [it.id for some in each for it in some])
    seen = loose.has("public") | loose.is_of(viewer) if viewer else loose.has("public")
    return [(loose, own & seen), *parts]


def _parts_of_bot(service: Service, bot: str, contests: Sequence[str]) -> list[Part]:
    """First come the matches that it played outside any contest."""
    require_whole(service, with_sheets=True)
    loose, *sheets = map(service.matches.sheets.read, (bot, *map(sheet_of, contests)))
    in_contests = ((it, (it.seats_of([bot]) != 0) & _kept(service, it)) for it in sheets)
    return [(loose, loose.has("started")), *in_contests]


def _joined(parts: Sequence[Part]) -> Sheet:
    return Sheet.joined([sheet.only(own) for sheet, own in parts])
