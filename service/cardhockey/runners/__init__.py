"""Other people's bots, each in a child process under a time and a memory limit."""
