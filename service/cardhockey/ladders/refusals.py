"""The ways in which a ladder says no."""

from cardhockey.engine.refusals import Refusal


class LadderClosed(Refusal):
    """The caller's deadline has passed, or the final has been drawn."""

    code = "ladder_closed"


class LadderFull(Refusal):
    """The ladder has no room for another member, or for another version of this member's."""

    code = "ladder_full"
