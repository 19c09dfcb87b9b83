import logging

import click

from cardhockey.cli import options
from cardhockey.server import children
from cardhockey.server.addresses import listen, local_url
from cardhockey.server.stores import check_named_redis
from cardhockey.server.supervisor import Supervisor, until_signalled

log = logging.getLogger(__name__)


@click.command()
@options.host
@options.port
@options.redis_url
@options.bots_dir
@options.api_processes
def command(
    host: str | None, port: int, redis_url: str | None, bots_dir: str | None, api_processes: int
) -> None:
    """Run only the API, on a Redis that it shares with workers."""
    config = options.configure(redis_url, bots_dir)
    with until_signalled(), Supervisor() as supervisor, listen(host or "127.0.0.1", port) as socket:
        check_named_redis(config)
        children.start_api(supervisor, config, socket, api_processes)
        children.await_api(supervisor)
        log.info("The API is ready at %s", local_url(socket))
        supervisor.keep_running()
