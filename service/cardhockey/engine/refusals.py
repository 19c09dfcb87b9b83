"""The ways in which the rules say no. Each has a stable code and a message for a person."""

from typing import ClassVar

from cardhockey.text import snake_case


class Refusal(Exception):
    """A command that was not carried out. Nothing changed."""

    code: ClassVar[str]  # unless it is set, `NotYourTurn` has `not_your_turn`

    def __init_subclass__(cls) -> None:
        cls.code = vars(cls).get("code") or snake_case(cls.__name__)


class Invalid(Refusal):
    """The input is not valid. `errors` names each field at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.errors = {field: [message]}

    def __str__(self) -> str:
        return " ".join(
            f"{field}: {message.rstrip('.')}."
            for field, messages in self.errors.items()
            for message in messages
        )


class NotYourTurn(Refusal):
    """Play waits for another seat."""


class IllegalMove(Refusal):
    """A move that is wrong in itself, rather than made at the wrong time."""


class CardNotInHand(IllegalMove):
    """The seat does not hold that card."""


class MatchOver(Refusal):
    """The match has ended."""


class MatchNotStarted(Refusal):
    """The match still has empty seats."""


class MatchStarted(Refusal):
    """This can be done only before play starts."""


class SeatTaken(Refusal):
    """The seat is someone else's, or no seat is free."""


class NoStandIn(Refusal):
    """A bot cannot stand in for that seat."""


class WrongMoment(Refusal):
    """The rule set has this move, but not at this point of the match."""


class MoveNotInRuleset(IllegalMove):
    """This rule set has no such move."""
