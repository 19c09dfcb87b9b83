"""Loading a bot on its author's machine."""

from cardhockey.runners.base import Limits
from cardhockey.runners.child import ChildRunner
from cardhockey.runners.in_process import InProcessRunner
from cardhockey.runners.running import HostedBot, HouseBot, RunningBot
from cardhockey.runners.sources import Source


def load_bot(source: Source, limits: Limits | None) -> RunningBot:
    """A copy of a bot for its author, who sees what it prints. With no limits, in this process."""
    bot: RunningBot
    if source.is_house:
        bot = HouseBot(source)
    elif limits is None:
        bot = HostedBot(source, InProcessRunner(source))
    else:
        bot = HostedBot(source, ChildRunner(source, limits, show_output=True))
    bot.load()
    return bot
