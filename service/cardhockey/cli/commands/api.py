import click

from cardhockey.cli import options
from cardhockey.server.launch import Api, run_api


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
    run_api(options.configure(redis_url, bots_dir), Api(host or "127.0.0.1", port, api_processes))
