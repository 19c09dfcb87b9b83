"""A start or a deadline as a person types it, and as it is shown back."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

import click

from cardhockey.contests.rules.typed import as_deadline

LOCAL = "local"


def read_time(text: str, zone_name: str | None) -> str:
    """The time as the API takes it. It needs an offset or a zone, unless this machine is on UTC."""
    zone = UTC if zone_name is None else _zone(zone_name)
    try:
        typed = datetime.fromisoformat(as_deadline(text).strip().upper())
        moment = typed if typed.tzinfo else _on_the_clocks_of(zone, typed)
        here, offset = moment.astimezone(), moment.astimezone(zone).utcoffset()
    except (ValueError, OverflowError, OSError):
        raise click.ClickException(
            f'{text[:40]!r} is not a time like "2027-01-10 18:00" or 2027-01-10T18:00:00Z.'
        ) from None
    if zone_name is not None and moment.utcoffset() != offset:
        raise click.ClickException(
            f"{text} has an offset, and it is not that of --time-zone {zone_name}. Give only one."
        )
    if zone_name is None and typed.tzinfo is None and here.utcoffset():
        raise click.ClickException(
            f"{text} could be in UTC, or in {here.tzname()} as this machine's clock is."
            f" Add --time-zone {LOCAL} or --time-zone UTC."
        )
    return moment.isoformat()


def describe_start(starts_at: str, zone_name: str | None) -> str:
    return f"It starts at {describe_time(starts_at, zone_name)}."


def describe_time(time: str, zone_name: str | None) -> str:
    """The time in UTC, and on the clocks of the named zone and this machine where they differ."""
    moment = datetime.fromisoformat(time)
    zones = (UTC, _zone(zone_name or LOCAL), None)
    form = f"%Y-%m-%d %H:%M{':%S' if moment.second else ''} %Z"
    shown = dict.fromkeys(moment.astimezone(zone).strftime(form) for zone in zones)
    return ", which is ".join(shown)


def _zone(name: str) -> tzinfo | None:
    """None is this machine's zone, as it is to `datetime`."""
    wanted = name.strip().lower().replace(" ", "_")
    if wanted == LOCAL:
        return None
    known = {each.lower(): each for each in available_timezones()}
    if wanted not in known:
        raise click.ClickException(
            f"{name[:40]!r} is not a time zone. Give {LOCAL}, UTC or a name like America/New_York."
        )
    return ZoneInfo(known[wanted])


def _on_the_clocks_of(zone: tzinfo | None, typed: datetime) -> datetime:
    first, second = (typed.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    moments = [datetime.fromtimestamp(at, UTC).astimezone(zone) for at in (first, second)]
    if first > second:
        raise click.ClickException(
            f"There is no {typed:%Y-%m-%d %H:%M} in that zone: the clocks go forward past it."
        )
    if first < second:
        raise click.ClickException(
            f"{typed:%Y-%m-%d %H:%M} comes twice in that zone, because the clocks go back."
            f" Give {moments[0].isoformat()} or {moments[1].isoformat()}."
        )
    return moments[0]
