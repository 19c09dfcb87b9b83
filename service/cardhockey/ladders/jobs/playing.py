"""Playing a ladder's pairs a slice at a time, and keeping its ratings up to date.

A share is some of the ladder's bots. It plays pairs for their sake for half a second, stores the
matches under the next numbers, and appends their results. Another task then fits the ratings.

Nothing is planned ahead in the store. If a worker is killed before it has stored its pairs, they
are forgotten unseen. If it is killed after that, the next worker finds them and counts them.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple, cast

from cardhockey.bots.base import BotFault
from cardhockey.contests.jobs import RECHECK_MS, Played, Share, Sitting, count_workers, set_to_work
from cardhockey.contests.rules.results import Outcome
from cardhockey.engine import Create, Match, Seat
from cardhockey.engine.events import Finish
from cardhockey.ids import digest_of, new_id
from cardhockey.ladders.rules.events import (
    Bot,
    Event,
    Faults,
    Pair,
    PairsPlayed,
    RatingsSettled,
    ending_of,
)
from cardhockey.ladders.rules.ratings import Rating, rate, told_apart
from cardhockey.ladders.rules.scheduling import Planner
from cardhockey.ladders.rules.standings import Placing
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.store import Fit, keeping_played
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.bot_turns import must_wait
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.sheets import rows_of
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.jobs import BUILD_RECHECK_MS
from cardhockey.tournaments.rules.terms import FAULT_LIMIT

_PROBLEM_LENGTH = 1_000
SLICE_SECONDS = 0.5  # then the share goes to the back of the queue
PLANNED_AT_ONCE = 16
_REST = 5  # times what a fit took, so that the largest ladder spends most of its time on play


class PlayedPair(NamedTuple):
    matches: list[Played]  # with the first bot at home, and then away
    faults: dict[Bot, Faults]


def keep_playing(service: Service, ladder_id: str) -> int | None:
    """Rate the ladder, and set its shares to work. Once all is settled, it waits for an entry."""
    if (ladder := service.ladders.find(ladder_id)) is None:
        return None
    if service.now() >= service.ladders.fit(ladder_id).rest_until:
        store_ratings(service, ladder)
    if _gives_way(service, ladder):
        store_ratings(service, ladder)
        return None  # the final's end has this looked at again
    first, planner = (
        Share(ladder_id, 0, count_workers(service), slow=False),
        _planner(service, ladder),
    )
    if set_to_work(service, "ladder-share", ladder.organiser, first, partial(_plan, planner, 1)):
        return service.now() + RECHECK_MS
    store_ratings(service, ladder)
    if not ladder.is_settled:  # tell the followers, since no result comes after the last fit
        with suppress(Conflict):  # whoever got in first has made this due again
            service.ladders.commit(ladder.id, ladder, Request([RatingsSettled()]))
    return None


def play(service: Service, task_id: str) -> int | None:
    """Play some of a share. Returns when to go on, if there is more."""
    share = Share.named(task_id, count_workers(service))
    if (ladder := service.ladders.find(share.contest)) is None or _gives_way(service, ladder):
        return None
    if not (planned := _plan(_planner(service, ladder), PLANNED_AT_ONCE, share)):
        service.due.schedule(keeping_played(ladder.id, ladder.organiser), service.now())
        return None
    if must_wait(service, ladder.playing):
        return service.now() + BUILD_RECHECK_MS
    sitting, played = Sitting(service, share, ladder.terms, SLICE_SECONDS), []
    for two in planned:
        if pair := _play_pair(ladder, sitting, *two):
            played.append(pair)
        if not pair or sitting.is_over:
            break
    sitting.note_costs(ladder.id)
    if played:
        with service.ladders.numbering(ladder.id):
            if latest := service.ladders.find(ladder.id):
                _record(service, latest, played)
    return service.now()


def store_ratings(service: Service, ladder: Ladder) -> bool:
    """Store the ratings, unless they are up to date. Returns whether it did."""
    if service.ladders.fit(ladder.id).head == ladder.last.head:
        return False
    began, ratings = time.process_time(), rate(ladder.pairs, ladder.terms.anchor)
    ranked = sorted(ratings.keys() & ladder.playing, key=lambda bot: (-ratings[bot].rating, bot))
    clear = {one: two for one, two in pairwise(ranked) if told_apart(ratings[one], ratings[two])}
    placings = {
        bot: Placing(*each[:3], clear.get(bot), each.own_margin) for bot, each in ratings.items()
    }
    rest_until = service.now() + round(1000 * _REST * (time.process_time() - began))
    service.ladders.save_placings(ladder.id, placings, Fit(ladder.last.head, rest_until))
    return True


def _gives_way(service: Service, ladder: Ladder) -> bool:
    last = map(service.tournaments.find, ladder.last_tournaments)
    return any(each and each.under_way for each in last)


def _planner(service: Service, ladder: Ladder) -> Planner:
    terms, placings = ladder.terms, service.ladders.placings(ladder.id)
    return Planner(
        [each.bot for each in ladder.current.values()],
        terms.references,
        ladder.pairs,
        {bot: Rating(*placings[bot][:3]) for bot in ladder.playing if bot in placings},
        terms.pairs_to_settle,
        dict.fromkeys(() if ladder.drawn else ladder.baselines, terms.practice_pairs),
        service.ladders.costs(ladder),
    )


def _plan(planner: Planner, count: int, share: Share) -> list[tuple[Bot, Bot]]:
    return planner.next_pairs(
        count, lambda bot: digest_of(bot) % share.of == share.number, slow=share.slow
    )


def _play_pair(ladder: Ladder, sitting: Sitting, first: Bot, second: Bot) -> PlayedPair | None:
    """Its seed is drawn for it alone, and nothing of either match is seen until both are over."""
    pair, seed, faulted = PlayedPair([], {}), draw_seed(), set[Bot]()

    def on_fault(match: Match, seat: Seat, fault: BotFault) -> None:
        bot = match.setup.seats[seat]
        # A bot chooses its own words, and they need not be valid Unicode.
        detail = fault.detail.strip()[-_PROBLEM_LENGTH:].encode(errors="replace").decode()
        more = Faults(1, int(bot not in faulted), f"{fault.reason}: {detail}")
        pair.faults[bot] = pair.faults.get(bot, Faults()).plus(more)
        faulted.add(bot)

    for home, away in (first, second), (second, first):
        create = Create(
            ruleset=ladder.terms.ruleset,
            options=ladder.terms.options,
            seed=seed,
            seats=(home, away, home, away),
            fault_limit=FAULT_LIMIT,
            visibility=ladder.terms.match_visibility,
            ladder=ladder.id,
        )
        if (played := sitting.play(new_id(), create, on_fault, {})) is None:
            return None
        pair.matches.append(played)
        faulted.clear()
    return pair


class _Stored(NamedTuple):
    number: int  # of its first match
    pair: Pair
    faults: Mapping[Bot, Faults]
    rows: list[str]


def _record(service: Service, ladder: Ladder, played: Sequence[PlayedPair]) -> None:
    stored = list(_store(service, ladder, played))

    def count(latest: Ladder) -> Request[Event]:
        new = [each for each in stored if each.number > latest.numbered]
        if not new or new[0].number != latest.numbered + 1:  # another has, or there was a restore
            return Request(())
        faults: dict[Bot, Faults] = {}
        for bot, more in (item for each in new for item in each.faults.items()):
            unsaid = more._replace(problem=None) if latest.record_of(bot).faults.problem else more
            faults[bot] = faults.get(bot, Faults()).plus(unsaid)
        event = PairsPlayed(tuple(each.pair for each in new), faults, number=new[0].number)
        rows = [row for each in new for row in each.rows]
        return Request([event], writes=service.ladders.counting(ladder.id, rows))

    try:
        service.ladders.change(ladder.id, count)
    except NotFound:  # it was deleted meanwhile
        past_matches.discard(
            service, [ladder.match_id(s.number + n) for s in stored for n in (0, 1)]
        )


def _store(service: Service, ladder: Ladder, played: Sequence[PlayedPair]) -> Iterator[_Stored]:
    """A pair that was stored earlier under the same numbers is the one that counts."""
    histories, matches = [], (match for each in played for match in each.matches)
    for number, (steps, seating) in enumerate(matches, ladder.numbered + 1):
        histories.append(History.played(ladder.match_id(number), steps, service.now))
        seating.save_logs(histories[-1])
    added = service.matches.add_each([service.matches.addition(h, h.commits) for h in histories])
    for at, (_, faults) in zip(range(0, len(histories), 2), played, strict=True):
        number, two = ladder.numbered + at + 1, histories[at : at + 2]
        if not added[at]:
            two, faults = [service.matches.get(each.id) for each in two], {}
        rows = [rows_of(outcome_of(each), n)[0] for n, each in enumerate(two, number)]
        yield _Stored(number, _pair_of(two[0].match, two[1].match), faults, rows)


def _pair_of(*two: Match) -> Pair:
    at_home, away = (Outcome(it.winner, cast("Finish", it.reason), it.score) for it in two)
    score = at_home.half_points("home") + away.half_points("away")
    return Pair(*two[0].setup.seats[:2], score, (ending_of(at_home), ending_of(away)))
