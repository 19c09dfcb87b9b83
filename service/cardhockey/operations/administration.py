"""What only the operator does."""

from collections.abc import Iterator

from cardhockey.accounts.use_cases import tokens
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.store.due import LANES, Parked

_TOKEN_NAME = "from the operator"


def find_players(service: Service, text: str) -> Iterator[tuple[str, str]]:
    """The id and name of each player whose name contains the text, in any case."""
    wanted = " ".join(text.split()).casefold()
    for players in batches(set(service.db.scan("player")), 500):
        for player, profile in service.players.profiles(players).items():
            if wanted in profile.name.casefold():
                yield player, profile.name


def issue_token(service: Service, player: str, *, revoke_others: bool) -> str:
    """No quota applies: whoever stole a token may have used it up."""
    secret, new = tokens.issue_token(service, player, _TOKEN_NAME, limited=False)
    if revoke_others:
        tokens.change_tokens(service, player, lambda _: [new])
    return secret


def parked_tasks(service: Service) -> list[Parked]:
    return [each for lane in LANES for each in service.due.parked(lane)]


def retry(service: Service, parked: Parked) -> None:
    service.due.schedule(parked.task, service.now())
