"""A running hub, and its only threads."""
