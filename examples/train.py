"""Train a neural network to play `classic` against itself, and make it a bot.

    python examples/train.py FOLDER [--rounds N] [--ladder ID]

It needs the `torch` extra. FOLDER gets bot.py and policy.onnx. With --ladder, they are handed in
with the login and the server that `cardhockey bot submit` uses.

There are two networks. The *policy* sees what its seat sees, and chooses a rank. The *critic* also
sees the other hands, and learns how many goals each rank is worth by the end of the period. The
policy learns to choose what the critic values, and only the policy goes into the bot.
"""

import argparse
import subprocess
import sys
from collections import OrderedDict
from pathlib import Path

import torch
from torch import nn
from tqdm import tqdm

from cardhockey.training import vector_env

TABLES = 256  # a round is one period at each
TURNS = 26  # a team's in a period
BATCH = 32  # the periods in one update
FEATURES = 21  # of each rank
WIDTH = 48
LEARNING_RATE = 0.005
EXPLORING = (0.08, 0.01)  # the goals that a unit of entropy is worth, at first and at last
TRACE = 0.75  # how much of a later surprise is put down to the move before

BOT = """from cardhockey.bots import CounterBot, Model
from cardhockey.engine import RANKS, rank_of
from cardhockey.training import observe

policy = Model("policy.onnx")


class Trained(CounterBot):
    def choose(self, view, rng):
        if view.ruleset != "classic":
            return super().choose(view, rng)
        [liking] = policy.run(observe(view)["observation"])
        return max(view.legal_moves, key=lambda move: liking[RANKS.index(rank_of(move.card))])
"""


class Features(nn.Module):
    """[table, observation] -> [table, rank, feature], because suits never matter."""

    def __init__(self):
        super().__init__()
        self.register_buffer("jack", torch.eye(13)[:, 10:11])
        self.register_buffer("older", torch.ones(52, 51).tril(-1))
        self.register_buffer("by_seat", torch.eye(4).repeat(13, 1)[:51])

    def forward(self, seen):
        # The first 949 numbers are rows of 13. They become columns.
        ranks = seen[:, :949].reshape(-1, 73, 13).transpose(1, 2).contiguous()
        counts = ranks[..., :20].reshape(-1, 13, 5, 4).sum(3)  # held, and played by each seat
        history, to_match = ranks[..., 20:72], ranks[..., 72:]
        card, gone = history[..., :-1], history @ self.older
        matched = card * history[..., 1:]
        # A seat that leads a rank when more of another are gone probably lacks that other.
        passed_over = (gone - (gone * card + 4 * matched).sum(1, keepdim=True)).clamp(0, 1)
        hand_size = counts[..., :1].mean(1, keepdim=True)
        we_lead = seen[:, None, 998:999] + seen[:, None, 1000:1001]
        columns = [counts, to_match, history[..., :4], matched @ self.by_seat]
        columns += [passed_over @ self.by_seat / 4]
        return torch.cat(
            columns + [0 * to_match + each for each in (self.jack, hand_size, we_lead)], 2
        )


class Network(nn.Module):
    """[..., rank, feature] -> [..., rank]. The same layers judge each rank, beside all the rest."""

    def __init__(self, features):
        super().__init__()
        self.rank, self.out = nn.Linear(features, WIDTH), nn.Linear(WIDTH, 1)
        self.own, self.rest = nn.Linear(WIDTH, WIDTH, bias=False), nn.Linear(WIDTH, WIDTH)

    def forward(self, features):
        ranks = self.rank(features).relu()
        ranks = (self.own(ranks) + self.rest(ranks.mean(-2, keepdim=True))).relu()
        return self.out(ranks).squeeze(-1)


def hands_of(features):
    """[turn, table, rank, seat]: every hand, as the end of the period gives them away."""
    held, played = features[..., 0], features[..., 1:5]
    dealt = played[-1].clone()
    dealt[..., 0] += held[-1]
    dealt[..., 1] += 4 - dealt.sum(-1)  # the last card, if it is still to come
    return torch.stack([dealt.roll(2, -1), dealt]).repeat(TURNS // 2, 1, 1, 1) - played


def loss_of(policy, critic, features, ranks, goals, exploring):
    """Of both networks, over whole periods: each tensor is [turn, table, ...]."""
    logs = policy(features).masked_fill(features[..., 0] == 0, -1e9).log_softmax(-1)
    worth = critic(torch.cat([features, hands_of(features)[..., 1:]], -1))
    log_taken, worth_taken = (each.gather(-1, ranks[..., None])[..., 0] for each in (logs, worth))
    with torch.no_grad():
        expected, target = (logs.exp() * worth).sum(-1), goals.clone()
        for turn in reversed(range(1, TURNS)):
            target[turn - 1] += expected[turn] + TRACE * (target[turn] - worth_taken[turn])
    surprise = target - worth_taken
    # The critic's opinion of every rank, corrected by what came of the one that was played.
    gain = (logs.exp() * (worth.detach() - exploring * logs)).sum(-1)
    return (surprise.square() - gain - surprise.detach() * log_taken).mean()


def train(player, rounds):
    """Improve the player's policy, and yield after each round."""

    @torch.no_grad()
    def act(seen):
        features = player.features(torch.from_numpy(seen["observation"]).float())
        noisy = player.policy(features) - torch.empty(len(features), 13).exponential_().log()
        legal = torch.from_numpy(seen["action_mask"][:, :52] == 1)
        return features, noisy.repeat(1, 4).where(legal, -torch.inf).argmax(1)

    critic = Network(FEATURES + 3)
    optimiser = torch.optim.Adam([*player.parameters(), *critic.parameters()], betas=(0.9, 0.99))
    game = vector_env("classic", TABLES, opponents=lambda seen: act(seen)[1], reward="goals")
    seen, _ = game.reset(seed=0)
    for number in range(rounds):
        turns, left = [], 1 - number / rounds
        for _ in range(TURNS):
            features, actions = act(seen)
            seen, goals, *_ = game.step(actions)
            turns.append((features, actions % 13, torch.from_numpy(goals).float()))
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * left
        exploring = EXPLORING[1] + (EXPLORING[0] - EXPLORING[1]) * left
        played = [torch.stack(each) for each in zip(*turns, strict=True)]
        for tables in torch.arange(TABLES).split(BATCH):
            optimiser.zero_grad()
            batch = (each[:, tables] for each in played)
            loss_of(player.policy, critic, *batch, exploring).backward()
            optimiser.step()
        yield


def new_player():
    return nn.Sequential(OrderedDict(features=Features(), policy=Network(FEATURES)))


def save(player, folder):
    folder.mkdir(parents=True, exist_ok=True)
    exported = torch.onnx.export(player.eval(), (torch.zeros(1, 1006),), verbose=False)
    for node in exported.model.graph:
        node.metadata_props.clear()  # a stack trace, with the paths of your files
    exported.save(folder / "policy.onnx")
    (folder / "bot.py").write_text(BOT)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=400, help=f"of {TABLES} periods each")
    parser.add_argument("--ladder", metavar="ID")
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the networks are too small to gain from more
    player = new_player()
    for _ in tqdm(train(player, args.rounds), total=args.rounds, unit="round"):
        pass
    save(player, args.folder)
    if args.ladder:
        submit = ["cardhockey", "bot", "submit", args.folder, "--ladder", args.ladder]
        sys.exit(subprocess.call([sys.executable, "-m", *submit]))


if __name__ == "__main__":
    main()
