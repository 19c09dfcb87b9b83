"""Players and their settings."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

from cardhockey.accounts.rules.keys import Keys, as_handle
from cardhockey.accounts.rules.players import DEFAULT_SETTINGS, Profile, clean_name
from cardhockey.accounts.rules.tokens import Token, Via
from cardhockey.accounts.store.keys import digest_of, new_secret
from cardhockey.accounts.use_cases import limits
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import new_id
from cardhockey.refusals import NotFound, RegistrationClosed
from cardhockey.service import Service
from cardhockey.store.database import Write, even_when_full

# It stands for all that an account ever had, since an older release's revoking ended no others.
ANY_OLD_TOKEN = Token("", "", created_at=0, digest="")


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


def draft_account(service: Service, name: str, *, bot: bool) -> tuple[Json, str, list[Write]]:
    """An account and its token, which exist once the caller has run the commands."""
    service.db.require_room()
    fields = {
        "name": clean_name(name, service.config.max_name_length),
        "avatar": "robot" if bot else DEFAULT_SETTINGS["avatar"],
        "bot": bot,
        "created_at": service.now(),
    }
    player, (secret, token) = new_id(), new_token(service, "first", "opening")
    writes = service.players.draft(player, fields, Keys((token,)))
    return {"id": player, **DEFAULT_SETTINGS, **fields}, secret, writes


def new_token(service: Service, name: str, via: Via) -> tuple[str, Token]:
    """It works once an account has it."""
    secret = new_secret()
    return secret, Token(new_id(), name, service.now(), digest_of(secret), via)


def with_id(service: Service, player: str) -> Json | None:
    found = service.players.get(player)
    return found and {"id": player, **DEFAULT_SETTINGS, **found}


def account(service: Service, player: str) -> Json:
    if (found := with_id(service, player)) is None:
        raise NotFound("No player has that id.")
    return found


def public_account(service: Service, player: str) -> Json:
    if (found := account(service, player)).get("suspended"):
        raise NotFound("That player is suspended.")
    return found


def with_handle(service: Service, text: str) -> Json | None:
    """In any letter case. A handle that only looks the same is not found."""
    handle = as_handle(text)
    player = handle and service.players.keys.owner_of(Keys(handle=handle))
    found = with_id(service, player) if player else None
    return found if found and (found.get("handle") or "").lower() == handle.lower() else None


def invitee(service: Service, named: str, field: str) -> str:
    """The id of the player who has this id or this handle."""
    found = with_id(service, named) or with_handle(service, named)
    if not found or found.get("suspended"):
        raise Invalid(field, "no player has that id or handle")
    return str(found["id"])


def suspended(service: Service) -> frozenset[str]:
    """The players whose public things are hidden."""
    return service.players.keys.suspended()


def keys_of(service: Service, player: str) -> Keys:
    return service.players.keys.read(player).at(service.now())


def change_keys(service: Service, player: str, change: Callable[[Keys], Keys]) -> Keys:
    """Again and again, until no other change to the account gets in first."""
    while True:
        seen, held = account(service, player), service.players.keys.read(player)
        wanted = change(held.at(service.now()))
        kept = {each.id for each in wanted.tokens}
        # First, so that a request can be sent again.
        end_derived(service, player, [each for each in held.tokens if each.id not in kept])
        if service.players.set_keys(player, seen, held, wanted):
            return wanted


def drop_token(service: Service, player: str, token_id: str) -> None:
    """Revoke a token, if it is there, even if it is the last."""
    change_keys(
        service, player, lambda held: held.without(*(t for t in held.tokens if t.id == token_id))
    )


def derived_from(
    service: Service, player: str, held: Sequence[Token]
) -> dict[Token, dict[str, Token]]:
    """For each token, by student, those that whoever holds it may be able to work out.

    Formats 1 to 3 derived the first token of a roster's account from the organiser's. They did not
    record from which, so any that is old enough counts.
    """
    old = [each for each in held if not each.via]
    derived = service.reactions.derived_tokens(service, player).items() if old else ()
    return {
        each: {who: it for who, it in derived if each in old and it.created_at >= each.created_at}
        for each in held
    }


def end_derived(service: Service, player: str, gone: Sequence[Token]) -> None:
    """Even a student's only way in: whoever has the organiser's token would have that way too."""
    for derived in derived_from(service, player, gone).values():
        for student, token in derived.items():
            with suppress(NotFound):  # their account was deleted meanwhile
                drop_token(service, student, token.id)


def profiles(service: Service, players: Iterable[str]) -> dict[str, Profile]:
    """Of those who still have an account."""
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
            if any(changed[shown] != seen[shown] for shown in ("name", "avatar")):
                service.reactions.profile_changed(service, player)
            return changed


@even_when_full()
def delete_account(service: Service, player: str) -> None:
    """The account goes last: if this is cut short, its token still works to ask again."""
    end_derived(service, player, [ANY_OLD_TOKEN])
    for react in service.reactions.account_deleted:
        react(service, player)
    service.players.delete(player)
