"""Playing a ladder's pairs a slice at a time, and keeping its ratings up to date.

Nothing is planned ahead in the store. The pairs of a worker that is killed are forgotten unseen,
and others are played on new deals.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from cardhockey.app.ladders import changes
from cardhockey.app.ladders.pairs import PairInMemory, PlayedPair
from cardhockey.app.service import Service
from cardhockey.app.submissions.seating import must_wait
from cardhockey.app.submissions.uploading import BUILD_RECHECK_MS
from cardhockey.app.tournaments import upkeep
from cardhockey.app.tournaments.changes import SERVICE
from cardhockey.app.whole_matches import play_or_keep
from cardhockey.ids import submission_of
from cardhockey.ladders.events import Bot, Faults, PairsPlayed
from cardhockey.ladders.standings import Placing
from cardhockey.ladders.state import Ladder
from cardhockey.ladders.terms import LOSSES_KEPT
from cardhockey.matches.history import History
from cardhockey.refusals import NotFound
from cardhockey.store.ladders import Fit

SLICE_SECONDS = 0.5  # then the ladder goes to the back of the queue
_PLANNED_AT_ONCE = 16
_REST = 5  # times what a fit took, so that the largest ladder spends most of its time on play


def play(service: Service, ladder_id: str) -> int | None:
    """Returns when to go on. Once everything is settled that is never, until an entry comes."""
    ladder = service.ladders.load(ladder_id)
    if ladder is None or ladder.deleted:
        return None
    if service.now() >= service.ladders.fit(ladder_id).rest_until:
        _rate(service, ladder)
    if not (planned := _plan(service, ladder)):
        return service.now() if _rate(service, ladder) else None
    if must_wait(service, ladder.playing):
        return service.now() + BUILD_RECHECK_MS
    if played := list(_play_some(service, ladder, planned)):
        _record(service, ladder, played)
    return service.now()


def _rate(service: Service, ladder: Ladder) -> bool:
    """Store the ratings, unless they are up to date. Returns whether it did."""
    from cardhockey.ladders.ratings import rate, told_apart  # NumPy, which the API never needs

    if service.ladders.fit(ladder.id).head == ladder.last.head:
        return False
    began, ratings = time.process_time(), rate(ladder.pairs, ladder.terms.anchor)
    ranked = sorted(ratings.keys() & ladder.playing, key=lambda bot: (-ratings[bot].rating, bot))
    clear = {one: two for one, two in pairwise(ranked) if told_apart(ratings[one], ratings[two])}
    placings = {bot: Placing(*each[:3], clear.get(bot)) for bot, each in ratings.items()}
    rest_until = service.now() + round(1000 * _REST * (time.process_time() - began))
    service.ladders.save_placings(ladder.id, placings, Fit(ladder.last.head, rest_until))
    return True


def _plan(service: Service, ladder: Ladder) -> list[tuple[Bot, Bot]]:
    from cardhockey.ladders.ratings import Rating
    from cardhockey.ladders.scheduling import next_pairs

    terms, placings = ladder.terms, service.ladders.placings(ladder.id)
    ratings = {bot: Rating(*placings[bot][:3]) for bot in ladder.playing if bot in placings}
    versions = [each.bot for each in ladder.current.values()]
    return next_pairs(
        versions, terms.house_bots, ladder.pairs, ratings, _PLANNED_AT_ONCE, terms.pairs_to_settle
    )


def _play_some(
    service: Service, ladder: Ladder, planned: Sequence[tuple[Bot, Bot]]
) -> Iterator[PlayedPair]:
    ends, playing = time.monotonic() + SLICE_SECONDS, set(ladder.playing)
    for two in planned:
        begin = partial(PairInMemory, service, ladder.terms, *two)
        if (played := play_or_keep(service, ladder.id, playing.issuperset, begin)) is None:
            return
        yield played
        if time.monotonic() > ends:
            return


def _record(service: Service, ladder: Ladder, played: Sequence[PlayedPair]) -> None:
    faults: dict[Bot, Faults] = {}
    for bot, more in (item for each in played for item in each.faults.items()):
        known = ladder.record_of(bot).faults.problem
        faults[bot] = faults.get(bot, Faults()).plus(more._replace(problem=None) if known else more)
    kept, stored = _keep_losses(service, ladder, played)
    event = PairsPlayed(tuple(each.pair for each in played), faults, kept)
    try:
        changes.change(service, SERVICE, ladder.id, lambda _: (event,))
    except NotFound:  # it was deleted meanwhile
        upkeep.discard(service, stored)


def _keep_losses(
    service: Service, ladder: Ladder, played: Sequence[PlayedPair]
) -> tuple[dict[Bot, int], list[str]]:
    """Store each version's first losses. Returns how many it has now, and the matches' ids."""
    added: Counter[Bot] = Counter()
    histories = []
    for loser, steps, seating in (loss for each in played for loss in each.losses):
        place = ladder.record_of(loser).losses_kept + added[loser]
        if (submission := submission_of(loser)) and place < LOSSES_KEPT:
            history = History.played(ladder.loss_id(loser, place), steps, service.now)
            histories.append(history)
            seating.save_logs(history, only=submission)
            added[loser] += 1
    if histories:
        service.matches.add_each([service.matches.addition(h, h.commits) for h in histories])
    kept = {bot: ladder.record_of(bot).losses_kept + more for bot, more in added.items()}
    return kept, [each.id for each in histories]
