"""What `cardhockey bot` does: start a bot, check it, duel with it, and run it against a server."""

WITHOUT_SANDBOX = "If you trust the bot, --no-sandbox runs it as an ordinary program of yours."


class KitError(Exception):
    """Something that the bot's author has to put right. The message says what."""
