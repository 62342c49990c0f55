"""Errors that are not about the rules."""


class HubError(Exception):
    """The hub cannot start or go on. The message names the cause and the fix."""


class StorageError(HubError):
    """Something could not be saved, and so has not happened."""
