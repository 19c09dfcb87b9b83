"""The use case behind each kind of task. It takes an id, and returns when to run again, if ever."""

from collections.abc import Callable

from cardhockey.app import analyses, feed, refreshing, upkeep
from cardhockey.app.ladders.directing import direct as direct_ladder
from cardhockey.app.ladders.playing import play as play_ladder
from cardhockey.app.service import Service
from cardhockey.app.submissions.uploading import run_check
from cardhockey.app.tournaments import batches, digesting, directing
from cardhockey.app.tournaments.upkeep import purge

JOBS: dict[str, Callable[[Service, str], int | None]] = {
    "analysis": analyses.run_analysis,
    "retention": lambda service, _: upkeep.retire_old_matches(service),
    "feeds": lambda service, _: feed.drop_old_notices(service),
    "packing": lambda service, _: upkeep.pack_old_matches(service),
    "refresh": refreshing.refresh,
    "tournament": directing.direct,
    "pairing": directing.pair,
    "digest": digesting.digest,
    "batch": batches.play_batch,
    "purge": purge,
    "ladder": direct_ladder,
    "ladder-play": play_ladder,
    "check": run_check,
}
