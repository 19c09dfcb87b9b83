"""`cardhockey join`: this machine's background workers, at work for a server on another."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import orjson
import redis

from cardhockey.config import Config
from cardhockey.runners.sandbox import build
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.server import ServerError
from cardhockey.server.invitations import TERMS_KEY, VISITOR, Invitation, Terms
from cardhockey.server.launch import Workers, start_workers
from cardhockey.server.supervisor import Supervisor, until_signalled
from cardhockey.store.connection import connect

log = logging.getLogger(__name__)

_LOOK_SECONDS = 2.0
_MOST_DRIFT_SECONDS = 1.0  # leases last three
_LOCKED_OUT = ("certificate", "unknown ca", "decrypt error", "invalid username-password")


class _Away(ServerError):
    """The server does not answer, for now."""


def join(config: Config, file: Path, count: int) -> None:
    """Work until a signal says to stop, or until the server would no longer have these workers."""
    invitation = Invitation.read(file)
    # redis-py always trusts the system's authorities too, so the invitation is to stand for them.
    os.environ.update(SSL_CERT_FILE=str(file), SSL_CERT_DIR=os.devnull)
    with until_signalled(), connect(invitation.url(VISITOR)) as visitor:
        agree = partial(_agree, visitor, invitation, Terms.of(config))
        terms = agree()
        while True:
            settings = replace(terms.apply_to(config), redis_url=invitation.url(terms.user))
            if settings.max_sandbox_mb < terms.settings["max_sandbox_mb"]:
                raise ServerError(
                    f"The server allows a seat {terms.settings['max_sandbox_mb']} MB, which"
                    " CARDHOCKEY_SANDBOX_TOTAL_MB leaves no room for here. Raise that."
                )
            _prepare_sandbox(settings)
            with Supervisor() as supervisor:
                start_workers(supervisor, settings, Workers(0, 0, count))
                log.info("Joined %s with %d background workers.", invitation.address, count)
                terms = _await_other_terms(supervisor, agree, terms)
            log.info("The server's settings have changed, so the workers are started again.")


def _await_other_terms(supervisor: Supervisor, agree: Callable[[], Terms], terms: Terms) -> Terms:
    while True:
        supervisor.keep_running_for(_LOOK_SECONDS)
        with suppress(_Away):  # the workers say so, and go on when it is back
            if (latest := agree()) != terms:
                return latest


def _agree(visitor: redis.Redis, invitation: Invitation, own: Terms) -> Terms:
    """The server's terms, if this machine meets them."""
    where = f"the server at {invitation.address}"
    try:
        stored, asked_at = visitor.get(TERMS_KEY), time.time()
        seconds, microseconds = visitor.time()
    except redis.RedisError as error:
        if any(sign in str(error).lower() for sign in _LOCKED_OUT):
            raise ServerError(
                f"The invitation is not that of {where}, or has been withdrawn. Copy it again."
            ) from None
        raise _Away(
            f"Cannot reach {where}: {str(error).rstrip('.')}. Check that it runs with"
            f" --admit-workers, any firewall, and the address in {invitation.path}."
        ) from None
    if stored is None:
        raise _Away(f"The server at {invitation.address} is still starting. Try again.")
    theirs, now = orjson.loads(stored), seconds + microseconds / 1e6
    for name in ("release", "sandbox_build"):
        if theirs[name] != getattr(own, name):
            raise ServerError(
                f"This machine's {name.replace('_', ' ')} is {getattr(own, name)}, and that of"
                f" {where} is {theirs[name]}. A bot must burn the same fuel on both, so install the"
                " same here."
            )
    if (terms := Terms(**theirs)).hosted_bots != own.hosted_bots:
        raise ServerError(
            f"The hosted bots here are {_listed(own)}, and those of {where} are {_listed(terms)}."
            " Name a copy of its folder with --bots-dir, and install the same packages of bots."
        )
    if (drift := max(asked_at - now, now - time.time())) > _MOST_DRIFT_SECONDS:
        raise ServerError(
            f"This machine's clock is {drift:.0f} s from that of {where}. Keep both right with NTP."
        )
    return terms


def _listed(terms: Terms) -> str:
    return ", ".join(terms.hosted_bots) or "none"


def _prepare_sandbox(config: Config) -> None:
    """Workers that had to wait for it would take tasks meanwhile, and hold them up."""
    if config.uploads:
        try:
            with Sandbox.configured(config) as sandbox:
                build.build(sandbox.cache, partial(log.info, "%s"))
                sandbox.start()
        except build.SandboxUnavailable as error:
            raise ServerError(f"Uploaded bots cannot run on this machine. {error}") from None
