"""The repository, streams, tasks, publish and subscribe, and the connection. It knows no subject."""
