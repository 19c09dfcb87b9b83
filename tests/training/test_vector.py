"""`vector_env` runs on the expert's compiled rules. These tests hold it to the engine."""

from collections import Counter
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from cardhockey.bots import Bot
from cardhockey.bots.expert.games import variant_of
from cardhockey.bots.expert.position import Position
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.randomness import rng_for
from cardhockey.engine import DECK, Deal, Play, advance, view
from cardhockey.engine.decisions import next_to_act
from cardhockey.training import action_of, move_of, observe, vector_env
from tests.bots.matches import TERMS


def assert_same(batch, seen):
    for name, expected in observe(seen).items():
        assert batch[name].dtype == expected.dtype
        assert np.array_equal(batch[name], expected), (name, seen)


def row_of(batch, row):
    return {name: values[row] for name, values in batch.items()}


def at_random(seed):
    rng = np.random.default_rng(seed)
    return lambda seen: (seen["action_mask"] * (1 + rng.random(seen["action_mask"].shape))).argmax(
        1
    )


def by_rank(liking):
    """A policy that plays at random, but is this keen to match."""

    def policy(seen):
        matches = np.pad(np.tile(seen["observation"][:, 936:949], 4), ((0, 0), (0, 3)))
        odds = (2 + rng.random(matches.shape) + liking * matches) * seen["action_mask"]
        return odds.argmax(1)

    rng = np.random.default_rng(1)
    return policy


class Referee:
    """Plays an environment's matches in the engine too, and compares everything at every step."""

    def __init__(self, variant, num_envs, opponents, reward="goals"):
        self.game = game = vector_env(
            num_envs=num_envs, opponents=opponents, reward=reward, **TERMS[variant]
        )
        self.reward = reward
        self.finished = []
        self.answers = []  # each of the opponents' turns: the match before it, and the move
        begin = game._begin

        def keep_then_begin(which):
            self.replaced = game._tables.copy()
            begin(which)

        game._begin = keep_then_begin
        self.seen, _ = game.reset(seed=7)
        self.teams = [index % 2 for index in range(num_envs)]
        self.matches, self.followed = [None] * num_envs, [0] * num_envs
        for index in range(num_envs):
            self.begin(index)

    def begin(self, index):
        self.matches[index] = advance(None, self.game._create(index)).match
        self.followed[index] = 0
        self.follow(index, self.game._tables[index])

    def move(self, index, action):
        match = self.matches[index]
        move = move_of(action, view(match, [next_to_act(match)]))
        self.matches[index] = advance(match, move).match
        self.followed[index] += 1
        return match, move

    def follow(self, index, table):
        for action in table["actions"][self.followed[index] : table["moved"]]:
            self.answers.append(self.move(index, action))
            assert self.answers[-1][1].seat % 2 != self.teams[index]

    def lead(self, index):
        score, team = self.matches[index].score, self.teams[index]
        return score[team] - score[1 - team]

    def play(self, policy, matches):
        while len(self.finished) < matches:
            self.step(policy(self.seen))
        return self

    def step(self, actions):
        for index, match in enumerate(self.matches):
            assert next_to_act(match) % 2 == self.teams[index]
            assert_same(row_of(self.seen, index), view(match, [next_to_act(match)]))
        self.seen, rewards, over, truncated, info = self.game.step(actions)
        assert not truncated.any()
        for index, action in enumerate(actions):
            before = self.lead(index)
            self.move(index, action)
            self.follow(index, (self.replaced if over[index] else self.game._tables)[index])
            match, lead = self.matches[index], self.lead(index)
            assert over[index] == match.over
            earned = {"goals": lead - before, "result": np.sign(lead) if match.over else 0}
            assert rewards[index] == earned[self.reward]
            if match.over:
                assert_same(info["final_obs"][index], view(match, [self.teams[index]]))
                assert info["final_info"]["lead"][index] == lead
                self.finished.append(match)
                self.teams[index] ^= 1
                self.begin(index)


@pytest.mark.parametrize("variant", TERMS)
@pytest.mark.parametrize(
    ("name", "reward"), [("random", "goals"), ("greedy", "result"), ("counter", "goals")]
)
def test_every_step_is_the_engines_and_every_answer_is_the_house_bots(variant, name, reward):
    referee = Referee(variant, 3, name, reward).play(by_rank(0.7), matches=6)
    bot, rng = HOUSE_BOTS[name].make(), Random(0)
    for match, move in referee.answers:
        seen = view(match, [move.seat])
        assert any(bot.choose(seen, rng) == move for _ in range(500)), (move, seen)


@pytest.mark.parametrize(
    ("variant", "reason"), [("pub", "sudden_death"), ("pub-lapsing", "overtime_limit")]
)
def test_overtime_ends_at_a_goal_or_at_its_limit(variant, reason):
    shy = by_rank(-1)
    finished = Referee(variant, 2, shy).play(shy, matches=4).finished
    assert reason in {match.reason for match in finished}


def test_a_lead_beyond_the_observations_range_is_shown_at_its_edge():
    referee = Referee("classic", 2, "counter").play(by_rank(-1), matches=2)
    assert all(abs(match.score.home - match.score.away) > 20 for match in referee.finished)


@pytest.mark.parametrize("variant", TERMS)
def test_a_policy_as_the_opponents_sees_what_their_seats_see(variant):
    def opponents(seen):
        shown.append(row_of(seen, 0))
        return policy(seen)

    shown, policy = [], by_rank(1)
    referee = Referee(variant, 1, opponents, "result").play(policy, matches=2)
    for seen, (match, move) in zip(shown, referee.answers, strict=True):
        assert_same(seen, view(match, [move.seat]))


