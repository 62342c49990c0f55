"""Turns presses and readings into actions. It has no thread and no clock."""
