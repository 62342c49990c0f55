"""Seats and the speaker: each real, and mock."""