@pytest.mark.parametrize("variant", ["classic", "pub"])
def test_the_expert_makes_the_moves_that_it_would_in_the_engine(variant):
    referee = Referee(variant, 1, "expert").play(by_rank(1), matches=1)
    for match, move in referee.answers[::7]:
        seen, rng = view(match, [move.seat]), rng_for(match, move.seat)
        assert HOUSE_BOTS["expert"].make().choose(seen, rng) == move


@pytest.mark.parametrize("variant", TERMS)
def test_skilled_is_the_experts_style_without_its_search(variant):
    """It draws a rank by the appeals, so it is never far below the best, and often is the best."""
    shortfalls = []
    for match, move in Referee(variant, 2, "skilled").play(by_rank(1), matches=2).answers:
        seen = view(match, [move.seat])
        if isinstance(move, Deal):
            assert move.size == variant_of(seen)[1][len(match.board.hand_sizes)]
        elif isinstance(move, Play):
            position = Position(seen)
            appeals = position.instinct()
            shortfalls.append(appeals.max() - appeals[position.choice_of(move.card)])
    assert max(shortfalls) < 130  # the range of the noise
    assert shortfalls.count(0) > 0.85 * len(shortfalls)


def test_each_seat_of_each_match_has_its_own_instance_of_a_bot():
    class Noting(Bot):
        def choose(self, view, rng):
            seats.setdefault(self, []).append(view.seat)
            return view.legal_moves[-1]

    seats = {}
    Referee("classic", 2, Noting).play(at_random(0), matches=4)
    whole = [Counter(turns) for turns in seats.values() if len(turns) > 1]
    assert sorted(item for turns in whole for item in turns.items()) == sorted(
        (seat, 39) for seat in 2 * [0, 1, 2, 3]
    )


def test_deals_and_a_random_opponents_cards_are_even():
    tables = 20_000
    seen, _ = vector_env("classic", tables, "random").reset(seed=0)
    hands, led = seen["observation"][:, :52], seen["observation"][1::2, 208:260]
    assert np.abs(hands.mean(axis=0) - 1 / 4).max() < 4 * (3 / 16 / tables) ** 0.5
    assert np.abs(led.mean(axis=0) - 1 / 52).max() < 4 * (2 / 52 / tables) ** 0.5


@pytest.mark.parametrize("opponents", ["counter", HOUSE_BOTS["greedy"].make])
def test_a_seed_fixes_every_match_that_follows(opponents):
    def play(seed):
        policy, steps = at_random(0), [game.reset(seed=seed)[0]]
        for _ in range(100):
            steps.append(game.step(policy(steps[-1]))[0])
        return b"".join(each["observation"].tobytes() for each in steps)

    game = vector_env("pub", 2, opponents)
    first, second = play(1), play(None)
    assert (play(1), play(None)) == (first, second)
    assert len({first, second, play(2)}) == 3


def test_a_copy_plays_on_by_itself():
    game = vector_env("classic", 2)
    actions = at_random(0)(game.reset(seed=0)[0])
    first, second = (each.step(actions)[0]["observation"] for each in (deepcopy(game), game))
    assert np.array_equal(first, second)


def test_gymnasiums_spaces_and_wrappers_fit():
    game = DictInfoToList(RecordEpisodeStatistics(vector_env("classic", 2, reward="goals")))
    seen, _ = game.reset(seed=0)
    game.action_space.seed(0)
    for _ in range(2):
        for _ in range(78):
            assert seen in game.observation_space
            seen, _, over, _, infos = game.step(
                game.action_space.sample(tuple(seen["action_mask"]))
            )
        assert over.all()
        for info in infos:
            assert (info["episode"]["l"], info["episode"]["r"]) == (78, info["final_info"]["lead"])
            assert info["final_obs"] in game.single_observation_space


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ([52], "action 52 in row 1 is not legal now; its action_mask allows"),
        ([-1], "action -1 in row 1"),
        ([64 + DECK.index("AH")], "action 64 in row 1"),
        ([1.5], "not float64"),
        ([], r"in the shape \(2,\), and not int64 in the shape \(1,\)"),
    ],
)
def test_a_wrong_action_is_refused_and_changes_no_table(second, said):
    referee = Referee("classic", 2, "counter")
    legal = at_random(0)(referee.seen)
    with pytest.raises(ValueError, match=said):
        referee.game.step([legal[0], *second])
    referee.step(legal)
    referee.step(at_random(0)(referee.seen))


def test_it_must_be_reset_at_first_and_after_the_opponents_fail():
    game = vector_env("classic", 1, lambda seen: [action_of(Deal(0, 4))])
    with pytest.raises(ResetNeeded):
        game.step([0])
    actions = at_random(0)(game.reset(seed=0)[0])
    with pytest.raises(ValueError, match="opponents: action 52 in row 0"):
        game.step(actions)
    with pytest.raises(ResetNeeded):
        game.step(actions)


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"ruleset": "bridge"}, "ruleset"),
        ({"options": {"puck_lapses": True}}, "options.puck_lapses"),
        ({"reward": "fun"}, "reward"),
        ({"num_envs": 0}, "num_envs"),
        ({"opponents": "self"}, "opponents"),
        ({"opponents": HOUSE_BOTS["greedy"].make()}, "opponents"),
    ],
)
def test_a_wrong_argument_is_named(arguments, field):
    with pytest.raises(ValueError, match=f"{field}: "):
        vector_env(**arguments)
