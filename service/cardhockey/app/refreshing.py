"""Putting players' lists and statistics right when they no longer agree with what is stored.

That happens when a tournament has a match played again, and when a release judges old matches in a
new way. Unlike a rebuild, this works in place, so nothing is missing while it runs.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from cardhockey.app.service import Service
from cardhockey.matches.results import Outcome, outcome_of
from cardhockey.matches.summaries import list_name
from cardhockey.store.database import Write
from cardhockey.store.due import Task
from cardhockey.store.ladders import directing
from cardhockey.tournaments.fixtures import match_id
from cardhockey.tournaments.state import Tournament

REVISION = 1  # raise it when a stored match is to be summed up or counted in another way
_EVERYTHING = "all"
_AT_ONCE = 500


def begin(service: Service) -> None:
    """For a worker that has just started."""
    if service.results.revision() < REVISION:
        service.due.schedule(_task(_EVERYTHING), service.now())


def refresh(service: Service, subject: str) -> None:
    """The subject is `player:ID`, `tournament:ID` or everything. Safe to run twice."""
    kind, _, id_ = subject.partition(":")
    if kind == "player":
        _recount(service, id_)
    elif kind == "tournament":
        if stored := service.tournaments.load_intact(id_):
            annul_replayed(service, stored.tournament, stored.tournament.attempts)
    else:
        _refresh_everything(service)


def annul_replayed(service: Service, t: Tournament, numbers: Iterable[int]) -> None:
    """Take the earlier attempts at these matches off their players' records."""
    called_off = set(t.called_off)  # which nothing has taken the place of
    players_in = {
        match_id(t, number, attempt): players
        for number in numbers
        if (players := list(filter(t.is_remote, t.sides_of(number).values())))
        for attempt in range(t.attempts[number])
        if (number, attempt) not in called_off
    }
    if new := players_in.keys() - service.results.annulled_among(list(players_in)):
        concerned = {player for id_ in new for player in players_in[id_]}
        service.db.write([*map(service.results.annul, new), *_due(service, concerned)])


def _refresh_everything(service: Service) -> None:
    past = f"{list_name('past')}:"
    lists = (name for name in service.matches.lists.names() if name.startswith(past))
    subjects = chain(
        (f"player:{name.removeprefix(past)}" for name in lists),
        (f"tournament:{id_}" for id_ in service.tournaments.streams.ids()),
    )
    while some := list(islice(subjects, _AT_ONCE)):
        service.db.write(_due(service, some))
    for _, ladder in service.ladders.lists.walk("open"):  # members may be owed their versions
        service.due.schedule(directing(ladder.id, ladder.organiser), service.now())
    service.results.note_revision(REVISION)


def _recount(service: Service, player: str) -> None:
    read: set[str] = set()

    def unread() -> Iterator[Outcome]:
        for _, listed in service.matches.lists.walk(list_name("past", player)):
            if listed.id in read:
                continue
            read.add(listed.id)
            if history := service.matches.load_intact(listed.id):
                outcome = outcome_of(history)
                if outcome.summary != listed:
                    service.matches.renew([history])
                yield outcome
            elif kept := service.results.retired_as(listed.id):
                yield kept

    service.results.replace(player, list(unread()))
    for outcome in unread():  # those that ended meanwhile
        service.results.count(outcome)


def _due(service: Service, subjects: Iterable[str]) -> list[Write]:
    now = service.now()
    return [write for each in subjects for write in service.due.writes(_task(each), now, now)]


def _task(subject: str) -> Task:
    return Task("refresh", subject, "background", "refresh")
