"""The three house bots that follow a rule of thumb."""

from collections.abc import Callable, Mapping
from random import Random

from cardhockey.bots.base import Bot
from cardhockey.engine import JACK, Move, Play, View, team_of


class RandomBot(Bot):
    """Any legal move."""

    def choose(self, view: View, rng: Random) -> Move:
        return rng.choice(view.legal_moves)


class GreedyBot(Bot):
    """Matches when it can, and otherwise plays at random."""

    def choose(self, view: View, rng: Random) -> Move:
        return _plays_by_rank(view).get(view.board.match_rank) or rng.choice(view.legal_moves)


class CounterBot(Bot):
    """Matches when it can, and otherwise plays the rank with the fewest unseen copies."""

    def choose(self, view: View, rng: Random) -> Move:
        plays = _plays_by_rank(view)
        if not plays:
            return rng.choice(view.legal_moves)
        if matching := plays.get(view.board.match_rank):
            return matching
        jack = plays.pop(JACK, None)
        # No suit shares a letter with a rank, so counting letters counts ranks.
        seen = "".join(view.played + view.hand)
        unseen = {rank: 4 - seen.count(rank) for rank in plays}
        fewest = min(unseen.values(), default=0)
        if jack and (not plays or _WANTS_JACK.get(view.ruleset, _no_rank_is_safe)(view, fewest)):
            return jack
        return rng.choice([plays[rank] for rank, copies in unseen.items() if copies == fewest])


def _plays_by_rank(view: View) -> dict[str, Play]:
    return {move.card[0]: move for move in view.legal_moves if isinstance(move, Play)}


def _no_rank_is_safe(view: View, fewest_unseen: int) -> bool:
    return fewest_unseen > 0


def _team_lacks_puck(view: View, fewest_unseen: int) -> bool:
    return bool(view.board.puck != team_of(view.seat))


_WANTS_JACK: Mapping[str, Callable[[View, int], bool]] = {
    "classic": _no_rank_is_safe,
    "pub": _team_lacks_puck,
}
