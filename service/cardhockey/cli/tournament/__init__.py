"""The subcommands of `cardhockey tournament`."""
