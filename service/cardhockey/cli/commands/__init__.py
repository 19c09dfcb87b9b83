"""One module for each subcommand. It exports a click command or group called `command`."""
