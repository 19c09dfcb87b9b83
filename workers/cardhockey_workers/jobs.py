"""The use case behind each kind of task. It takes an id, and returns when to run again, if ever."""

from collections.abc import Callable

from cardhockey.accounts.use_cases import feed
from cardhockey.ladders.jobs.directing import direct as direct_ladder
from cardhockey.ladders.jobs.playing import play as play_ladder
from cardhockey.matches.jobs import packing
from cardhockey.matches.use_cases import analyses
from cardhockey.operations import refreshing, retention
from cardhockey.service import Service
from cardhockey.submissions.jobs import run_check
from cardhockey.tournaments.jobs import batches, digesting, directing
from cardhockey.tournaments.jobs.purging import purge

JOBS: dict[str, Callable[[Service, str], int | None]] = {
    "analysis": analyses.run_analysis,
    "retention": lambda service, _: retention.retire_old_matches(service),
    "feeds": lambda service, _: feed.drop_old_notices(service),
    "packing": lambda service, _: packing.pack_old_matches(service),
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
