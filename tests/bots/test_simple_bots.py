from random import Random

import pytest

from cardhockey.bots import CounterBot, GreedyBot, RandomBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import ClassicBoard, Create, Play, PubBoard, view
from tests.kit.samples import position


def choices(bot, hand, played="", *, ruleset="classic", puck=None):
    """Every rank that the bot plays from this position, as seat 0."""
    hand, played = tuple(hand.split()), tuple(played.split())
    boards = {
        "classic": ClassicBoard(played, played[-1][0] if played else None),
        "pub": PubBoard(puck=puck, ice=played, run=1),
    }
    seen = view(position(ruleset=ruleset), [0])._replace(
        hands=(hand, None, None, None),
        played=played,
        board=boards[ruleset],
        legal_moves=tuple(Play(0, card) for card in hand),
    )
    return {bot.choose(seen, Random(seed)).card[0] for seed in range(60)}


def test_random_passes_up_a_goal():
    assert choices(RandomBot(), "2H 7H JH", "7S") == {"2", "7", "J"}


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize("bot", [GreedyBot, CounterBot])
def test_greedy_and_counter_match_when_they_can(bot, ruleset):
    assert choices(bot(), "2H 2S 2D 2C 7H JH", "7S", ruleset=ruleset) == {"7"}


def test_greedy_plays_anything_when_it_cannot_match():
    assert choices(GreedyBot(), "2H 3H JH", "7S") == {"2", "3", "J"}


def test_counter_counts_its_hand_and_the_cards_played():
    assert choices(CounterBot(), "2H 2S 3H 4H 4S 4D", "3S 3D 7S") == {"3", "4"}


def test_in_classic_counter_blocks_only_when_no_rank_is_safe():
    assert choices(CounterBot(), "2H 2S 2D JH", "7S") == {"J"}
    assert choices(CounterBot(), "2H 2S 2D JH", "2C 7S") == {"2"}


@pytest.mark.parametrize(("puck", "rank"), [(None, "J"), ("away", "J"), ("home", "2")])
def test_in_pub_counter_spends_a_jack_only_to_win_the_puck(puck, rank):
    assert choices(CounterBot(), "2H JH", "7S", ruleset="pub", puck=puck) == {rank}


def test_counter_plays_a_jack_when_it_has_nothing_else():
    assert choices(CounterBot(), "JH JS", "7S", ruleset="pub", puck="home") == {"J"}


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize(("better", "worse"), [(GreedyBot, RandomBot), (CounterBot, GreedyBot)])
def test_each_bot_beats_the_one_below(better, worse, ruleset):
    wins = 0
    for seed in range(60):
        for team, pair in (("home", [better(), worse()]), ("away", [worse(), better()])):
            *_, last = play_out(Create(ruleset=ruleset, seed=str(seed)), pair * 2)
            wins += last.match.winner == team
    assert wins >= 92
