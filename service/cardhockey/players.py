"""What the service knows of an account."""

from typing import NamedTuple


class Bearer(NamedTuple):
    """Whose token this is. `digest` stands for the token wherever one is kept."""

    player: str
    digest: str


class Profile(NamedTuple):
    name: str
    avatar: str


class Token(NamedTuple):
    id: str
    name: str
    created_at: int
    digest: str
