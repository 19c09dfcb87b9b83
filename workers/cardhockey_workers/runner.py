"""The one function that RQ calls: lease a task, run its job, and settle it."""

import logging
from contextvars import ContextVar

from redis import RedisError

from cardhockey.app.service import Service
from cardhockey.store.due import Lane, Task
from cardhockey_workers.jobs import JOBS

log = logging.getLogger(__name__)


class TaskExecutor:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.running: Task | None = None  # the sweeper keeps its lease

    def perform(self, task: Task) -> None:
        state = self.service.due.begin(task)
        if state is None:
            return
        self.running = task
        try:
            self.service.due.settle(task, state, JOBS[task.kind](self.service, task.id))
        finally:
            self.running = None


current: ContextVar[TaskExecutor] = ContextVar("runner")


def run(kind: str, task_id: str, lane: Lane) -> None:
    task = Task(kind, task_id, lane)
    # The task stays due, so RQ need not keep a failed job. Redis's errors may quote a command.
    try:
        current.get().perform(task)
    except RedisError as error:
        log.warning("%s will be tried again: %s", task.name, type(error).__name__)
    except Exception:
        log.exception("%s failed and will be tried again", task.name)
