"""The ways in which any contest says no."""

from cardhockey.engine.refusals import Refusal
from cardhockey.refusals import Forbidden


class NotTheOrganiser(Forbidden):
    """This is for the contest's organiser, or for its staff."""


class NotInvited(Forbidden):
    """The contest is by invitation, and the caller has none."""


class NotAnEntrant(Refusal):
    """The contest has no such entrant."""
