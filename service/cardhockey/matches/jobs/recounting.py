"""Counting a player's past matches again, in place."""

from collections.abc import Iterable, Iterator

from cardhockey.matches.rules.summaries import Outcome, list_name, outcome_of
from cardhockey.service import Service
from cardhockey.store.database import Write
from cardhockey.store.due import Task


def recount(service: Service, player: str) -> None:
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


def due_again(service: Service, subjects: Iterable[str]) -> list[Write]:
    now = service.now()
    return [
        write for each in subjects for write in service.due.writes(refresh_task(each), now, now)
    ]


def refresh_task(subject: str) -> Task:
    return Task("refresh", subject, "background", "refresh")
