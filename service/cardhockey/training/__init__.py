"""Both games as a PettingZoo environment. The names in `__all__` are public."""

try:
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardhockey.training needs PettingZoo. Install cardhockey with its `training` extra.",
        name=error.name,
    ) from None

from cardhockey.training.encoding import action_of, move_of, observe
from cardhockey.training.environment import CardHockeyEnv, env

__all__ = ["CardHockeyEnv", "action_of", "env", "move_of", "observe"]
