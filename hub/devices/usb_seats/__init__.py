"""Make seats of USB devices: know each again, learn its buttons, and say when one is missing."""
