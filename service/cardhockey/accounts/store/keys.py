"""Each account's tokens and credentials, the indexes that lead from them to it, and tickets."""

import secrets
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import orjson

from cardhockey.accounts.rules.keys import Keys, look_of
from cardhockey.accounts.rules.tokens import Bearer, Token, Use, in_order, token_topic
from cardhockey.paging import batches
from cardhockey.store.database import Database, Unchanged, Write
from cardhockey.store.due import DueSet, Task
from cardhockey.store.pubsub import publication

FIELDS = Keys._fields[1:]  # which stand in the account's own hash
_AT_ONCE = 500


def new_secret(prefix: str = "ch_") -> str:
    return prefix + secrets.token_hex(24)


def digest_of(secret: str) -> str:
    # A secret is 192 random bits, so it needs neither salt nor a slow hash.
    return sha256(secret.encode(errors="replace")).hexdigest()


class KeyStore:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._due = DueSet(db)
        self._bearers = db.key("token-owners")
        self._sign_ins = db.key("sign-ins")

    def read(self, player: str) -> Keys:
        return _keys(*(self._db.call(*command) for command in self._reading(player)))

    def bearer(self, digest: str) -> Bearer | None:
        if not (found := self._db.call("HGET", self._bearers, digest)):
            return None
        player, _, terms = found.decode().partition(" ")
        return Bearer(player, digest, *orjson.loads(terms or "[]"))

    def owner_of(self, wanted: Keys) -> str | None:
        """Who has this identity, or a handle with this look."""
        found = self._db.call("HGET", self._sign_ins, *_sign_ins(wanted))
        return found.decode() if found else None

    def suspended(self) -> frozenset[str]:
        return frozenset(map(bytes.decode, self._db.call("SMEMBERS", self._db.key("suspended"))))

    def claims(self, old: Keys, new: Keys) -> list[Unchanged]:
        """What must hold for `writes`: that nobody has taken a new handle or identity."""
        return [(self._sign_ins, name, "") for name in _sign_ins(new) - _sign_ins(old)]

    def writes(self, player: str, old: Keys, new: Keys) -> Iterator[Write]:
        db = self._db
        tokens, account = db.key("tokens", player), db.key("player", player)
        for token in set(old.tokens) - set(new.tokens):
            yield "HDEL", tokens, token.id
        for token in set(new.tokens) - set(old.tokens):
            yield "HSET", tokens, token.id, _json(token._asdict())
        for name in FIELDS:
            if getattr(new, name) != getattr(old, name):
                yield "HSET", account, name, _json(getattr(new, name))

        before, after = _bearers(player, old), _bearers(player, new)
        for digest, _ in before.items() - after.items():
            yield "HDEL", self._bearers, digest
            yield publication(db, token_topic(digest))
        for digest, entry in after.items() - before.items():
            yield "HSET", self._bearers, digest, entry
        for name in _sign_ins(old) - _sign_ins(new):
            yield "HDEL", self._sign_ins, name
        for name in _sign_ins(new) - _sign_ins(old):
            yield "HSET", self._sign_ins, name, player
        if new.suspended != old.suspended:
            yield "SADD" if new.suspended else "SREM", db.key("suspended"), player
        if new.next_expiry != old.next_expiry:  # which is when a stream on that token must end
            yield from self._due.writes(Task("expiry", player), new.next_expiry, db.now())

    def index_restored(self, live: "KeyStore") -> None:
        """Make the indexes of a backup that is about to take the place of the `live` store.

        An account that is in both keeps its live keys, so that none which was revoked works again.
        """
        players = set(self._db.scan("player"))
        kept = live._read_all(players)
        taken = {name for keys in kept.values() for name in _sign_ins(keys)}
        for player, keys in self._read_all(players - kept.keys()).items():
            if _sign_ins(Keys(handle=keys.handle)) & taken:
                keys = keys._replace(handle=None, password=None)
            if _sign_ins(Keys(identity=keys.identity)) & taken:
                keys = keys._replace(identity=None)
            kept[player] = keys
            taken |= _sign_ins(keys)
        for some in batches(players | set(self._db.scan("tokens")), _AT_ONCE):
            writes: list[Write] = []
            for player in some:
                writes.append(("DEL", self._db.key("tokens", player)))
                writes.append(("HDEL", self._db.key("player", player), *FIELDS))
                writes += self.writes(player, Keys(), kept.get(player, Keys()))
            self._db.write(writes)

    def issue_ticket(self, ticket: str, use: Use, holds: Any) -> Write:
        entry = _json([self._db.now() + use.seconds * 1000 if use.once else None, holds])
        return "SETEX", self._ticket_key(ticket, use), str(use.seconds), entry

    def redeem_ticket(self, ticket: str, use: Use) -> Any:
        """What it holds, or None."""
        key = self._ticket_key(ticket, use)
        found = self._db.call(*(("GETDEL", key) if use.once else ("GETEX", key, "EX", use.seconds)))
        expires_at, holds = orjson.loads(found or "[0, null]")
        return holds if expires_at is None or self._db.now() < expires_at else None

    def _ticket_key(self, ticket: str, use: Use) -> str:
        return self._db.key("ticket", digest_of(f"{use.what} {ticket}"))

    def _reading(self, player: str) -> list[Write]:
        account = self._db.key("player", player)
        return [("HVALS", self._db.key("tokens", player)), ("HMGET", account, *FIELDS, "name")]

    def _read_all(self, players: set[str]) -> dict[str, Keys]:
        """Of those who have an account."""
        found = {}
        for some in batches(players, _AT_ONCE):
            asking = self._db.redis.pipeline(transaction=False)
            for command in (each for player in some for each in self._reading(player)):
                asking.execute_command(*command)  # type: ignore[no-untyped-call]
            for player, (tokens, fields) in zip(some, batches(asking.execute(), 2), strict=True):
                if any(fields):
                    found[player] = _keys(tokens, fields)
        return found


def _keys(stored: list[bytes], fields: list[bytes | None]) -> Keys:
    read = (Token(**orjson.loads(each)) for each in stored)
    tokens = [token._replace(scopes=in_order(token.scopes)) for token in read]
    values = {name: orjson.loads(it) for name, it in zip(FIELDS, fields, strict=False) if it}
    return Keys(tuple(sorted(tokens, key=lambda token: token.created_at)), **values)


def _bearers(player: str, keys: Keys) -> dict[str, str]:
    """By digest, all that a request must know of a token, so that it costs one round trip."""
    return {
        token.digest: f"{player} {_json([token.scopes, token.expires_at, keys.suspended])}"
        for token in keys.tokens
    }


def _sign_ins(keys: Keys) -> set[str]:
    return set(filter(None, [keys.handle and f"@{look_of(keys.handle)}", keys.identity]))


def _json(value: Any) -> str:
    return orjson.dumps(value).decode()
