"""The ways in which the service, rather than the rules, says no."""

import math

from cardhockey.engine.refusals import Refusal


class Unauthorized(Refusal):
    """The token, password or code is missing, wrong or no longer valid."""


class Forbidden(Refusal):
    """The caller may not do this."""


class InsufficientScope(Forbidden):
    """The token lacks the scope for this."""


class AccountSuspended(Forbidden):
    """The operator has suspended the account."""


class WrongPassword(Forbidden):
    """The account's current password is missing or wrong."""


class NotYourSeat(Forbidden):
    """The caller does not hold that seat."""


class NotTheCreator(Forbidden):
    """Only the match's creator may do this."""


class RegistrationClosed(Forbidden):
    """Only the operator makes accounts on this server."""


class NotTheOwner(Forbidden):
    """This is for the submission's owner."""


class UploadsUnavailable(Forbidden):
    """The sandbox cannot run on this server, or its operator has switched uploads off."""


class NotFound(Refusal):
    """Nothing has that id."""


class MatchExpired(NotFound):
    """The match was older than the server keeps them. Only its result remains."""


class StaleVersion(Refusal):
    """The match has moved on since the version that the move was chosen at."""


class MatchNotOver(Refusal):
    """This has to wait for the end of the match."""


class TournamentMatch(Refusal):
    """A tournament decides who sits in its matches."""


class SeatNotAbsent(Refusal):
    """Play has not been waiting long enough for that seat."""


class LastToken(Refusal):
    """That would leave the account's owner with no way in."""


class Taken(Refusal):
    """Another account has that handle or one that looks like it, or that sign-in."""


class SubmissionInUse(Refusal):
    """A match in play or an unfinished contest needs this submission."""


class StorageFull(Refusal):
    """The account has no room for another submission. Deleting one makes room."""


class CursorExpired(Refusal):
    """The feed no longer holds that cursor, so notices may have been missed."""


class KeyReused(Refusal):
    """The Idempotency-Key was used for a different request."""

    code = "idempotency_key_reused"


class TooLarge(Refusal):
    """The body is past the size limit."""


class UpgradeRequired(Refusal):
    """The path is a WebSocket, and the request is not a handshake."""


class ProviderFailed(Refusal):
    """The OpenID provider cannot be reached, or gave an answer that will not do."""


class TryLater(Refusal):
    def __init__(self, detail: str, seconds: float = 1) -> None:
        super().__init__(detail)
        self.seconds = max(1, math.ceil(seconds))


class RateLimited(TryLater):
    """Too many requests of this kind. Retry-After says for how long."""


class LimitReached(RateLimited):
    """The caller already has as many of these as the server allows at once."""


class Unavailable(TryLater):
    """Redis is down, loading or full, or the server is at its limit. Send it again."""
