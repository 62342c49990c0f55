"""Presses: whether each counts, and what it means."""
