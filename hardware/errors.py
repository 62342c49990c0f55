"""The error that every driver raises."""


class HardwareError(Exception):
    """A device is missing or has failed. The message names the cause and the fix."""
