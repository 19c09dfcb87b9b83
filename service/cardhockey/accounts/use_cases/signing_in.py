"""Handles and passwords, and the codes that sign someone in once."""

import ipaddress
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from cardhockey.accounts.rules import keys as rules
from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.rules.tokens import Bearer, Use
from cardhockey.accounts.store.keys import new_secret
from cardhockey.accounts.use_cases import limits, players, tokens
from cardhockey.engine.refusals import Invalid
from cardhockey.offloading import offload_bulk
from cardhockey.refusals import NotFound, RateLimited, Taken, Unauthorized, WrongPassword
from cardhockey.service import Service
from cardhockey.store import quotas

T = TypeVar("T")

LINK = Use("signing in", 14 * 24 * 3600, once=True)

# OWASP's setting for one thread, which leaves the other cores to play.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

_GUESSING = "There have been too many wrong passwords. Wait a quarter of an hour at most."
_FROM_ADDRESS, _AT_HANDLE, _FROM_ADDRESS_AT_HANDLE = (
    quotas.Quota(f"guesses {name}", allowance, 15 * 60_000, _GUESSING)
    for name, allowance in (("from", 200), ("at", 30), ("from and at", 10))
)
_EXTRA_UNDER_ATTACK = 4  # so that an address gets two guesses in place of ten
_HASHES_AN_HOUR = 3_000  # for one address, which may be a whole class's


def with_password(
    service: Service, handle: str, password: str, address: str, device: str
) -> tuple[str, str]:
    """The player, and a new token."""
    found = players.with_handle(service, handle)
    hashed = found and found.get("password")
    if not (found and hashed and _is_right(service, found["id"], hashed, password, address)):
        raise Unauthorized("That handle or password is wrong.")
    secret, token = players.new_token(service, device, "password")

    def admitted(held: Keys) -> Keys:
        if held.password != hashed:
            raise Unauthorized("That password has just been changed.")
        return tokens.admitting(service, held, token)

    players.change_keys(service, found["id"], admitted)
    return found["id"], secret


def set_credentials(
    service: Service,
    bearer: Bearer,
    address: str,
    handle: str,
    password: str | None = None,
    current_password: str | None = None,
) -> None:
    """A new password signs out the other devices that came in with the old one."""
    player, handle = bearer.player, rules.clean_handle(handle)
    before = players.keys_of(service, player)
    if password is None and not before.is_secured:
        raise Invalid("password", "give one, so that you can sign in")
    password = None if password is None else rules.clean_password(password, handle)
    _check_free(service, player, handle)
    if before.password and current_password is None:
        raise WrongPassword("This account has a password. Send it as `current_password`.")
    if before.password and not _is_right(
        service, player, before.password, current_password or "", address
    ):
        raise WrongPassword("The current password is wrong.")
    hashed = password and _hashing(service, address, partial(_HASHER.hash, password))

    def changed(held: Keys) -> Keys:
        if held.password != before.password:
            raise WrongPassword("The password has just been changed.")
        _check_free(service, player, handle)
        others = (it for it in held.tokens if it.via == "password" and it.digest != bearer.digest)
        left = held.without(*others) if hashed else held
        return left._replace(handle=handle, password=hashed or held.password)

    players.change_keys(service, player, changed)


def change_handle(service: Service, player: str, handle: str) -> None:
    """For the operator, who needs no password."""
    handle = rules.clean_handle(handle)

    def changed(held: Keys) -> Keys:
        _check_free(service, player, handle)
        return held._replace(handle=handle)

    players.change_keys(service, player, changed)


def issue_codes(
    service: Service, accounts: Sequence[str], maker: Bearer | None = None, contest_id: str = ""
) -> tuple[list[str], int]:
    """A code for each, and when they expire. Only the operator's have no maker."""
    if maker:
        limits.spend(service, "links", maker.player, service.config.links_per_hour, len(accounts))
    codes = [new_secret("ch_link_") for _ in accounts]
    service.db.write(
        [
            service.players.keys.issue_ticket(code, LINK, [it, maker and maker.digest, contest_id])
            for code, it in zip(codes, accounts, strict=True)
        ]
    )
    return codes, service.now() + LINK.seconds * 1000


def with_code(service: Service, code: str, device: str) -> tuple[str, str]:
    """The player, and a new token. The whole link will do for its code."""
    code = code.strip().partition("?")[0].rpartition("/")[2]
    if (held := service.players.keys.redeem_ticket(code, LINK)) is None:
        raise Unauthorized("That link has been used, has expired or is not whole. Ask for another.")
    player, digest, contest_id = held
    if digest and (maker := tokens.still_valid(service, digest)):
        service.reactions.student_linked(service, contest_id, player, maker.player)
    elif digest:
        raise Unauthorized("Whoever made that link has signed out since. Ask for another.")
    try:
        return player, tokens.sign_in(service, player, device, "link")[0]
    except NotFound:
        raise Unauthorized("That link's account has been deleted.") from None


def _check_free(service: Service, player: str, handle: str) -> None:
    owner = service.players.keys.owner_of(Keys(handle=handle))
    if owner and owner != player:
        theirs = players.keys_of(service, owner).handle or ""
        if theirs.lower() == handle.lower():
            raise Taken(f"The handle {handle} is taken. Choose another.")
        raise Taken(f"The handle {handle} looks too much like {theirs}. Choose another.")


def _is_right(service: Service, player: str, hashed: str, password: str, address: str) -> bool:
    """A guess is counted before it is checked, so that many at once gain nothing."""
    counted = _count_guess(service, player, address) if service.config.rate_limits else []
    try:
        _hashing(service, address, partial(_HASHER.verify, hashed, rules.as_password(password)))
    except VerificationError:
        return False
    for charge in counted:
        quotas.spend(service.db, charge._replace(amount=-charge.amount))
    return True


def _hashing(service: Service, address: str, work: Callable[[], T]) -> T:
    limits.spend(service, "passwords", _network_of(address), _HASHES_AN_HOUR)
    return offload_bulk(work)


def _count_guess(service: Service, player: str, address: str) -> list[quotas.Charge]:
    """Many guesses at one handle leave each address fewer, but never none: it may be the owner."""
    source = _network_of(address)
    pair = quotas.Charge(_FROM_ADDRESS_AT_HANDLE, f"{source} {player}")
    counted = [pair, quotas.Charge(_FROM_ADDRESS, source)]
    for charge in counted:
        quotas.spend(service.db, charge)
    try:
        quotas.spend(service.db, last := quotas.Charge(_AT_HANDLE, player))
    except RateLimited:
        quotas.spend(service.db, last := pair._replace(amount=_EXTRA_UNDER_ATTACK))
    return [*counted, last]


def _network_of(address: str) -> str:
    """One subscriber has a whole /64 of IPv6."""
    with suppress(ValueError):
        found = ipaddress.IPv6Address(address)
        return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), 64), strict=False))
    return address
