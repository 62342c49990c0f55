"""Seats with buttons: wired, or on USB."""
