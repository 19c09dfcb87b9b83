"""Taking an upload in."""

import re
from contextlib import suppress
from hashlib import sha256

from cardhockey.accounts.rules import players
from cardhockey.accounts.use_cases import limits
from cardhockey.accounts.use_cases.players import account
from cardhockey.engine.refusals import Invalid
from cardhockey.offloading import offload, offload_bulk
from cardhockey.refusals import StorageFull, TooLarge, UploadsUnavailable
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.uploads import BUILDING, SWITCHED_OFF, sandbox_games
from cardhockey.service import Service
from cardhockey.store import worker_reports
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.rules import packages, refusals
from cardhockey.submissions.rules.events import CheckRequested, Event, Uploaded
from cardhockey.submissions.rules.state import Stored, Submission, id_for

MAX_NOTE_LENGTH = 500
LEAST_SIZE = 64 << 10  # what a submission counts for, so that their number is limited too


def submit(
    service: Service,
    owner: str,
    file: bytes,
    name: str | None = None,
    ruleset: str | None = None,
    charged_to: str | None = None,
    move_fuel: int | None = None,
    memory_mb: int | None = None,
    filename: str | None = None,
    note: str = "",
) -> tuple[Submission, bool]:
    """The submission, and whether it is new. A worker checks it, for one game or for all.

    It counts against the owner's storage, and against the hourly limit of `charged_to` if someone
    else uploads it for them. A file that the owner has uploaded before costs nothing. Give the
    budget of the contest that it is meant for, and it is checked with that.
    """
    require_sandbox(service, ruleset)
    if name is not None:
        name = players.clean_name(name, service.config.max_name_length)
    note, from_file = clean_note(note), None if name else _name_of_file(service, filename or "")
    games, asked = (ruleset,) if ruleset else sandbox_games(), budget(service, move_fuel, memory_mb)
    wanted = CheckRequested(games, asked.move_fuel, asked.memory_mb, packages.REVISION)
    digest = offload(lambda: sha256(file).hexdigest())
    id_ = id_for(owner, digest)
    while True:
        before = service.submissions.load(id_)
        with suppress(Conflict):  # the same file came twice at once
            if before and not before.deleted:
                return _widen(service, before, wanted, charged_to or owner), False
            check_kind(file)
            _charge(service, owner, charged_to or owner, len(file))
            usual, made_up = budget(service), default_name(service, account(service, owner)["name"])
            uploaded = Uploaded(
                owner=owner,
                name=name or from_file or made_up,
                sha256=digest,
                size=len(file),
                move_fuel=usual.move_fuel,
                memory_mb=usual.memory_mb,
                alias=made_up if from_file else "",
                note=note,
            )
            kept = service.submissions.stage_file(id_, file)
            request = Request([uploaded, wanted], charged_to or owner, None, [kept])
            return service.submissions.commit(id_, before, request).state, True


def require_sandbox(service: Service, ruleset: str | None) -> None:
    if reason := service.uploads.why_unavailable():
        raise UploadsUnavailable(f"{reason} Play with `cardhockey bot run` instead.")
    if ruleset and ruleset not in sandbox_games():
        raise Invalid("ruleset", f"uploaded bots cannot play {ruleset}: the sandbox lacks it")


def hold_up(service: Service) -> str | None:
    """Why uploaded bots cannot play just now, in words for anyone."""
    trouble = service.uploads.why_unavailable() or worker_reports.sandbox_trouble(service.db)
    if trouble in (None, SWITCHED_OFF, BUILDING):
        return trouble
    return "The sandbox does not work on this server. Its operator can run `cardhockey doctor`."


def budget(service: Service, move_fuel: int | None = None, memory_mb: int | None = None) -> Budget:
    """What was asked for, or else the default, within the operator's limits."""

    def chosen(field: str, asked: int | None, limit: int) -> int:
        if asked and asked > limit:
            raise Invalid(field, f"this server allows at most {limit:,}")
        return asked or min(getattr(Budget(), field), limit)

    return Budget(
        chosen("move_fuel", move_fuel, service.config.max_move_fuel),
        chosen("memory_mb", memory_mb, service.config.max_sandbox_mb),
    )


def _widen(service: Service, before: Stored, wanted: CheckRequested, payer: str) -> Stored:
    """It is checked again only for the sake of another game, a larger budget or newer rules."""
    games = tuple(each for each in wanted.rulesets if each not in before.requested)
    fuel, memory = map(max, before.check_budget, (wanted.move_fuel, wanted.memory_mb))
    revision = wanted.revision if before.status == "rejected" else before.revision
    if not games and ((fuel, memory), revision) == (before.check_budget, before.revision):
        return before
    if not games and payer == before.owner:  # or they could keep a contest waiting for ever
        limits.spend(service, "uploads", payer, service.config.uploads_per_hour)
    request = Request[Event]([CheckRequested(games, fuel, memory, revision)], before.owner)
    return service.submissions.commit(before.id, before, request).state


def check_kind(file: bytes) -> None:
    try:
        with suppress(refusals.FaultyPackage):  # which is for the report
            offload_bulk(lambda: packages.read_package(file))
    except refusals.TooLarge as error:
        raise TooLarge(str(error)) from None
    except refusals.UnknownKind as error:
        raise Invalid("body", str(error).rstrip(".")) from None


def _charge(service: Service, owner: str, payer: str, size: int) -> None:
    config = service.config
    held = (each.size for _, each in service.submissions.lists.walk(f"of:{owner}"))
    total = sum(max(each, LEAST_SIZE) for each in (size, *held))
    if config.rate_limits and total > config.max_submissions_mb << 20:
        raise StorageFull(
            f"The limit is {config.max_submissions_mb} MB of submissions for an account."
            " Delete some that you no longer need."
        )
    if payer == owner:
        limits.spend(service, "uploads", owner, config.uploads_per_hour)
    else:
        limits.spend(service, "uploads for others", payer, config.roster_uploads_per_hour)


def clean_note(note: str) -> str:
    return players.clean_name(note, MAX_NOTE_LENGTH, "note") if note.strip() else ""


def _name_of_file(service: Service, path: str) -> str | None:
    """Nobody chose this as a name, so one that will not do is cut short or passed over."""
    longest = service.config.max_name_length
    with suppress(Invalid):
        return players.clean_name(re.split(r"[/\\]", path.rstrip("/"))[-1][:longest], longest)
    return None


def default_name(service: Service, owners_name: str) -> str:
    suffix = "'s bot"
    return owners_name[: service.config.max_name_length - len(suffix)].rstrip() + suffix
