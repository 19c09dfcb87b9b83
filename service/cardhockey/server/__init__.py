"""Starting and watching the service's processes: gunicorn, the workers and a private store."""


class ServerError(Exception):
    """A process or the store cannot be started or reached. The message says what to do."""
