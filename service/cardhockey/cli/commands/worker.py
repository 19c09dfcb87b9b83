import click

from cardhockey.cli import options
from cardhockey.server.launch import Workers, run_workers


@click.command()
@options.redis_url
@options.bots_dir
@options.live_workers
@options.hosted_workers
@options.background_workers
def command(
    redis_url: str | None,
    bots_dir: str | None,
    live_workers: int,
    hosted_workers: int | None,
    background_workers: int,
) -> None:
    """Run only the workers, on a Redis that they share with the API."""
    if not (live_workers or hosted_workers or background_workers):
        raise click.ClickException("--live-workers and --background-workers are both 0.")
    run_workers(
        options.configure(redis_url, bots_dir),
        Workers.of(live_workers, hosted_workers, background_workers),
    )
