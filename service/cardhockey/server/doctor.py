"""Every check of a set-up, for `cardhockey doctor`. None of them changes anything."""

import base64
import os
import shutil
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import httpx

from cardhockey.config import Config
from cardhockey.findings import Finding
from cardhockey.operations import checkup
from cardhockey.runners.uploads import UploadedBots
from cardhockey.server import ServerError
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.local_store import answers
from cardhockey.server.stores import examine, open_folder, redis_errors
from cardhockey.server.supervisor import Supervisor
from cardhockey.service import Service
from cardhockey.store import disk, requirements
from cardhockey.store.connection import connect, describe
from cardhockey.store.troubles import NO_DISK, NO_MEMORY

_LOW_BYTES = 500_000_000
_MUCH_MEMORY = 0.75  # of `maxmemory`

_STOPPED = Finding(
    "workers",
    "warning",
    "The server is not running, so its workers and its public URL were not checked.",
    "Start it with `cardhockey serve`, and check again.",
)


def diagnose(config: Config, folder: DataFolder | None) -> Iterator[Finding]:
    """Of the store in this folder, or else of the Redis that is named."""
    running, uploads = True, UploadedBots(config)
    with ExitStack() as stack:
        try:
            if folder:
                yield _disk(folder.path)
                url = folder.url(stack.enter_context(Supervisor()).scratch)
                running = answers(url)
                config = replace(config, redis_url=url if running else _copy_of(stack, folder))
            with redis_errors(config):
                db = stack.enter_context(connect(config.redis_url))
                yield from _store(Service(config, db), folder, running)
                service = Service(replace(config, wait_for_replicas=0), db)  # it only reads
                service.db.stored_format()
                yield from checkup.workers(service) if running else [_STOPPED]
                yield from checkup.machines(service) if running else ()
                yield checkup.parked_jobs(service)
                yield checkup.sandbox(uploads, service)
        except ServerError as error:
            yield Finding("store", "problem", str(error), "Mend that first, and check again.")
            yield checkup.sandbox(uploads, None)
    if running:
        yield check_public_url(config)


def _copy_of(stack: ExitStack, folder: DataFolder) -> str:
    """Start a store on a copy of the data, since even starting one writes to its files."""
    if folder.is_in_use():
        raise ServerError(
            f"A server is using {folder.path}, but its store does not answer. It may be loading"
            f" its data. If not, the reason is in the server's log or in {folder.redis_log}."
        )
    if not folder.has_data():
        raise ServerError(
            f"There is no Card Hockey data in {folder.path}. Name the store with --data-dir or"
            " --redis-url, or make one with `cardhockey serve`."
        )
    try:
        copy = DataFolder(Path(stack.enter_context(tempfile.TemporaryDirectory("-doctor"))))
        if folder.redis_files.exists():
            shutil.copytree(folder.redis_files, copy.redis_files)
        else:
            for each in folder.embedded_files():
                shutil.copy(each, copy.path)
    except OSError:
        raise ServerError(
            f"The data in {folder.path} cannot be copied, to be looked at. Run this as the"
            " server's user, and set TMPDIR to a folder with room."
        ) from None
    try:
        return open_folder(stack, copy, create=False)
    except ServerError as error:
        reason = str(error)
        if copy.redis_log.name in reason:  # which is about to be removed
            last = copy.redis_log.read_text(errors="replace").strip().rpartition(" # ")[2]
            reason = f"Redis cannot load the data in {copy.path}: {last.rstrip('.')}."
        raise ServerError(reason.replace(str(copy.path), str(folder.path))) from None


def _store(service: Service, folder: DataFolder | None, running: bool) -> Iterator[Finding]:
    db, config = service.db.redis, service.config
    known = requirements.facts(db)
    where = str(folder.path) if folder else describe(config.redis_url)
    yield Finding("store", "ok", f"{where} {'answers' if running else 'can be opened'}.")
    if folder is None:
        yield from examine(db, config)
        yield _memory(known, " Its disk cannot be seen from here.")
    else:
        embedded = Finding("version", "ok", "The embedded store, fakeredis.")
        yield requirements.version(known) if folder.redis_files.exists() else embedded
        yield from (requirements.persistence(known), requirements.eviction(known))
        if running and folder.redis_files.exists():
            yield _memory(known)
    if running:
        yield checkup.writes(service)


