"""The expert's strength and time a move, through the real engine, on one core.

    python benchmarks/expert.py             # the table in docs/performance.md
    python benchmarks/expert.py --scale 0.1

Each deal is played from both sides, and the 95% intervals are over those pairs.

Each bot holds both seats of its team, and a draw counts as half a win. None of this benchmark's
seeds was used in tuning the expert.
"""

import argparse
import time
from dataclasses import replace

from cardhockey.bots import Bot
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.search import ExpertBot
from cardhockey.bots.simple import CounterBot, GreedyBot, RandomBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, Play, rank_of
from cardhockey.kit.tally import Tally, outcome_for

GAMES = {
    "classic": Create(ruleset="classic"),
    "pub": Create(ruleset="pub"),
    "pub, puck_lapses": Create(ruleset="pub", options={"puck_lapses": True}),
}


class Decliner(CounterBot):
    """Counter, except that it passes up one match in four, to mislead whoever reads its play."""

    def choose(self, view, rng):
        if view.hand and rng.random() < 0.25:
            others = [m for m in view.legal_moves if rank_of(m.card) != view.board.match_rank]
            view = view._replace(legal_moves=tuple(others) or view.legal_moves)
        return super().choose(view, rng)


class Instinct(Bot):
    """The expert's learned style with no search: a strong opponent that is not counter."""

    def choose(self, view, rng):
        if not view.hand:
            return view.legal_moves[0]
        position = Position(view)
        return Play(view.seat, position.cards[position.instinct().argmax()])


class Timed(Bot):
    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def choose(self, view, rng):
        began = time.process_time()
        move = self.bot.choose(view, rng)
        if isinstance(move, Play):
            self.seconds.append(time.process_time() - began)
        return move


# The game, the two bots, and the number of matches.
ROWS = [
    ("classic", ExpertBot, CounterBot, 1000),
    ("pub", ExpertBot, CounterBot, 1000),
    ("pub, puck_lapses", ExpertBot, CounterBot, 400),
    ("classic", ExpertBot, Decliner, 100),
    ("pub", ExpertBot, Decliner, 200),
    ("classic", ExpertBot, GreedyBot, 50),
    ("pub", ExpertBot, GreedyBot, 100),
    ("classic", ExpertBot, RandomBot, 50),
    ("pub", ExpertBot, RandomBot, 100),
    ("classic", ExpertBot, Instinct, 200),
    ("pub", ExpertBot, Instinct, 300),
    ("classic", Instinct, CounterBot, 1000),
    ("pub", Instinct, CounterBot, 1000),
    ("classic", CounterBot, GreedyBot, 1000),
    ("pub", CounterBot, GreedyBot, 1000),
]


def final_state(create, home, away):
    def fail(match, seat, fault):
        raise fault

    *_, last = play_out(create, [home, away] * 2, fail)
    return last.match


def duel(game, bot, opponent, pairs, seed):
    tally = Tally()
    for pair in range(pairs):
        create = replace(GAMES[game], seed=f"{seed}:{pair}")
        at_home, away = final_state(create, bot, opponent), final_state(create, opponent, bot)
        tally.add_pair(outcome_for(at_home, 0), outcome_for(away, 1))
    return tally


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the matches")
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()
    print("| Game | Bot | Opponent | Matches | Score | Goals a match | ms a card: mean, most |")
    print("|---" * 7 + "|")
    for game, first, second, matches in ROWS:
        bot = Timed(first())
        tally = duel(game, bot, second(), max(round(args.scale * matches / 2), 2), args.seed)
        cells = (
            game,
            *(each.__name__.removesuffix("Bot").lower() for each in (first, second)),
            f"{tally.matches:,}",
            "{:.1%} ({:.1%} to {:.1%})".format(*tally.score),
            "{:+.2f} ({:+.2f} to {:+.2f})".format(*tally.goal_difference),
            f"{1000 * sum(bot.seconds) / len(bot.seconds):.2f}, {1000 * max(bot.seconds):.0f}",
        )
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
