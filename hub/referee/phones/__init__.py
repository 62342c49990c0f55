"""Phones as seats, and as hosts."""
