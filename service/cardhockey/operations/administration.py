"""What only the operator does."""

from collections.abc import Iterator

from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.rules.players import clean_name
from cardhockey.accounts.use_cases import players, signing_in
from cardhockey.contests.use_cases import kinds
from cardhockey.contests.use_cases.terms import MAX_NAME_LENGTH
from cardhockey.engine.plain import Json
from cardhockey.ids import submission_of
from cardhockey.paging import batches
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.due import LANES, Parked
from cardhockey.submissions.use_cases import owning

_TOKEN_NAME = "from the operator"


def find_players(service: Service, text: str) -> Iterator[tuple[str, str]]:
    """The id and name of each player whose name contains the text, in any case."""
    wanted = " ".join(text.split()).casefold()
    for some in batches(set(service.db.scan("player")), 500):
        for player, profile in service.players.profiles(some).items():
            if wanted in profile.name.casefold():
                yield player, profile.name


def issue_token(service: Service, player: str, *, revoke_others: bool) -> str:
    """No quota applies: whoever stole a token may have used it up."""
    secret, new = players.new_token(service, _TOKEN_NAME, "request")

    def changed(held: Keys) -> Keys:
        if not revoke_others:
            return held.adding(new)
        # A thief may have set a password, or linked a provider.
        return held._replace(tokens=(new,), password=None, identity=None)

    if revoke_others:
        players.end_derived(service, player, [players.ANY_OLD_TOKEN])
    players.change_keys(service, player, changed)
    return secret


def account_named(service: Service, named: str) -> Json:
    """By its id or its handle."""
    found = None if service.players.get(named) else players.with_handle(service, named)
    return found or players.account(service, named)


def reset_password(service: Service, player: str) -> str:
    """Remove it, and sign out whoever came in with it. Returns a code that signs the owner in."""

    def reset(held: Keys) -> Keys:
        others = (each for each in held.tokens if each.via == "password")
        return held.without(*others)._replace(password=None)

    players.change_keys(service, player, reset)
    [code], _ = signing_in.issue_codes(service, [player])
    return code


@even_when_full()
def set_suspended(service: Service, player: str, *, suspended: bool) -> None:
    players.change_keys(service, player, lambda held: held._replace(suspended=suspended))


def rename(service: Service, id_: str, name: str) -> str:
    """Give a new name to whatever has this id, and say what that was."""
    if contest := kinds.find(service, id_):
        store = contest[0].store(service)
        store.rename(id_, clean_name(name, MAX_NAME_LENGTH))
        return store.kind
    name = clean_name(name, service.config.max_name_length)
    if submission := service.submissions.find(submission_of(id_) or id_):
        owning.rename(service, submission.id, name)
        return "submission"
    try:
        account = account_named(service, id_)
    except NotFound:
        raise NotFound("No player, submission, tournament or ladder has that id.") from None
    owning.follow_name(service, account["id"], account["name"], name)
    players.change_settings(service, account["id"], {"name": name})
    return "player"


def parked_tasks(service: Service) -> list[Parked]:
    return [each for lane in LANES for each in service.due.parked(lane)]


def retry(service: Service, parked: Parked) -> None:
    service.due.schedule(parked.task, service.now())
