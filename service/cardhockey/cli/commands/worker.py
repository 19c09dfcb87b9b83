import logging

import click

from cardhockey.cli import options
from cardhockey.server import children
from cardhockey.server.stores import check_named_redis
from cardhockey.server.supervisor import Supervisor, until_signalled

log = logging.getLogger(__name__)


@click.command()
@options.redis_url
@options.bots_dir
@options.live_workers
@options.background_workers
def command(
    redis_url: str | None, bots_dir: str | None, live_workers: int, background_workers: int
) -> None:
    """Run only the workers, on a Redis that they share with the API."""
    if live_workers + background_workers == 0:
        raise click.ClickException("--live-workers and --background-workers are both 0.")
    config = options.configure(redis_url, bots_dir)
    with until_signalled(), Supervisor() as supervisor:
        check_named_redis(config)
        children.start_workers(supervisor, config, live_workers, background_workers)
        log.info("Started %d live and %d background workers", live_workers, background_workers)
        supervisor.keep_running()
