"""Players and their settings."""

from collections.abc import Hashable, Iterable

from cardhockey.accounts.rules.players import DEFAULT_SETTINGS, Profile, clean_name
from cardhockey.accounts.use_cases import limits
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.refusals import NotFound, RegistrationClosed
from cardhockey.service import Service
from cardhockey.store.database import Write, even_when_full


def register(service: Service, name: str, *, bot: bool, address: str) -> tuple[Json, str]:
    """Open an account for someone who asks over HTTP."""
    if not service.config.open_registration:
        raise RegistrationClosed("Registration is closed here. Ask the operator for a token.")
    name = clean_name(name, service.config.max_name_length)
    limits.spend(service, "registrations", address, service.config.registrations_per_hour)
    return open_account(service, name, bot=bot)


def open_account(service: Service, name: str, *, bot: bool = False) -> tuple[Json, str]:
    """A new account and its token, which is shown this once. No quota applies."""
    opened, token, writes = draft_account(service, name, bot=bot)
    service.db.write(writes)
    return opened, token


def draft_account(
    service: Service, name: str, *, bot: bool, token: str = ""
) -> tuple[Json, str, list[Write]]:
    """An account and its token, which exist once the caller has run the commands."""
    fields = {
        "name": clean_name(name, service.config.max_name_length),
        "avatar": "robot" if bot else DEFAULT_SETTINGS["avatar"],
        "bot": bot,
        "created_at": service.now(),
    }
    player, token, writes = service.players.draft(fields, token)
    return {"id": player, **DEFAULT_SETTINGS, **fields}, token, writes


def account(service: Service, player: str) -> Json:
    found = service.players.get(player)
    if found is None:
        raise NotFound("No player has that id.")
    return {"id": player, **DEFAULT_SETTINGS, **found}


def profiles(
    service: Service, players: Iterable[str], *, recent: bool = False
) -> dict[str, Profile]:
    """Of those who still have an account. `recent` ones may have been read a moment ago."""
    if recent:
        return service.players.recent_profiles(frozenset(players))
    return service.players.profiles(players)


def names_stamp(service: Service) -> Hashable:
    """What was made from profiles may be used again for as long as this stays the same."""
    return service.players.stamp


def change_settings(service: Service, player: str, changes: Json) -> Json:
    if "name" in changes:
        changes = {**changes, "name": clean_name(changes["name"], service.config.max_name_length)}
    while True:
        seen = account(service, player)
        changed = seen | changes
        if changed["home_country"] == changed["away_country"]:
            side = "away_country" if "away_country" in changes else "home_country"
            raise Invalid(side, "the two sides must be different countries")
        if service.players.update(player, seen, changes):
            return changed


@even_when_full()
def delete_account(service: Service, player: str) -> None:
    """The account goes last: if this is cut short, its token still works to ask again."""
    for react in service.reactions.account_deleted:
        react(service, player)
    service.players.delete(player)
