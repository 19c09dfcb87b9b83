"""The subcommands that `cardhockey tournament` and `cardhockey ladder` both have."""
