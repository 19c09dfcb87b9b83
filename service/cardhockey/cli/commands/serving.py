"""`cardhockey serve`, its two halves `api` and `worker`, and `join` for further machines."""

import sys
from pathlib import Path
from typing import Any

import click

from cardhockey.cli import options
from cardhockey.config import typed_path
from cardhockey.server import joining
from cardhockey.server.launch import Api, Started, Workers, run_api, run_service, run_workers
from cardhockey.server.local_store import HOW_TO_INSTALL
from cardhockey.store.connection import describe


@click.command()
@options.host
@options.port
@options.lan
@options.admit_workers
@options.data_dir
@options.redis_url
@options.bots_dir
@options.api_processes
@options.workers
def serve(
    host: str | None,
    port: int,
    lan: bool,
    admit_workers: str | None,
    data_dir: Path | None,
    redis_url: str | None,
    bots_dir: str | None,
    api_processes: int,
    **counts: Any,
) -> None:
    """Run the API and the workers, until Ctrl-C or SIGTERM.

    With no Redis named, it keeps the data in a folder: in a private Redis if redis-server or
    valkey-server is installed, and otherwise in an embedded store.
    """
    run_service(
        options.configure(redis_url, bots_dir),
        Api(host or ("0.0.0.0" if lan else "127.0.0.1"), port, api_processes),
        _workers(**counts),
        data_dir=data_dir,
        lan=lan,
        admit_at=admit_workers,
        on_ready=_show_banner,
    )


@click.command()
@options.host
@options.port
@options.redis_url
@options.bots_dir
@options.api_processes
def api(
    host: str | None, port: int, redis_url: str | None, bots_dir: str | None, api_processes: int
) -> None:
    """Run only the API, on a Redis that it shares with workers."""
    run_api(options.configure(redis_url, bots_dir), Api(host or "127.0.0.1", port, api_processes))


@click.command()
@options.redis_url
@options.bots_dir
@options.workers
def worker(redis_url: str | None, bots_dir: str | None, **counts: Any) -> None:
    """Run only the workers, on a Redis that they share with the API."""
    if not any(counts.values()):
        raise click.ClickException("--live-workers and --background-workers are both 0.")
    run_workers(options.configure(redis_url, bots_dir), _workers(**counts))


@click.command()
@click.argument("invitation", type=click.Path(path_type=Path, readable=False))
@options.bots_dir
@options.joining_workers
def join(invitation: Path, bots_dir: str | None, background_workers: int) -> None:
    """Play contests and check uploads for a server on another machine, until Ctrl-C or SIGTERM.

    INVITATION is a copy of the file that `serve --admit-workers` writes. The workers take their
    settings from the server. It exits with 1 if this machine's release, sandbox build, hosted bots
    or clock differ from the server's, now or later.
    """
    file = typed_path(invitation).absolute()
    joining.join(options.configure(None, bots_dir), file, background_workers)


def _workers(live_workers: int, hosted_workers: int | None, background_workers: int) -> Workers:
    return Workers.of(live_workers, hosted_workers, background_workers)


def _where_data_lives(started: Started) -> str:
    if not (store := started.store):
        return f"Redis at {describe(started.config.redis_url)}"
    if not store.embedded:
        return f"{store.folder} (a private Redis: each move is on disk before it is answered)"
    return (
        f"{store.folder} (the embedded store: each move is on disk before it is answered)\n"
        f"For a busy server, install Redis: {HOW_TO_INSTALL}.\n"
        "The next start moves this data into it."
    )


def _show_banner(started: Started) -> None:
    config, url, phones = started.config, started.url, started.phone_urls
    rows = {"Play": f"{url}/", "API": f"{url}/docs", "Data": _where_data_lives(started)}
    if phones is not None:
        rows["Phones"] = "\n".join(phones) or "None can reach it. Check the network, and --host."
    if phones and config.open_registration:
        rows["Phones"] += "\nAnyone on these networks can connect and make an account."
    if started.invitation:
        rows["Join"] = f"Copy {started.invitation} to another machine,\nand run there: "
        rows["Join"] += f"cardhockey join {started.invitation.name}"
    if config.open_registration:
        rows["Try"] = f"""curl {url}/v1/players -d '{{"name": "Ada"}}'"""
    else:
        rows["Try"] = f"curl {url}/v1/catalog\nRegistration is closed: see `cardhockey admin`."
    lines = [f"Card Hockey is ready at {url}", ""]
    lines += [f"  {name:8}" + text.replace("\n", "\n" + " " * 10) for name, text in rows.items()]
    click.echo("\n".join([*lines, "", "Ctrl-C stops it."]))
    if phones and sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8":
        import segno

        segno.make_qr(phones[0]).terminal(compact=True)
