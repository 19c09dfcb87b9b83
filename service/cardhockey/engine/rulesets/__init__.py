"""The games that the engine plays. A new one is a module here and an entry below."""

from collections.abc import Mapping

from cardhockey.engine.rulesets.classic import Classic
from cardhockey.engine.rulesets.pub.rules import Pub
from cardhockey.engine.state import Ruleset

RULESETS: Mapping[str, Ruleset] = {rules.id: rules for rules in (Classic(), Pub())}
