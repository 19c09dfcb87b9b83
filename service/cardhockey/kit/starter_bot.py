"""A Card Hockey bot. It matches when it can, and otherwise plays the rank it holds most of."""

from random import Random

from cardhockey.bots import Bot
from cardhockey.engine import Move, Play, View, rank_of


class Starter(Bot):
    """Each seat of each match gets a new instance, so `self` is a safe place for notes.

    After a restart, a new instance is first asked the earlier turns again. Only a crash or a
    timeout of the bot's own loses the notes.
    """

    def choose(self, view: View, rng: Random) -> Move:
        # view.hand              your cards, such as ("AH", "TS")
        # view.played            this period's cards, in order from seat view.leader
        # view.board.match_rank  the rank that matches now, or None
        # view.score, view.period, view.seat, view.ruleset
        plays = [move for move in view.legal_moves if isinstance(move, Play)]
        if not plays:  # in the pub game, a deal or cleaning the ice
            return rng.choice(view.legal_moves)

        for play in plays:
            if rank_of(play.card) == view.board.match_rank:
                return play

        # The more copies of a rank you hold, the fewer the next seat can answer with.
        # Copies in view.played are out of its reach too: count them, and this bot gets better.
        ranks = [rank_of(card) for card in view.hand]
        rng.shuffle(plays)
        return max(plays, key=lambda play: ranks.count(rank_of(play.card)))
