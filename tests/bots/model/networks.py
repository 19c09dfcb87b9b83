"""Networks as people write them in PyTorch. Each comes with an example of its inputs."""

import torch
from torch import nn


class Policy(nn.Module):
    """With a mask, and a second output."""

    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(30, 17), nn.ReLU(), nn.Linear(17, 9), nn.Tanh())
        self.actor, self.critic = nn.Linear(9, 5), nn.Linear(9, 1)

    def forward(self, observation, mask):
        hidden = self.body(observation.float())
        logits = self.actor(hidden).masked_fill(mask == 0, -torch.inf)
        return logits.softmax(-1), logits.argmax(-1), self.critic(hidden).squeeze(-1)


class Recurrent(nn.Module):
    def __init__(self, kind, **options):
        super().__init__()
        self.embedding = nn.Embedding(52, 6)
        self.cells = kind(6, 7, batch_first=True, **options)

    def forward(self, cards):
        return self.cells(self.embedding(cards))[0][:, -1]


class Transformer(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding, self.positions = nn.Embedding(52, 16), nn.Embedding(13, 16)
        layer = nn.TransformerEncoderLayer(16, 4, 24, activation="gelu", batch_first=True)
        self.encoder = nn.TransformerEncoder(layer, 2, enable_nested_tensor=False)
        self.head = nn.Linear(16, 5)

    def forward(self, cards):
        tokens = self.embedding(cards) + self.positions(torch.arange(cards.shape[1]))
        return self.head(self.encoder(tokens, src_key_padding_mask=cards == 1).mean(1))


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.project = nn.RMSNorm(8), nn.Linear(8, 24)

    def forward(self, tokens):
        parts = self.project(self.norm(tokens)).chunk(3, -1)
        heads = [part.unflatten(-1, (2, 4)).transpose(1, 2) for part in parts]
        mixed = nn.functional.scaled_dot_product_attention(*heads, is_causal=True)
        return torch.cat([mixed.amax(2), mixed.sum(2)], 1).flatten(1).log_softmax(-1)


def dense():
    activations = [nn.LeakyReLU(), nn.ELU(), nn.SiLU(), nn.GELU("tanh"), nn.Softplus(), nn.ReLU6()]
    layers = [each for activation in activations for each in (nn.Linear(9, 9), activation)]
    return nn.Sequential(nn.BatchNorm1d(9), *layers, nn.Dropout(), nn.LayerNorm(9), nn.Sigmoid())


def convolutional():
    return nn.Sequential(
        nn.Conv2d(2, 6, 3, padding=1),
        nn.BatchNorm2d(6),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(6, 6, (1, 3), padding=(0, 2), groups=3, dilation=2),
        nn.AvgPool2d((1, 2)),
        nn.Flatten(2),
        nn.Conv1d(6, 4, 2, stride=2),
        nn.AdaptiveAvgPool1d(1),
        nn.Flatten(),
    )


def _cards():
    return (torch.arange(26).reshape(2, 13) * 7 % 52 + torch.eye(2, 13).long(),)


NETWORKS = {
    "policy": lambda: (Policy(), (torch.randint(2, (2, 30)).char(), torch.eye(2, 5).char() - 1)),
    "dense": lambda: (dense(), (torch.randn(2, 9),)),
    "convolutional": lambda: (convolutional(), (torch.randn(2, 2, 4, 13),)),
    "gru": lambda: (Recurrent(nn.GRU, num_layers=2), _cards()),
    "lstm": lambda: (Recurrent(nn.LSTM, bidirectional=True), _cards()),
    "transformer": lambda: (Transformer(), _cards()),
    "attention": lambda: (Attention(), (torch.randn(2, 5, 8),)),
}
