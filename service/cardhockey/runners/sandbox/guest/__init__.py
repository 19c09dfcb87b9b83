"""What runs inside the sandbox. The service copies these files, and never imports them."""
