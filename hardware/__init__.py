"""Drivers for the seats, the sound, and the computer's own Wi-Fi and power."""
