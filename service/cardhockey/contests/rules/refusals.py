"""The ways in which any contest says no."""

from cardhockey.engine.refusals import Refusal
from cardhockey.refusals import Forbidden


class NotTheOrganiser(Forbidden):
    """Only the tournament's organiser may do this."""

    code = "not_the_organiser"


class NotInvited(Refusal):
    """The tournament is by invitation, and the caller has none."""

    code = "not_invited"


class NotAnEntrant(Refusal):
    """The tournament has no such entrant."""

    code = "not_an_entrant"
