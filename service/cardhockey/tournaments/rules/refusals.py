"""The ways in which a tournament says no."""

from cardhockey.engine.refusals import Refusal


class TournamentStarted(Refusal):
    """This can be done only before the tournament starts."""

    code = "tournament_started"


class TournamentNotStarted(Refusal):
    """The tournament is still registering."""

    code = "tournament_not_started"


class TournamentOver(Refusal):
    """The tournament has finished or was cancelled."""

    code = "tournament_over"


class TournamentFull(Refusal):
    """The tournament has no room for more entrants."""

    code = "tournament_full"


class TooFewEntrants(Refusal):
    """A tournament starts with at least two entrants who have accepted."""

    code = "too_few_entrants"


class NoForfeits(Refusal):
    """There is no forfeited match to play again."""

    code = "no_forfeits"


class FinalIsFixed(Refusal):
    """The tournament is a ladder's final, whose result stands for as long as the ladder does."""

    code = "final_is_fixed"
