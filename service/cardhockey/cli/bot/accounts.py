"""The account that a bot command acts as."""

from cardhockey.cli.bot.terminal import say
from cardhockey.client import Client, Player

LONGEST_NAME = 40
TOKEN_OR_NEW = "The bot's account. Without it a new one is made, and its token printed."


def sign_in(client: Client, name: str) -> Player:
    """The client's account or, if it has no token, a new one of this name."""
    if client.token is not None:
        return client.me()
    player = client.register(name[:LONGEST_NAME], bot=True)
    say(f"Made an account. To use it again: export CARDHOCKEY_TOKEN={client.token}")
    return player
