"""The subcommands of `cardhockey ladder`."""
