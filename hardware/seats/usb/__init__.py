"""Handsets, gamepads and keypads, through Linux's evdev."""
