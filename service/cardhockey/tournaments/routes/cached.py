"""A tournament's view, which is made once in a process however many watch it."""

from functools import partial

from cardhockey.contests.routes.names import Names, cached_view
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.offloading import offload
from cardhockey.tournaments import replies
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.routes import present
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import reading
from cardhockey.tournaments.use_cases.changes import TOURNAMENT, ladder_of


def view(call: Call, t: Tournament) -> Rendered[replies.Tournament]:
    service, table = call.service, table_of(call.service, t)

    def make(names: Names, viewer: str | None) -> replies.Tournament:
        outside = ladder_of(service, t), reading.held_up(service, t), reading.estimate(service, t)
        return offload(partial(present.view, t, table, names, viewer, *outside))

    return cached_view(
        call,
        TOURNAMENT.staff(service, t),
        (t.id, t.milestone),
        (t.last.head, table.head),
        partial(present.names_in, service, t),
        make,
    )
