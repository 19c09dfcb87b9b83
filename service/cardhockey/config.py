"""Every setting of the service. The field `max_streams` is the variable CARDHOCKEY_MAX_STREAMS."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, get_args

DAY_MS = 24 * 3600 * 1000
LEAST_SANDBOX_MB = 256  # its process, a seat with the usual budget, and a few that are idle

_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}
_EXPECTED = {bool: "on or off", int: "a whole number, 0 or more", float: "a number, 0 or more"}


class ConfigError(Exception):
    """A variable holds something that its setting cannot be."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    """`scripts/reference` makes a page of these headings and descriptions."""

    # The store
    redis_url: str = field(default="", repr=False)
    """Your own Redis. `REDIS_URL` is read too. With neither, `serve` runs a store itself."""
    key_prefix: str = "cardhockey"
    """What the server's Redis keys start with. Servers with different prefixes can share one Redis,
    as long as no prefix extends another after a colon, as `hockey:test` does `hockey`."""
    wait_for_replicas: int | None = None
    """How many of Redis's replicas, at least, must hold a write before it is confirmed. Unless it
    is set, that is 1 with a Sentinel URL, and otherwise 0."""
    allow_data_loss: bool = False
    """With `on`, the server runs on a Redis whose settings can lose confirmed writes."""
    store_mb: int = 0
    """The most memory for the private Redis. With 0 that is half of the machine's, or of its
    container's. Past nine tenths of it, nothing new can begin."""
    retention_days: float = 0.0
    """How long the events of a finished match are kept. 0 means for ever."""
    tournament_retention_days: float = 0.0
    """How long retention keeps a contest's standings, if that is to be longer than its matches."""

    # The server
    public_url: str = ""
    """The address at which others reach the server, for invitations and shared links. It may have a
    sub-path. Without it, links are made from the `Host` of each request."""
    trusted_proxies: int = 0
    """How many proxies stand in front of the server and add to `X-Forwarded-For`. With 0 that
    header is ignored, so every request that a proxy passes on seems to come from the proxy."""
    open_registration: bool = True
    """With `off`, only the operator can open accounts."""
    metrics_token: str = field(default="", repr=False)
    """The secret that opens `/metrics`. Without one there are no metrics."""
    log_format: str = "text"
    """Either `text` or `json`."""
    log_level: str = "info"
    """One of `debug`, `info`, `warning` and `error`."""
    tournament_workers: int = 0
    """How many workers one tournament or ladder may keep busy. With 0, every background worker."""
    warm_up: bool = True
    """Whether live workers load the `expert` bot when they start. With `off` they start sooner and
    use less memory, but each one stalls for some seconds at its first `expert` move."""

    # Signing in through an OpenID Connect provider
    oidc_issuer: str = ""
    """The provider's issuer URL. Without one, people sign in only with passwords and links."""
    oidc_client_id: str = ""
    """The id under which this server is registered there."""
    oidc_client_secret: str = field(default="", repr=False)
    """Its secret, unless it is registered as a public client."""
    oidc_name: str = ""
    """What the sign-in button calls the provider. Unless it is set, that is the issuer's host."""
    oidc_scopes: str = "openid email"
    """The scopes to ask for. Add whichever one gives the id claim."""
    oidc_id_claim: str = ""
    """A claim that holds the id by which rosters know a student. Name only one that people cannot
    change themselves. A verified `email` is matched in any case."""

    # Hosted bots
    bots_dir: str = ""
    """A folder of bots to host. They run as the server's user, outside the sandbox."""
    bot_move_seconds: float = 1.0
    """A hosted bot's time for a move. 0 means no limit."""
    bot_memory_mb: int = 1024
    """A hosted bot's memory for each seat. 0 means no limit."""

    # Uploaded bots
    uploads: bool = True
    """With `off`, no sandbox is built and no uploaded bot runs. Uploads get 403
    `uploads_unavailable`, and matches that have an uploaded bot wait."""
    sandbox_cache: str = ""
    """The folder for the sandbox's build. Unless it is set, that is `cardhockey/sandbox` under
    `XDG_CACHE_HOME` or `~/.cache`."""
    sandbox_wrapper: str = ""
    """A command to put around the sandbox's process, such as bubblewrap, quoted as in a shell."""
    sandbox_total_mb: int = 0
    """The most memory that the sandboxes of one `serve` or `worker` hold together, at least 256.
    With 0 that is a quarter of the machine's, or of its container's, but at least 1,024."""
    max_move_fuel: int = 25_000_000_000
    """The most fuel for a move that an organiser may give uploaded bots."""
    max_sandbox_mb: int = 512
    """The most memory for a seat that an organiser may give them. It is lowered to 128 less than
    the sandboxes' total, if that is set."""
    max_bot_logs_mb: int = 16
    """The room for the logs of one player's submissions. The oldest make way for new ones."""
    bot_log_days: float = 30.0
    """How long such a log is kept."""

    # Waiting
    absent_seconds: float = 30.0
    """How long play must wait for a seat before the others may hand it to a bot. Ending the match,
    or starting it without its creator, takes four times as long. Keep it at 10 or more, because a
    browser shows that it is there only every few seconds."""
    stall_seconds: float = 0.25
    """If an API process pauses for longer than this, the time is given back to players who are on a
    clock. With 0, only outages are given back."""
    skippy_seconds: float = 5.0
    """How long a bot that is dealer waits for Skippy to clean the ice."""
    idle_days: float = 30.0
    """How long a match may go without an event before it is abandoned, or is removed if it never
    started."""
    heartbeat_seconds: float = 8.0
    """The time between the comment lines that keep an event stream alive, and between the pings on
    a quiet socket."""
    slow_reader_seconds: float = 20.0
    """How long a client may stop reading a socket, a stream or a download before it is cut off. It
    has as long to answer a socket's ping."""
    max_wait_seconds: int = 60
    """How long a long poll may wait. A longer `wait` is cut to this."""

    # Limits on size
    max_body_bytes: int = 65_536
    """The size of a JSON body, or of a message on the socket."""
    max_replay_bytes: int = 2_097_152
    """The size of an uploaded replay or roster. A replay from this server is 20 to 100 KB."""
    max_json_depth: int = 16
    """How deeply a JSON body may nest."""
    max_name_length: int = 40
    """The characters in a name."""
    max_seed_length: int = 256
    """The characters in a seed."""
    max_streams: int = 10_000
    """The sockets, streams, long polls and downloads that are open in one API process."""
    max_uploading_mb: int = 1_024
    """The uploads that one API process holds on disk while they arrive or wait their turn. The
    folder is `TMPDIR`, or else `/var/tmp`. One of up to 64 KB does not count."""
    feed_notices: int = 5_000
    """How many notices an account's feed keeps."""
    feed_days: float = 30.0
    """How long it keeps them."""
    max_tournament_entrants: int = 512
    """The entrants of a tournament, and the members of a ladder."""
    max_tournament_matches: int = 100_000
    """The matches of a tournament."""
    ladder_pairs_to_settle: int = 100
    """The pairs after which a version on a new ladder stops being provisional."""
    ladder_baseline_pairs: int = 100
    """The pairs that each version plays against each baseline at the close, by default."""
    ladder_final_matches: int = 400
    """The matches for each version in a ladder's final, unless its organiser chooses."""

    # Quotas for one player or one network address
    rate_limits: bool = True
    """With `off`, all the quotas below are lifted, which is useful for load tests."""
    max_streams_per_player: int = 200
    """The streams that one player has open, in one API process."""
    max_streams_per_address: int = 2_000
    """The streams that one address has open without a token, in one API process."""
    max_uploading_mb_per_player: int = 256
    """The uploads that one player has on their way, in one API process."""
    max_open_matches: int = 200
    """The unfinished matches that a player created or sits in."""
    max_open_tournaments: int = 20
    """The unfinished tournaments that a player organises, and as many open ladders."""
    max_tokens: int = 50
    """The tokens of a player."""
    requests_per_minute: int = 6_000
    """The requests from one player, or from one address without a token, in one API process."""
    registrations_per_hour: int = 600
    """The accounts that are opened from one address."""
    roster_accounts_per_hour: int = 2_000
    """The accounts that one organiser's rosters open. They do not count as registrations."""
    links_per_hour: int = 5_000
    """The sign-in links that one of a contest's staff makes."""
    storage_mb_per_day: float = 1_000
    """What one account makes the server store in a day."""
    matches_per_hour: int = 3_600
    """The matches that one player creates, including branches and rematches."""
    imports_per_hour: int = 600
    """The replays that one player imports."""
    analyses_per_hour: int = 120
    """The new analyses that one player or one address asks for."""
    uploads_per_hour: int = 120
    """The new submissions of one player."""
    roster_uploads_per_hour: int = 1_000
    """The submissions that one organiser uploads for others."""
    ladder_entries_per_day: int = 10
    """The new versions of one member on one ladder in 24 hours. Rejected ones do not count."""
    max_submissions_mb: int = 64
    """The files of one player's submissions, each of which counts as at least 64 KB. Past this, an
    upload gets 409 `storage_full`."""

    def __post_init__(self) -> None:
        # Sentinels will promote a replica, so it must hold whatever was confirmed.
        scheme = self.redis_url.partition("://")[0].lower()
        if self.wait_for_replicas is None and scheme.endswith("+sentinel"):
            object.__setattr__(self, "wait_for_replicas", 1)
        if 0 < self.sandbox_total_mb < LEAST_SANDBOX_MB:
            raise ConfigError(f"CARDHOCKEY_SANDBOX_TOTAL_MB must be {LEAST_SANDBOX_MB} or more.")
        if self.sandbox_total_mb:
            fits = min(self.max_sandbox_mb, self.sandbox_total_mb - 128)
            object.__setattr__(self, "max_sandbox_mb", fits)
        if self.oidc_issuer and not self.oidc_client_id:
            raise ConfigError(
                "CARDHOCKEY_OIDC_ISSUER is set, so set CARDHOCKEY_OIDC_CLIENT_ID too."
            )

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
