"""What the API says about accounts."""

from datetime import datetime
from typing import Annotated

from cardhockey.accounts.rules.tokens import Scope
from cardhockey.replies import Model


class Profile(Model):
    """A player or a bot, as others see them."""

    id: str
    name: str
    avatar: str


class Player(Profile):
    bot: bool
    created_at: datetime


class FoundPlayer(Player):
    handle: str


class Me(Player):
    handle: str | None
    has_password: bool
    has_identity: Annotated[bool, "Whether it is linked to the server's OpenID provider."]
    scopes: Annotated[tuple[Scope, ...], "Those of the token that this request was made with."]


class NewPlayer(Player):
    token: Annotated[str, "Shown only this once. The server keeps a digest."]


class Token(Model):
    id: str
    name: str
    created_at: datetime
    current: Annotated[bool, "Whether this request was made with it."]
    scopes: tuple[Scope, ...]
    expires_at: datetime | None
    app: Annotated[str | None, "The origin of the app that got it through OAuth."]
    derived: Annotated[
        int,
        "How many students' tokens end if it is revoked. Only a class that an older release"
        " enrolled has any.",
    ]


class NewToken(Token):
    token: Annotated[str, "Shown only this once."]


class Attempt(Model):
    url: Annotated[str, "Where to send the browser."]
    attempt: Annotated[str, "A secret to keep in that browser. It works once, within 15 minutes."]


class Permission(Model):
    scope: Scope
    meaning: str


class AppRequest(Model):
    app: Annotated[str, "The origin that would get the token."]
    permissions: tuple[Permission, ...]


class Decision(Model):
    url: Annotated[str, "Where to send the browser."]


class Ticket(Model):
    ticket: str
    url: Annotated[str, "The path to give an EventSource."]
    expires_at: Annotated[datetime, "An open stream keeps putting this off."]


class SocketTicket(Ticket):
    url: Annotated[str, "The path to give a WebSocket."]
    expires_at: datetime


class Notice(Model):
    """Something that concerns the account. Its `kind` says which of the ids it has."""

    cursor: Annotated[str, "Pass as `after` for the notices that follow."]
    kind: str
    at: datetime
    match_id: str | None = None
    tournament_id: str | None = None
    ladder_id: str | None = None
    submission_id: str | None = None
    player_id: str | None = None
    rematch_of: str | None = None

    optional = "match_id", "tournament_id", "ladder_id", "submission_id", "player_id", "rematch_of"


class NoticePage(Model):
    items: tuple[Notice, ...]
    next: Annotated[str | None, "The same as `cursor` if more is there now, or else null."]
    cursor: Annotated[str, "Pass as `after` to go on, even if this page is empty."]
