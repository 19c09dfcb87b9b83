from pathlib import Path

import click

from cardhockey.cli import options
from cardhockey.cli.banner import show_banner
from cardhockey.server.launch import Api, Workers, run_service


@click.command()
@options.host
@options.port
@options.lan
@options.data_dir
@options.redis_url
@options.bots_dir
@options.api_processes
@options.live_workers
@options.hosted_workers
@options.background_workers
def command(
    host: str | None,
    port: int,
    lan: bool,
    data_dir: Path | None,
    redis_url: str | None,
    bots_dir: str | None,
    api_processes: int,
    live_workers: int,
    hosted_workers: int | None,
    background_workers: int,
) -> None:
    """Run the API and the workers, until Ctrl-C or SIGTERM.

    With no Redis named, it keeps the data in a folder: in a private Redis if redis-server or
    valkey-server is installed, and otherwise in an embedded store.
    """
    run_service(
        options.configure(redis_url, bots_dir),
        Api(host or ("0.0.0.0" if lan else "127.0.0.1"), port, api_processes),
        Workers.of(live_workers, hosted_workers, background_workers),
        data_dir=data_dir,
        lan=lan,
        on_ready=show_banner,
    )
