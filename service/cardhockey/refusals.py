"""The ways in which the service, rather than the rules, says no."""

import math

from cardhockey.engine.refusals import Refusal


class Unauthorized(Refusal):
    """The token is missing, wrong or revoked."""

    code = "unauthorized"


class Forbidden(Refusal):
    """The caller may not do this."""

    code = "forbidden"


class NotYourSeat(Forbidden):
    """The caller does not hold that seat."""

    code = "not_your_seat"


class NotTheCreator(Forbidden):
    """Only the match's creator may do this."""

    code = "not_the_creator"


class RegistrationClosed(Forbidden):
    """Only the operator makes accounts on this server."""

    code = "registration_closed"


class NotTheOwner(Forbidden):
    """This is for the submission's owner."""

    code = "not_the_owner"


class UploadsUnavailable(Forbidden):
    """The sandbox cannot run on this server, or its operator has switched uploads off."""

    code = "uploads_unavailable"


class NotFound(Refusal):
    """Nothing has that id."""

    code = "not_found"


class MatchExpired(NotFound):
    """The match was older than the server keeps them. Only its result remains."""

    code = "match_expired"


class StaleVersion(Refusal):
    """The match has moved on since the version that the move was chosen at."""

    code = "stale_version"


class MatchNotOver(Refusal):
    """This has to wait for the end of the match."""

    code = "match_not_over"


class TournamentMatch(Refusal):
    """A tournament decides who sits in its matches."""

    code = "tournament_match"


class SeatNotAbsent(Refusal):
    """Play has not been waiting long enough for that seat."""

    code = "seat_not_absent"


class LastToken(Refusal):
    """Revoking an account's only token would lock its owner out."""

    code = "last_token"


class SubmissionInUse(Refusal):
    """A match in play or an unfinished contest needs this submission."""

    code = "submission_in_use"


class StorageFull(Refusal):
    """The account has no room for another submission. Deleting one makes room."""

    code = "storage_full"


class CursorExpired(Refusal):
    """The feed no longer holds that cursor, so notices may have been missed."""

    code = "cursor_expired"


class KeyReused(Refusal):
    """The Idempotency-Key was used for a different request."""

    code = "idempotency_key_reused"


class TooLarge(Refusal):
    """The body is past the size limit."""

    code = "too_large"


class UpgradeRequired(Refusal):
    """The path is a WebSocket, and the request is not a handshake."""

    code = "upgrade_required"


class TryLater(Refusal):
    def __init__(self, detail: str, seconds: float = 1) -> None:
        super().__init__(detail)
        self.seconds = max(1, math.ceil(seconds))


class RateLimited(TryLater):
    """Too many requests of this kind. Retry-After says for how long."""

    code = "rate_limited"


class LimitReached(RateLimited):
    """The caller already has as many of these as the server allows at once."""

    code = "limit_reached"


class Unavailable(TryLater):
    """Redis is down, loading or full, or the server is at its limit. Send it again."""

    code = "unavailable"
