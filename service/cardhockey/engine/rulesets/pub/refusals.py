"""The ways in which only the pub game says no."""

from cardhockey.engine.refusals import IllegalMove, Refusal


class SizeNotAllowed(IllegalMove):
    """Exactly one of a period's three hands has five cards."""

    code = "size_not_allowed"


class CardNotOnIce(IllegalMove):
    """Only cards beneath the top one can be swept."""

    code = "card_not_on_ice"


class AlreadyTouched(Refusal):
    """The seat has already touched the ice since the last deal."""

    code = "already_touched"
