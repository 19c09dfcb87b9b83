"""A match as a PettingZoo AEC environment, played by the same engine as on a server."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from cardhockey.engine import Create, Match, Refusal, View, advance, team_of, view
from cardhockey.engine.decisions import next_to_act
from cardhockey.engine.seats import SEATS
from cardhockey.training.encoding import ACTIONS, Observation, move_of, observation_size, observe

AGENTS = tuple(f"seat_{seat}" for seat in SEATS)
REWARDS = ("result", "goals")
RENDER_MODES = ("ansi", "human")


def env(
    ruleset: str = "classic",
    options: Mapping[str, bool] | None = None,
    *,
    reward: str = "result",
    render_mode: str | None = None,
) -> Any:
    """A `CardHockeyEnv` in PettingZoo's wrapper that reports calls made out of order."""
    return OrderEnforcingWrapper(
        CardHockeyEnv(ruleset, options, reward=reward, render_mode=render_mode)
    )


def check_terms(ruleset: str, options: Mapping[str, bool] | None, reward: str) -> Create:
    """The command that begins such a match. Raises `ValueError` for a wrong argument."""
    if reward not in REWARDS:
        raise ValueError(f"reward: choose one of {', '.join(REWARDS)}.")
    terms = Create(ruleset=ruleset, options=dict(options or {}), seed="")
    try:
        advance(None, terms)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return terms


def observation_space(ruleset: str) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (observation_size(ruleset),), np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def worth(reward: str, lead: Any, over: Any) -> Any:
    """The sum of a team's rewards so far, for one match or for an array of them."""
    return lead if reward == "goals" else np.sign(lead) * over


class CardHockeyEnv(AECEnv):  # type: ignore[misc]
    """An episode is a match, and partners get the same reward.

    With `reward="result"` it is 1, 0 or -1 at the end. With `"goals"` it is 1 or -1 at each goal.
    """

    metadata = {  # noqa: RUF012 (PettingZoo's convention)
        "name": "card_hockey_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        ruleset: str = "classic",
        options: Mapping[str, bool] | None = None,
        *,
        reward: str = "result",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._terms, self._reward = check_terms(ruleset, options, reward), reward
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode: choose one of {', '.join(RENDER_MODES)}.")
        self._match = self._begin("")
        self._random = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in AGENTS}
        self.observation_spaces = {agent: observation_space(ruleset) for agent in AGENTS}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a match. `options={"seed": TEXT}` gives the deals of the match with that seed."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        drawn = self._random.bytes(32).hex()
        self._match = self._begin(str((options or {}).get("seed", drawn)))
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self._skip_agent_selection = None
        self.agent_selection = AGENTS[next_to_act(self._match) or 0]

    def view(self, agent: str) -> View:
        """The agent's typed view, so that any `Bot` can play its seat."""
        return view(self._match, (AGENTS.index(agent),))

    def observe(self, agent: str) -> Observation:
        return observe(self.view(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """Raises `ValueError`, and changes nothing, if the mask rules the action out."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, so it needs an action")
        before = self._match
        self._match = after = advance(before, move_of(action, self.view(agent))).match
        for_home = self._worth(after) - self._worth(before)
        self._cumulative_rewards[agent] = 0.0
        for seat, each in enumerate(AGENTS):
            self.rewards[each] = float(-for_home if seat % 2 else for_home)
            self.terminations[each] = after.over
        self._accumulate_rewards()
        self.agent_selection = AGENTS[next_to_act(after) or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table, with every hand showing."""
        if self.render_mode is None:
            return None
        match = self._match
        lines = [f"period {match.period}, score {match.score.home}-{match.score.away}"]
        lines.append(f"played: {' '.join(match.played)}")
        for seat, hand in enumerate(match.hands):
            mark = ">" if seat == next_to_act(match) else " "
            lines.append(f"{mark} {AGENTS[seat]} ({team_of(seat)}): {' '.join(hand)}")
        text = "\n".join(lines)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: str) -> Match:
        return advance(None, replace(self._terms, seed=seed)).match

    def _worth(self, match: Match) -> int:
        """The home team's rewards so far."""
        return int(worth(self._reward, match.score.home - match.score.away, match.over))
