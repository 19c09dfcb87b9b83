"""How `cardhockey tournament` shows a tournament."""
