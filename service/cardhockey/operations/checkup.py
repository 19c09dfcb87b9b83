"""What `cardhockey doctor` learns from the store about the service's work. It writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from redis import RedisError

from cardhockey.findings import Finding
from cardhockey.runners.uploads import BUILDING, SWITCHED_OFF, UploadedBots
from cardhockey.service import Service
from cardhockey.store import worker_reports
from cardhockey.store.due import LANES, Lane
from cardhockey.store.troubles import trouble_of
from cardhockey.submissions.rules.state import users_of

_LATE_SECONDS = 10  # for those that players wait for
_WITHOUT_A_WORKER: dict[Lane, str] = {
    "live": "house bots do not move and clocks do not run out",
    "hosted": "hosted and uploaded bots do not move",
    "background": "tournaments, ladders, checks of uploads and retention stand still",
}


def writes(service: Service) -> Finding:
    try:
        service.db.check_writable()
    except RedisError as error:
        if (trouble := trouble_of(error)) is None:
            raise
        return Finding("writes", "problem", *trouble)
    return Finding("writes", "ok", "The store takes writes.")


def workers(service: Service) -> list[Finding]:
    finding, due = partial(Finding, "workers"), service.due
    found = [
        finding(
            "problem",
            f"No {lane} worker is alive, so {harm}.",
            f"Run `cardhockey serve` or `cardhockey worker` with --{lane}-workers of 1 or more.",
        )
        for lane, harm in _WITHOUT_A_WORKER.items()
        if not due.has_worker(lane)
    ]
    if due.has_worker("live") and (late := due.overdue_ms("live") // 1000) > _LATE_SECONDS:
        advice = "See the workers' log, or raise --live-workers."
        found.append(finding("warning", f"A live job has been due for {late:,} s.", advice))
    return found or [finding("ok", "Live, hosted and background workers are alive.")]


def machines(service: Service) -> Iterator[Finding]:
    """Each that has workers. Only on a Redis of the operator's own can their releases differ."""
    alive = worker_reports.workers(service.due)
    is_mixed = len({(each.release, each.sandbox_build) for each in alive}) > 1
    kinds: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for each in alive:
        kinds[each.machine, each.release, each.sandbox_build][each.kind] += 1
    for (machine, release, build), counts in kinds.items():
        has = ", ".join(f"{counts[lane]} {lane}" for lane in LANES if counts[lane])
        found = f"The workers on {machine}: {has}. Release {release}"
        if is_mixed:
            advice = "Install the same on every machine, or a bot's moves may depend on its worker."
            yield Finding("machines", "warning", f"{found}, with {build}.", advice)
        else:
            yield Finding("machines", "ok", f"{found}.")


def parked_jobs(service: Service) -> Finding:
    if not (count := sum(map(service.due.count_parked, LANES))):
        return Finding("jobs", "ok", "No job is parked.")
    return Finding(
        "jobs",
        "problem",
        f"Jobs that failed again and again, and were parked: {count:,}.",
        "`cardhockey admin parked` says why. Mend that, and run it again with --retry.",
    )


def sandbox(uploads: UploadedBots, service: Service | None) -> Finding:
    """The workers' word counts most, since they may have other settings than this process."""
    finding = partial(Finding, "sandbox")
    if service and (service.due.has_worker("hosted") or service.due.has_worker("background")):
        trouble, ready = worker_reports.sandbox_trouble(service.db), True
    else:
        trouble, ready = uploads.foresee_trouble(), uploads.is_ready()
    if not (trouble := trouble or uploads.try_out()):
        return finding("ok", "Uploaded bots can run." if ready else "The next start will build it.")
    if trouble == BUILDING:
        return finding("warning", f"{trouble} Uploaded bots wait for it.", "Give it a few minutes.")
    if trouble == SWITCHED_OFF and not (service and service.submissions.streams.ids()):
        return finding("ok", trouble)
    waiting = count_users(service) if service else 0
    found = f"{trouble} Matches, tournaments and ladders of uploaded bots wait for ever."
    found += f" Matches and tournaments that wait now: {waiting:,}." if waiting else ""
    if trouble == SWITCHED_OFF:
        advice = "Set CARDHOCKEY_UPLOADS=on for the workers, or end whatever waits."
        return finding("problem" if waiting else "warning", found, advice)
    advice = "Mend that, or check CARDHOCKEY_SANDBOX_CACHE and CARDHOCKEY_SANDBOX_WRAPPER."
    return finding("problem", found, advice)


def count_users(service: Service) -> int:
    """How many unfinished matches and tournaments need some uploaded bot."""
    return len(
        {
            place
            for submission_id in service.submissions.streams.ids()
            for users in (service.tournaments, service.matches)
            for place in users.lists.positions(users_of(submission_id))
        }
    )