def _disk(folder: Path) -> Finding:
    finding = partial(Finding, "space")
    nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
    free = shutil.disk_usage(nearest).free
    found = f"The data folder's disk has {free / 1e6:,.0f} MB free"
    if disk.is_full(nearest):
        return finding("problem", f"{found}, which is too little to write.", NO_DISK.advice)
    # To shorten its log, Redis writes all its data out afresh.
    if free < max(_LOW_BYTES, _size_of(DataFolder(folder).redis_files)):
        return finding("warning", f"{found}.", "Free some space before it runs out.")
    return finding("ok", f"{found}.")


def _size_of(files: Path) -> int:
    with suppress(OSError):
        return sum(each.stat().st_size for each in files.rglob("*"))
    return 0


def _memory(known: dict[str, Any], unseen: str = "") -> Finding:
    finding = partial(Finding, "space")
    if "kvrocks_version" in known:
        free = known["disk_capacity"] - known["used_disk_size"]
        found = f"Kvrocks's disk has {free / 1e6:,.0f} MB free."
        if free < _LOW_BYTES:
            return finding("warning", found, "Free some space before it runs out.")
        return finding("ok", found)
    if "used_memory" not in known:
        return finding("warning", "Redis does not show its memory.", "Watch it, or allow INFO.")
    if "err" in (known.get("aof_last_write_status"), known.get("aof_last_bgrewrite_status")):
        return finding("problem", "Redis's last write to its disk failed.", NO_DISK.advice)
    used, limit = known["used_memory"], known.get("maxmemory")
    found = f"Redis uses {used >> 20:,} MB of memory"
    if not limit:
        return finding("ok", f"{found}, with no limit.{unseen}")
    found += f", of {limit >> 20:,} MB allowed."
    if requirements.is_nearly_full(known):
        return finding("problem", f"{found} Nothing new can begin.", NO_MEMORY.advice)
    if used > _MUCH_MEMORY * limit:
        return finding("warning", found, NO_MEMORY.advice)
    return finding("ok", f"{found}{unseen}")


_PATIENCE_SECONDS = 5.0
_SETTING = "CARDHOCKEY_PUBLIC_URL"

_of_url = partial(Finding, "public_url")


def check_public_url(config: Config) -> Finding:
    """It asks that address alone: it follows no redirect, and uses no proxy."""
    if not (url := config.public_url.rstrip("/")):
        return _of_url("ok", f"{_SETTING} is not set, so links use the address of each request.")
    trusted = ssl.create_default_context()
    try:
        with httpx.Client(
            base_url=url, timeout=_PATIENCE_SECONDS, verify=trusted, trust_env=False
        ) as http:
            return _check_pages(http, url) or _check_socket(http, url)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        found = f"{url} cannot be reached from here: {str(error).rstrip('.') or 'no answer'}."
        return _of_url("problem", found, f"Check {_SETTING}, the proxy and its certificate.")


def _check_pages(http: httpx.Client, url: str) -> Finding | None:
    answer = http.get("/v1/server")
    if answer.has_redirect_location:
        found = f"{url} redirects to {answer.headers['Location'].removesuffix('/v1/server')}."
        return _of_url("problem", found, f"Set {_SETTING} to the final address.")
    if "X-Request-ID" not in answer.headers:
        found = f"{url} answers {answer.status_code}, and not from Card Hockey."
        advice = f"Check {_SETTING}, and that the proxy passes that path on to a running server."
        return _of_url("problem", found, advice)
    if answer.status_code == httpx.codes.NOT_FOUND:
        found = f"{url} reaches Card Hockey, but at a path that it does not know."
        return _of_url("problem", found, f"Check the path in {_SETTING} and in the proxy.")
    return None


def _check_socket(http: httpx.Client, url: str) -> Finding:
    """The server looks at the upgrade first and the token second, so no account is needed."""
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
    }
    with http.stream("GET", "/v1/me/socket", headers=upgrade) as answer:
        status = answer.status_code
    if status == httpx.codes.UNAUTHORIZED:
        return _of_url("ok", f"{url} leads to Card Hockey, and passes on socket upgrades.")
    if status in (httpx.codes.SERVICE_UNAVAILABLE, httpx.codes.TOO_MANY_REQUESTS):
        found = f"{url} leads to Card Hockey, which answers {status} to a socket just now."
        return _of_url("warning", found, "Mend any other problem, and check again.")
    found = f"{url} leads to Card Hockey, but a socket's upgrade does not get through ({status})."
    advice = "Have the proxy use HTTP/1.1, and pass on the Upgrade and Connection headers."
    return _of_url("problem", found, advice)
