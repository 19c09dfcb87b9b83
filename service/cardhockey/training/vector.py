"""Many matches as one Gymnasium environment, in which the learner holds a team."""

import operator
import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cardhockey.bots import Bot
from cardhockey.bots.expert import styles
from cardhockey.bots.expert.games import Ints, variant_of
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.randomness import rng_for
from cardhockey.engine import DECK, Create, Match, advance, view
from cardhockey.engine.decisions import next_to_act
from cardhockey.training import tables
from cardhockey.training.encoding import ACTIONS, action_of, move_of, observation_size
from cardhockey.training.environment import check_terms, observation_space, worth

Observations: TypeAlias = dict[str, NDArray[np.int8]]
Policy: TypeAlias = Callable[[Observations], ArrayLike]
Opponents: TypeAlias = str | type[Bot] | Policy

# These play in machine code. Any other bot needs the engine's views, and is much slower.
STYLES = {
    "random": styles.RANDOM,
    "greedy": styles.GREEDY,
    "counter": styles.COUNTER,
    "skilled": styles.SKILLED,
}


def vector_env(
    ruleset: str = "classic",
    num_envs: int = 1,
    opponents: Opponents = "counter",
    *,
    options: Mapping[str, bool] | None = None,
    reward: str = "result",
) -> "CardHockeyVectorEnv":
    """`num_envs` matches, in each of which the learner holds both seats of one team.

    `opponents` is a house bot's name, `"skilled"`, a subclass of `Bot`, or a function from a batch
    of observations to their actions. To play yourself, give your own policy.
    """
    return CardHockeyVectorEnv(check_terms(ruleset, options, reward), num_envs, opponents, reward)


class CardHockeyVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """A step is one move of the learner's at every table, and the other team's answers.

    The step that ends a match begins the next, in which the learner holds the other team.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012 (Gymnasium's convention)

    def __init__(self, terms: Create, num_envs: int, opponents: Opponents, reward: str) -> None:
        self.num_envs = operator.index(num_envs)
        if self.num_envs < 1:
            raise ValueError("num_envs: give 1 or more.")
        self.single_observation_space = observation_space(terms.ruleset)
        self.single_action_space = spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._terms, self._reward, self._size = terms, reward, observation_size(terms.ruleset)
        match = advance(None, terms).match
        self._rules = tables.rules_of(match)
        self._appeals = styles.appeals_of(variant_of(view(match))[0])
        self._tables = np.zeros(self.num_envs, tables.TABLE)
        self._all = np.arange(self.num_envs)
        self._bots: dict[int, Iterator[int]] = {}  # by table, for the match that it is playing
        self._opponents, self._ready = opponents, False
        self._oppose()  # No table waits for them yet, so this only checks what they are.

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Begin every match afresh. The learner is home at the even tables."""
        if options:
            raise ValueError("options: reset takes none. Give the game's options to vector_env.")
        super().reset(seed=seed)
        self._ready = False
        self._tables["team"] = self._all % 2
        self._begin(self._all)
        self._ready = True
        return self._observe(self._all), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Raises `ValueError`, and changes nothing, if a mask rules its action out."""
        if not self._ready:
            raise ResetNeeded("Call reset before the first step, and after the opponents fail.")
        before = worth(self._reward, self._tables["lead"].copy(), False)
        self._act(self._all, actions, "actions")
        self._ready = False
        self._oppose()
        over = self._tables["over"].copy()
        rewards = (worth(self._reward, self._tables["lead"], over) - before).astype(np.float64)
        info = self._begin_again(over) if over.any() else {}
        self._ready = True
        return self._observe(self._all), rewards, over, np.zeros_like(over), info

    def _begin(self, which: Ints) -> None:
        shape = len(which), len(self._rules.leaders), len(DECK)
        decks = self.np_random.permuted(np.broadcast_to(np.arange(len(DECK)), shape), axis=2)
        self._tables["decks"][which, : shape[1]] = decks
        self._tables["luck"][which] = self.np_random.integers(1 << 61, size=len(which))
        tables.begin(self._rules, self._tables, which)
        for index in self._bots.keys() & which.tolist():
            del self._bots[index]
        self._oppose()

    def _begin_again(self, over: NDArray[np.bool_]) -> dict[str, Any]:
        """Replace the matches that are over, and say how they ended in Gymnasium's form."""
        which = np.flatnonzero(over)
        last, final = self._observe(which), np.full(self.num_envs, None)
        final[which] = [
            dict(zip(last, rows, strict=True)) for rows in zip(*last.values(), strict=True)
        ]
        ending = {"lead": self._tables["lead"] * over, "_lead": over}
        self._tables["team"][which] ^= 1
        self._begin(which)
        return {"final_obs": final, "_final_obs": over, "final_info": ending, "_final_info": over}

    def _observe(self, which: Ints) -> Observations:
        seen = np.zeros((len(which), self._size), np.int8)
        masks = np.zeros((len(which), ACTIONS), np.int8)
        tables.observe(self._rules, self._tables, which, seen, masks)
        return {"observation": seen, "action_mask": masks}

    def _act(self, which: Ints, actions: ArrayLike, whose: str) -> None:
        given = np.asarray(actions)
        if given.shape != which.shape or given.dtype.kind not in "iu":
            raise ValueError(
                f"{whose}: give a whole number for each observation, in the shape {which.shape},"
                f" and not {given.dtype} in the shape {given.shape}."
            )
        row = tables.act(self._rules, self._tables, which, given.astype(np.int64))
        if row >= 0:
            legal = np.flatnonzero(self._observe(which[[row]])["action_mask"]).tolist()
            raise ValueError(
                f"{whose}: action {given[row]} in row {row} is not legal now;"
                f" its action_mask allows {legal}"
            )

    def _oppose(self) -> None:
        """Play the other team until every table waits for the learner or is over."""
        match opponents := self._opponents:
            case str() if opponents in STYLES:
                tables.oppose(self._rules, self._tables, self._appeals, STYLES[opponents])
            case str() if opponents in HOUSE_BOTS:
                self._ask_bots(HOUSE_BOTS[opponents].make)
            case type() if issubclass(opponents, Bot):
                self._ask_bots(opponents)
            case _ if callable(opponents) and not isinstance(opponents, type):
                self._ask_policy(opponents)
            case _:
                raise ValueError(
                    f"opponents: choose one of {', '.join({**HOUSE_BOTS, **STYLES})}, a subclass of"
                    " Bot, or a function from observations to actions, and not"
                    f" {reprlib.repr(opponents)}. To play yourself, give your own policy."
                )

    def _waiting(self) -> Ints:
        """The tables at which the other team is to act."""
        return np.flatnonzero(self._tables["seat"] % 2 != self._tables["team"])

    def _ask_policy(self, policy: Policy) -> None:
        while len(which := self._waiting()):
            self._act(which, policy(self._observe(which)), "opponents")

    def _ask_bots(self, make: Callable[[], Bot]) -> None:
        while len(which := self._waiting()):
            bots = [self._bots.setdefault(n, self._play_as(make, n)) for n in which.tolist()]
            self._act(which, [next(each) for each in bots], "opponents")

    def _play_as(self, make: Callable[[], Bot], index: int) -> Iterator[int]:
        """A bot's action at each of its turns at a table, whose match the engine follows."""
        table, bots, followed = self._tables[index], [make(), make()], 0
        match = advance(None, self._create(index)).match
        while True:
            for action in table["actions"][followed : table["moved"]]:
                match, followed = _after(match, action), followed + 1
            seat = int(table["seat"])
            yield action_of(bots[seat // 2].choose(view(match, [seat]), rng_for(match, seat)))

    def _create(self, index: int) -> Create:
        """The command that begins a table's match in the engine."""
        table = self._tables[index]
        decks = table["decks"][: len(self._rules.leaders)]
        cards = tuple(tuple(DECK[card] for card in deck) for deck in decks)
        return replace(self._terms, seed=str(table["luck"]), decks=cards)


def _after(match: Match, action: int) -> Match:
    return advance(match, move_of(action, view(match, [next_to_act(match) or 0]))).match
