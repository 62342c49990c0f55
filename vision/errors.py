"""The one error that this package raises."""


class VisionError(Exception):
    """A picture, clip or camera cannot be used. The message names the cause and the fix."""
