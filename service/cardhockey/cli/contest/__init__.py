"""What `cardhockey tournament` and `cardhockey ladder` share."""
