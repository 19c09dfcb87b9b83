"""The subcommands of `cardhockey bot`."""
