"""The repository, streams, tasks, publishing and the connection. It knows no subject."""
