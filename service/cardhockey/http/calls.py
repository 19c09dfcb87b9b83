"""One request, read and checked: who sends it, and its query and body."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import orjson
from flask import Request
from marshmallow import Schema

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.rules.tokens import Bearer, Scope
from cardhockey.accounts.use_cases import presence, tokens
from cardhockey.caching import Memo, Stamped
from cardhockey.commits import Claim
from cardhockey.engine import plain
from cardhockey.engine.refusals import Invalid
from cardhockey.http.bodies import read_bytes
from cardhockey.http.fields import Choices
from cardhockey.http.middleware import Observer
from cardhockey.http.schemas import OneOf, load, read_object
from cardhockey.http.throttle import Throttle
from cardhockey.refusals import Unauthorized
from cardhockey.service import Service

MAY_BE_EMPTY = ("cursor", "after")  # a client that has no cursor yet often sends an empty one

_KEY = re.compile(r"[ -~]{1,255}")


class Site:
    """What the requests of one API process share."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.throttle = Throttle(service.config)
        self.replies = Memo(room=32_000_000, seconds=60)  # bytes
        self.surrounds = Stamped()  # of the views of matches in play
        self.observers: list[Observer] = []
        self.close_observers: list[Callable[[int], None]] = []  # of a socket's close code


@dataclass(slots=True)
class Call:
    site: Site
    request: Request
    scopes: Sequence[Scope] = ()  # the route's. A token with none of them is a stranger's
    bearer: Bearer | None = None
    query: dict[str, Any] = field(default_factory=dict)
    body: Any = None
    filename: str | None = None  # of an upload
    claim: Claim | None = None

    @property
    def service(self) -> Service:
        return self.site.service

    @property
    def viewer(self) -> str | None:
        return self.viewer_with(*self.scopes)

    @property
    def reader(self) -> str | None:
        """Who is let into a private contest. One who plays or hands in there must read it too."""
        return self.viewer_with("read", "play", "bots", "organise")

    def viewer_with(self, *any_of: Scope) -> str | None:
        bearer = self.bearer
        return bearer.player if bearer and any(each in bearer.scopes for each in any_of) else None

    @property
    def player(self) -> str:
        return self.actor.player

    @property
    def actor(self) -> Bearer:
        return self.require(*self.scopes)

    def require(self, *any_of: Scope) -> Bearer:
        if self.bearer is None:
            raise Unauthorized(
                "Send your token as `Authorization: Bearer TOKEN`. POST /v1/players gives one."
            )
        tokens.require(self.bearer, *any_of)
        return self.bearer

    @property
    def caller(self) -> Caller:
        return Caller(self.player, self.claim)

    @property
    def address(self) -> str:
        return self.request.remote_addr or "local"

    @property
    def spender(self) -> str:
        """Whose quota this request counts against."""
        return self.bearer.player if self.bearer else self.address

    def player_named(self, player_id: str) -> str:
        """The player in a path, where `me` is the caller."""
        return self.player if player_id == "me" else player_id

    def authenticate(self, *, in_play: bool) -> None:
        header = self.request.environ.get("HTTP_AUTHORIZATION")
        if header is None:
            return
        match header.split():
            case [scheme, token] if scheme.lower() == "bearer":
                self.bearer = tokens.authenticate(self.service, token, recent=in_play)
                if not in_play:  # a move is not to pay for this
                    presence.note(self.service, self.bearer.player)
            case _:
                raise Unauthorized("Write the header as `Authorization: Bearer TOKEN`.")

    def read_query(self, schema: Schema) -> None:
        given = {}
        if self.request.query_string:
            for name, values in self.request.args.lists():
                if isinstance(schema.fields.get(name), Choices):
                    values = [",".join(values)]
                if len(set(values)) > 1:
                    raise Invalid(name[:40], "give this once")
                if values[0].strip() or name not in MAY_BE_EMPTY:
                    given[name] = values[0]
        elif not schema.fields:
            return
        self.query = load(schema, given)

    def read_body(self, schema: Schema | OneOf) -> None:
        """Read JSON whatever the content type says, since curl's default says something else."""
        config = self.service.config
        data = read_bytes(self.request, config.max_body_bytes)
        self.body = load(schema, read_object(data, "body", config.max_json_depth) if data else {})

    def read_key(self) -> None:
        """Take the Idempotency-Key, which must come after `read_body`."""
        header = self.request.environ.get("HTTP_IDEMPOTENCY_KEY")
        if header is not None:
            self.claim = claim_of(self.player, header, self.request.path, self.body)


def claim_of(player: str, key: str, path: str, body: Any) -> Claim:
    key = key.strip().removeprefix('"').removesuffix('"')
    if not _KEY.fullmatch(key):
        raise Invalid("Idempotency-Key", "give 1 to 255 printable ASCII characters")
    # The body as it was understood, so that a resend may be spelt differently.
    if not isinstance(body, bytes):
        body = orjson.dumps(body, default=plain.write, option=orjson.OPT_SORT_KEYS)
    fingerprint = sha256(path.encode(errors="replace") + b"\n" + body)
    scoped = sha256(f"{player} {key}".encode())
    return Claim(scoped.hexdigest()[:32], fingerprint.hexdigest()[:32])
