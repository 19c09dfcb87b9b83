"""An uploaded bot, behind the interface that every way of running a bot has."""

from cardhockey.bots.base import BotFault
from cardhockey.engine import Move, View
from cardhockey.runners.base import Answer, Runner
from cardhockey.runners.sandbox.budget import Budget, SandboxFault
from cardhockey.runners.sandbox.protocol import read_answer, turn_line
from cardhockey.runners.sandbox.sandbox import Recipe, Reply, Sandbox
from cardhockey.runners.sandbox.turns import pack_turn
from cardhockey.submissions.rules.packages import Package


class SandboxRunner(Runner):
    """The same turns always get the same answers, faults and fuel included.

    `load` and `ask` raise `SandboxUnavailable` when the failure is not the bot's. Nothing is lost
    by that, and the same turn can be asked again.
    """

    def __init__(
        self, sandbox: Sandbox, package: Package, budget: Budget, is_proven: bool = False
    ) -> None:
        self._is_proven = is_proven
        self.loading: Reply | None = None  # what `load` used and printed
        self.fuel_burnt = 0  # in all, loading included
        self.fuel_burnt_loading = 0  # by the instances that were asked for moves
        self.most_fuel = 0  # in one move
        self.most_memory = 0
        self._sandbox = sandbox
        self._package = package
        self._budget = budget
        # A fault stands for an instance that did not load, and None for one that has just failed.
        self._instances: dict[int, Recipe | SandboxFault | None] = {}

    def load(self) -> None:
        """Try it out. Only this holds a module to the limits on compiling, unless `is_proven`."""
        if self.loading is None:
            recipe = Recipe(self._package, self._budget, seed=0, is_trial=not self._is_proven)
            self.loading = self._measured(self._sandbox.load(recipe))
            self._sandbox.release(recipe)
        if self.loading.fault:
            raise _not_loaded(self.loading.fault)

    def ask(self, instance: int, view: View, seed: int, *, again: bool = False) -> Answer:
        recipe, printed = self._instances.get(instance), ""
        if isinstance(recipe, SandboxFault):
            return self._answer(recipe, Reply())
        if recipe is None:
            recipe = Recipe(self._package, self._budget, seed)
            loading = self._measured(self._sandbox.load(recipe))
            self.fuel_burnt_loading += loading.fuel
            if loading.fault:
                self._sandbox.release(recipe)
                fault = self._instances[instance] = _not_loaded(loading.fault)
                return self._answer(fault, loading._replace(fuel=0))
            self._instances[instance], printed = recipe, loading.output
        write = pack_turn if self._package.kind == "python" else turn_line
        reply = self._measured(self._sandbox.ask(recipe, write(view, seed)))
        self.most_fuel = max(self.most_fuel, reply.fuel)
        if reply.is_fatal:
            self._sandbox.release(recipe)
            self._instances[instance] = None
        return self._answer(reply.fault or _move(reply.answer, view), reply, printed)

    def has(self, instance: int) -> bool:
        # Even after a fault, it is just as it would be if it were asked all its turns again.
        return instance in self._instances

    def drop(self, instance: int) -> None:
        if isinstance(recipe := self._instances.pop(instance, None), Recipe):
            self._sandbox.release(recipe)

    def close(self) -> None:
        """Drop the instances. The sandbox is shared, so it is left to its owner to close."""
        for instance in list(self._instances):
            self.drop(instance)

    def _measured(self, reply: Reply) -> Reply:
        self.fuel_burnt += reply.fuel
        self.most_memory = max(self.most_memory, reply.memory)
        return reply

    def _answer(self, result: Move | SandboxFault, reply: Reply, printed: str = "") -> Answer:
        if isinstance(result, SandboxFault):
            # A new one each time, since an exception that is raised again grows its traceback.
            result = SandboxFault(result.kind, result.detail)
        share = reply.fuel / self._budget.move_fuel
        return Answer(result, printed + reply.output, share, reply.fuel, reply.memory)


def _move(answer: str, view: View) -> Move | SandboxFault:
    try:
        return read_answer(answer, view)
    except BotFault as fault:
        return SandboxFault("illegal_move", fault.detail)


def _not_loaded(fault: SandboxFault) -> SandboxFault:
    return SandboxFault(fault.kind, f"The bot did not load.\n{fault.detail}")
