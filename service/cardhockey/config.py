"""Every setting of the service. The field `max_streams` is the variable CARDHOCKEY_MAX_STREAMS."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, get_args

DAY_MS = 24 * 3600 * 1000

_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}
_EXPECTED = {bool: "on or off", int: "a whole number, 0 or more", float: "a number, 0 or more"}


class ConfigError(Exception):
    """A variable holds something that its setting cannot be."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    redis_url: str = field(default="", repr=False)  # it may hold a password
    key_prefix: str = "cardhockey"
    # How many, at least, must hold a write before it is confirmed. None is 1 with Sentinels, else 0
    wait_for_replicas: int | None = None
    allow_data_loss: bool = False  # on runs on a Redis that is known to lose confirmed writes
    metrics_token: str = field(default="", repr=False)  # with none, there is no /metrics
    log_format: str = "text"
    log_level: str = "info"
    trusted_proxies: int = 0  # how many proxies in front add to X-Forwarded-For
    open_registration: bool = True
    public_url: str = ""  # where other devices reach this server, for invitation links
    tournament_workers: int = 2  # how many workers one tournament may keep busy

    warm_up: bool = True  # off leaves loading the expert to its first move in each worker
    bots_dir: str = ""
    bot_move_seconds: float = 1.0
    bot_memory_mb: int = 1024

    uploads: bool = True  # off builds no sandbox, and runs no uploaded bot
    sandbox_cache: str = ""  # the folder for its build
    sandbox_wrapper: str = ""  # a command to put in front of its process, such as bubblewrap
    max_move_fuel: int = 25_000_000_000  # this and the next bound an organiser's budget
    max_sandbox_mb: int = 512
    max_bot_logs_mb: int = 16  # for an account
    bot_log_days: float = 30.0

    absent_seconds: float = 30.0  # play must wait this long for a seat before it is handed over
    stall_seconds: float = 0.25  # a longer pause of the API is given back to players; 0 is off
    skippy_seconds: float = 5.0
    idle_days: float = 30.0
    retention_days: float = 0.0  # 0 keeps finished matches for ever
    tournament_retention_days: float = 0.0  # tournaments are kept this long, if it is longer
    feed_notices: int = 5_000  # in one account's feed
    feed_days: float = 30.0
    heartbeat_seconds: float = 8.0
    slow_reader_seconds: float = 20.0

    max_body_bytes: int = 65_536
    max_replay_bytes: int = 2_097_152
    max_json_depth: int = 16
    max_name_length: int = 40
    max_seed_length: int = 256
    max_wait_seconds: int = 60
    max_streams: int = 10_000  # streams and long polls in one API process
    max_tournament_entrants: int = 512
    max_tournament_matches: int = 100_000
    ladder_pairs_to_settle: int = 100
    ladder_final_matches: int = 400  # for each finalist, as nearly as the limits allow

    rate_limits: bool = True  # off lifts all of the following
    max_streams_per_player: int = 200  # in one API process
    max_streams_per_address: int = 2_000  # in one API process, without a token
    max_open_matches: int = 200
    max_open_tournaments: int = 20
    max_tokens: int = 50
    requests_per_minute: int = 6_000  # for a player, or without a token for an address
    registrations_per_hour: int = 600  # for an address
    roster_accounts_per_hour: int = 2_000  # for an organiser
    storage_mb_per_day: float = 1_000
    matches_per_hour: int = 3_600
    imports_per_hour: int = 600
    analyses_per_hour: int = 120
    uploads_per_hour: int = 120
    roster_uploads_per_hour: int = 1_000  # for an organiser, on behalf of others
    ladder_entries_per_day: int = 10  # for a member of one ladder
    max_submissions_mb: int = 64  # for an account

    def __post_init__(self) -> None:
        # Sentinels will promote a replica, so it must hold whatever was confirmed.
        scheme = self.redis_url.partition("://")[0].lower()
        if self.wait_for_replicas is None and scheme.endswith("+sentinel"):
            object.__setattr__(self, "wait_for_replicas", 1)

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> "Config":
        values: dict[str, Any] = {"redis_url": env.get("REDIS_URL", "").strip()}
        for setting in fields(cls):
            variable = variable_of(setting.name)
            if text := env.get(variable, "").strip():
                kind, *_ = get_args(setting.type) or [setting.type]
                values[setting.name] = _parse(kind, variable, text)
        return cls(**values)

    def to_env(self) -> dict[str, str]:
        """The variables that give a child process these same settings."""
        values = {variable_of(each.name): getattr(self, each.name) for each in fields(self)}
        return {name: "" if value is None else str(value) for name, value in values.items()}


def typed_path(text: str | Path) -> Path:
    """A path with its `~` expanded. pathlib would raise for a `~name` that is no user's."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def variable_of(setting: str) -> str:
    return f"CARDHOCKEY_{setting.upper()}"


def _parse(kind: Any, variable: str, text: str) -> Any:
    if kind is str:
        return text
    try:
        value = _SWITCH[text.lower()] if kind is bool else kind(text)
        if value >= 0 and math.isfinite(value):
            return value
    except (KeyError, ValueError, OverflowError):
        pass
    raise ConfigError(f"{variable} is {text!r}, but must be {_EXPECTED[kind]}.")
