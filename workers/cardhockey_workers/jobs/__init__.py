"""One module for each kind of task. Its `run(service, id)` returns when to run again, if ever."""
