"""What `cardhockey bot` does: start a bot, check it, duel with it, and run it against a server."""


class KitError(Exception):
    """Something that the bot's author has to put right. The message says what."""
