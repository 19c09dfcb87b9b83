"""The ways in which the rules say no. Each has a stable code and a message for a person."""

from typing import ClassVar


class Refusal(Exception):
    """A command that was not carried out. Nothing changed."""

    code: ClassVar[str]


class Invalid(Refusal):
    """The input is not valid. `errors` names each field at fault."""

    code = "invalid"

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

    code = "not_your_turn"


class IllegalMove(Refusal):
    """A move that is wrong in itself, rather than made at the wrong time."""


class CardNotInHand(IllegalMove):
    """The seat does not hold that card."""

    code = "card_not_in_hand"


class MatchOver(Refusal):
    """The match has ended."""

    code = "match_over"


class MatchNotStarted(Refusal):
    """The match still has empty seats."""

    code = "match_not_started"


class MatchStarted(Refusal):
    """This can be done only before play starts."""

    code = "match_started"


class SeatTaken(Refusal):
    """The seat is someone else's, or no seat is free."""

    code = "seat_taken"


class NoStandIn(Refusal):
    """A bot cannot stand in for that seat."""

    code = "no_stand_in"


class WrongMoment(Refusal):
    """The rule set has this move, but not at this point of the match."""

    code = "wrong_moment"


class MoveNotInRuleset(IllegalMove):
    """This rule set has no such move."""

    code = "move_not_in_ruleset"
