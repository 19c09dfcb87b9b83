"""What only the operator does."""

from collections.abc import Iterator

from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.use_cases import players, tokens
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.store.due import LANES, Parked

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
        for student, derived in service.reactions.derived_tokens(service, player).items():
            tokens.drop(service, student, derived.id)
    players.change_keys(service, player, changed)
    return secret


def parked_tasks(service: Service) -> list[Parked]:
    return [each for lane in LANES for each in service.due.parked(lane)]


def retry(service: Service, parked: Parked) -> None:
    service.due.schedule(parked.task, service.now())
