import click

from cardhockey.cli import options
from cardhockey.server.launch import Workers, run_workers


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
    run_workers(options.configure(redis_url, bots_dir), Workers(live_workers, background_workers))
