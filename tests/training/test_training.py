import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from cardhockey.bots import CounterBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import DECK, Create, Play, view
from cardhockey.training import action_of, env, move_of, observe
from tests.kit.samples import position

GAMES = [("classic", {}), ("pub", {}), ("pub", {"puck_lapses": True})]


# PettingZoo gives these for any masked environment that is not on its list of its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("ruleset", "options"), GAMES)
@pytest.mark.parametrize("reward", ["result", "goals"])
def test_pettingzoos_api_test_passes(ruleset, options, reward):
    api_test(env(ruleset, options, reward=reward), num_cycles=200)


@pytest.mark.parametrize(("ruleset", "options"), GAMES)
def test_pettingzoos_seed_test_passes(ruleset, options):
    seed_test(lambda: env(ruleset, options))


def test_pettingzoos_render_test_passes():
    render_test(env)


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize("reward", ["result", "goals"])
def test_an_episode_is_the_engines_match_and_partners_share_its_reward(ruleset, reward):
    class Lowest(CounterBot):
        def choose(self, view, rng):
            return view.legal_moves[0]

    *_, last = play_out(Create(ruleset=ruleset, seed="episode"), [Lowest()] * 4)
    game = env(ruleset, reward=reward)
    game.reset(options={"seed": "episode"})
    earned = dict.fromkeys(game.agents, 0)
    for agent in game.agent_iter():
        seen, gained, over, _, _ = game.last()
        earned[agent] += gained
        legal = [action_of(move) for move in game.view(agent).legal_moves]
        assert list(np.flatnonzero(seen["action_mask"])) == legal
        game.step(None if over else legal[0])
    lead = last.match.score.home - last.match.score.away
    assert lead != 0
    home = lead if reward == "goals" else np.sign(lead)
    assert list(earned.values()) == [home, -home, home, -home]


def test_a_reset_without_a_seed_goes_on_to_new_deals_that_the_last_seed_fixed():
    def hands(seed):
        game = env()
        return [game.reset(seed=each) or game.view("seat_0").hand for each in (seed, None)]

    assert hands(1) == hands(1)
    assert len({*hands(1), *hands(2)}) == 4


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_an_observation_does_not_depend_on_other_hands(ruleset):
    game = env(ruleset).unwrapped
    game._match = match = position(5, ruleset)
    seen = game.observe("seat_0")["observation"]
    game._match = match._replace(hands=tuple(match.hands[seat] for seat in (0, 3, 1, 2)))
    assert np.array_equal(game.observe("seat_0")["observation"], seen)


def test_the_layout_is_as_documented():
    match = position(2)  # seats 2 and 3 have played, and it is seat 0's turn
    first, second = (DECK.index(card) for card in match.played)
    assert (match.score, match.board.match_rank) == ((0, 0), match.played[1][0])
    observation = observe(view(match, [0]))["observation"]
    assert observation.shape == (1006,)
    assert list(np.flatnonzero(observation)) == [
        *map(DECK.index, match.hands[0]),
        52 + 2 * 52 + first,
        52 + 3 * 52 + second,
        260 + second % 13,
        260 + 13 + first % 13,
        936 + second % 13,
        949 + 20,
        990,
        994,
        998 + 2,
        1002,
    ]


def test_the_pub_layout_is_as_documented():
    match = position(3, "pub")
    board = match.board._replace(puck="home", run=2, hand_sizes=(4, 5))
    seen = view(match._replace(board=board), [1])._replace(options={"puck_lapses": True})
    observation = observe(seen)["observation"]
    assert observation.shape == (1020,)
    assert list(1006 + np.flatnonzero(observation[1006:])) == [1007, 1010, 1013, 1016, 1019]


def test_a_masked_action_is_refused_and_changes_nothing():
    game = env()
    game.reset(seed=0)
    before = game.view("seat_2")
    with pytest.raises(ValueError, match="action 52 is not legal"):
        game.step(52)
    assert game.view("seat_2") == before
    assert move_of(np.int64(DECK.index(before.hand[0])), before) == Play(2, before.hand[0])


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"ruleset": "bridge"}, "ruleset"),
        ({"options": {"x": True}}, "options.x"),
        ({"reward": ""}, "reward"),
    ],
)
def test_a_wrong_argument_is_named(arguments, field):
    with pytest.raises(ValueError, match=f"{field}: "):
        env(**arguments)
