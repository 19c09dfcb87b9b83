from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from cardhockey.cli import options
from cardhockey.cli.banner import show_banner, where_data_lives
from cardhockey.server import children
from cardhockey.server.addresses import lan_urls, listen
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.local_store import start_local_store
from cardhockey.server.stores import check_format, check_named_redis
from cardhockey.server.supervisor import Supervisor, until_signalled
from cardhockey.store.connection import describe


@click.command()
@options.host
@options.port
@options.lan
@options.data_dir
@options.redis_url
@options.bots_dir
@options.api_processes
@options.live_workers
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
    background_workers: int,
) -> None:
    """Run the API and the workers, until Ctrl-C or SIGTERM.

    With no Redis named, it keeps the data in a folder: in a private Redis if redis-server or
    valkey-server is installed, and otherwise in an embedded store that is saved every minute.
    """
    config = options.configure(redis_url, bots_dir)
    folder = None if config.redis_url else DataFolder.at(data_dir)
    with until_signalled(), ExitStack() as stack:
        locks = (stack.enter_context(folder.locked()),) if folder else ()
        supervisor = stack.enter_context(Supervisor(locks))
        listener = stack.enter_context(listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port))
        if folder:
            store = start_local_store(supervisor, folder, *locks)
            config, data = replace(config, redis_url=store.url), where_data_lives(folder, store)
            check_format(config)
        else:
            check_named_redis(config)
            data = f"Redis at {describe(config.redis_url)}"
        if lan and not config.public_url:
            config = replace(config, public_url=next(iter(lan_urls(listener)), ""))
        children.start_api(supervisor, config, listener, api_processes)
        children.start_workers(supervisor, config, live_workers, background_workers)
        children.await_api(supervisor)
        if live_workers:
            children.await_live_worker(supervisor, config)
        show_banner(config, listener, data, lan=lan)
        supervisor.keep_running()
