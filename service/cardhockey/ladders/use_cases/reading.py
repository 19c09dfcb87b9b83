"""Looking at ladders: lists, ratings, a player's versions, and what a grader needs."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from cardhockey.accounts.use_cases.players import public_account
from cardhockey.contests.jobs import count_workers
from cardhockey.contests.replies import Estimate
from cardhockey.contests.rules.costs import Work
from cardhockey.contests.rules.results import Share, share_of
from cardhockey.contests.use_cases.history import listable
from cardhockey.ids import Entrant, is_player
from cardhockey.ladders.replies import FinalEstimate, LadderEstimate
from cardhockey.ladders.rules import decisions, estimates, final
from cardhockey.ladders.rules.events import Bot
from cardhockey.ladders.rules.standings import Placing
from cardhockey.ladders.rules.state import Ladder, Version
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.submissions.rules.packages import suffix_of
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.rules.progress import work_left
from cardhockey.tournaments.rules.standings import Standing
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.styles import Alike, alike

_LADDERS_READ = 20


def counts(service: Service) -> dict[str, int]:
    return {name: service.ladders.lists.size(name) for name in ("open", "closed", "provisional")}


def ratings_stamp(service: Service, ladder: Ladder) -> Hashable:
    """It changes whenever `placings` does."""
    return service.ladders.fit(ladder.id).head


def estimate_stamp(service: Service, ladder: Ladder) -> Hashable:
    """What `estimate` depends on, beside the ladder's own play."""
    return count_workers(service), *map(service.tournaments.streams.head, ladder.last_tournaments)


def estimate(service: Service, ladder: Ladder, ranked: Sequence[Bot]) -> LadderEstimate:
    """`ranked` are the current versions, best first."""
    costs, workers = service.ladders.costs(ladder), count_workers(service)
    settling = estimates.until_settled(ladder, costs)
    last = (work_left(t, costs) for t in last_tournaments(service, ladder))
    # One worker plays all that is for one version's sake.
    busy = (
        workers if ladder.drawn else min(workers, max(sum(map(ladder.is_provisional, ranked)), 1))
    )
    left = vars(Estimate.of(Work.of([settling, *last]), busy))
    own, baselines = final.last_tournaments(ladder, ranked, service.config)
    if ladder.closed_at or baselines is None:
        return LadderEstimate(**left, final=None)
    work = Work.of(estimates.at_the_close(each, ranked, costs) for each in (own, baselines))
    ending = FinalEstimate(
        **vars(Estimate.of(work, workers)),
        final_margin=estimates.margin(estimates.matches_each(own, len(ranked))) if own else None,
        baseline_margin=estimates.margin(baselines.matches_per_pairing),
    )
    return LadderEstimate(**left, final=ending)


def placings(service: Service, ladder: Ladder) -> Mapping[Bot, Placing]:
    """As a worker last fitted them. No request ever does."""
    return service.ladders.placings(ladder.id)


def visible_member(service: Service, ladder: Ladder, viewer: str, asked: str) -> Entrant:
    entrant = LADDER.membership(service, ladder).named_within_reach(asked, viewer)
    decisions.member_of(ladder, entrant)
    return entrant


def version_of(ladder: Ladder, entrant: Entrant, submission: str | None) -> Version | None:
    """One of a member's versions, by default the current one."""
    member = ladder.members[entrant]
    named = (each for each in member.versions if each.submission == submission)
    version = next(named, None) if submission else member.current
    if submission and version is None:
        raise NotFound("That submission is not one of the member's versions.")
    return version


def ladders_of(service: Service, player: str, viewer: str | None) -> Iterator[Ladder]:
    """The latest that the player has had a version on, of those that the viewer can list."""
    public_account(service, player)
    summaries = islice(listable(service, LADDER, f"of:{player}", viewer), _LADDERS_READ)
    found = (service.ladders.find(each.id) for each in summaries)
    account = f"player:{player}"
    return (it for it in found if it and it.member(it.enrolled.member_for(account)).versions)


def names_of(service: Service, versions: Iterable[Version]) -> Mapping[str, str]:
    return service.submissions.names({each.submission for each in versions})


def undeleted(service: Service, versions: Iterable[Version]) -> Collection[str]:
    """Their submissions. A ladder is not told when one that no longer plays is deleted."""
    found = service.submissions.lists.describe([each.submission for each in versions])
    return {id_ for id_, each in found.items() if not each.deleted}


def final_results(service: Service, ladder: Ladder) -> tuple[str, dict[Entrant, Standing]] | None:
    """The final's status and its members' rows, best first. None if there is no final."""
    if ladder.final is None:
        return None
    if (t := service.tournaments.find(ladder.final)) is None:  # as format 2 allowed
        return "deleted", {}
    ranks = dict[Hashable, int]()

    def merit(row: Standing) -> Hashable:
        if t.shared_ranks:
            return row.rank
        # It ended in format 2, whose grades stay as they were given.
        return row.record.points, row.record.tally.forfeits, row.rating and round(row.rating.rating)

    members = (row for row in table_of(service, t).rows if is_player(row.entrant))
    return t.status, {
        row.entrant: row._replace(rank=ranks.setdefault(merit(row), place))
        for place, row in enumerate(members, 1)
    }


def last_tournaments(service: Service, ladder: Ladder) -> list[Tournament]:
    return list(filter(None, map(service.tournaments.find, ladder.last_tournaments)))


def is_graded(service: Service, ladder: Ladder) -> bool:
    """Whether it has closed, and every match of its last tournaments is played."""
    return bool(ladder.closed_at) and all(t.over for t in last_tournaments(service, ladder))


def baseline_scores(service: Service, ladder: Ladder) -> dict[tuple[Entrant, Bot], Share]:
    """Those of the close, or until then the current versions' on the ladder."""
    if t := service.tournaments.find(ladder.baseline_tournament or ""):
        return {(each.first, each.second): share_of(each.pairs) for each in t.pairings}
    return {
        (who, baseline): share_of(ladder.pairs_between(version.bot, baseline))
        for who, version in ladder.current.items()
        for baseline in ladder.baselines
    }


def same_play(service: Service, ladder: Ladder) -> list[Alike]:
    """Until all is played, two may look alike only because neither has yet gone its own way."""
    return alike(last_tournaments(service, ladder)) if is_graded(service, ladder) else []


def sources(service: Service, ladder: Ladder) -> Iterator[tuple[str, bytes]]:
    """Each current version's file, under a name that is safe to unpack and is nobody else's."""
    labels = LADDER.membership(service, ladder).labels
    for who, version in ladder.current.items():
        file = None if ladder.members[who].erased else service.submissions.file(version.submission)
        if file:
            words = "_".join(re.findall(r"[^\W_]+", labels.get(who) or who.partition(":")[2]))
            yield f"{words[:50] or 'member'}-{version.submission}{suffix_of(file)}", file
