"""A member's public name and private records, in a contest of either kind."""

from functools import partial
from typing import Any

from cardhockey.contests.routes.schemas import MemberChoice, NewMemberName
from cardhockey.contests.rules.refusals import NotAnEntrant, NotTheOrganiser
from cardhockey.contests.use_cases import members
from cardhockey.contests.use_cases.enrolment import Enrolment, InTournament, OnLadder
from cardhockey.engine import Refusal
from cardhockey.http.calls import Call
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Nothing
from cardhockey.ladders.routes import organising
from cardhockey.ladders.rules.decisions import LadderClosed
from cardhockey.tournaments.routes import organising as tournaments
from cardhockey.tournaments.rules.refusals import FinalIsFixed


def _declare(
    kind: str, path: str, tag: str, contest: type[Enrolment[Any, Any]], fixed: type[Refusal]
) -> None:
    action = partial(
        route,
        "POST",
        tag=tag,
        auth="required",
        replies={204: Reply("It is done.")},
        refuses=[NotTheOrganiser, NotAnEntrant, fixed],
    )

    def named(handler: Any) -> Any:
        handler.__name__ += f"_in_{kind}"
        return handler

    def found(call: Call, ids: dict[str, str]) -> Enrolment[Any, Any]:
        return contest(call.service, call.caller, ids[f"{kind}_id"])

    @action(f"{path}/rename", body=NewMemberName, example={"entrant": "s1001", "name": "Slapshot"})
    @named
    def rename_member(call: Call, **ids: str) -> None:
        """Give a member another public name, as one of the staff.

        A roster's account is renamed everywhere. Any other is renamed in this contest alone.
        """
        members.rename(call.service, found(call, ids), call.body["entrant"], call.body["name"])

    @action(f"{path}/hide-names", body=Nothing, example={})
    @named
    def hide_names(call: Call, **ids: str) -> None:
        """Make up a public name for everyone from a roster, and for late students too."""
        members.hide_names(call.service, found(call, ids))

    @action(f"{path}/erase", body=MemberChoice, example={"entrant": "s1001"})
    @named
    def erase_member(call: Call, **ids: str) -> None:
        """Remove a member, with their label, real name and source, as one of the staff.

        Results stay. An account that a roster opened is deleted, unless another contest has it.
        """
        members.erase(call.service, found(call, ids), call.body["entrant"])


_declare("ladder", organising.LADDER, organising.TAG, OnLadder, LadderClosed)
_declare("tournament", tournaments.TOURNAMENT, tournaments.TAG, InTournament, FinalIsFixed)
