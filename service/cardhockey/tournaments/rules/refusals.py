"""The ways in which a tournament says no."""

from cardhockey.engine.refusals import Refusal


class TournamentStarted(Refusal):
    """This can be done only before the tournament starts."""


class TournamentNotStarted(Refusal):
    """The tournament is still registering."""


class TournamentOver(Refusal):
    """The tournament has finished or was cancelled."""


class TournamentFull(Refusal):
    """The tournament has no room for more entrants."""


class TooFewEntrants(Refusal):
    """A tournament starts with at least two entrants who have accepted."""


class NoForfeits(Refusal):
    """There is no forfeited match to play again."""


class FinalIsFixed(Refusal):
    """The tournament is a ladder's final, whose result stands for as long as the ladder does."""
