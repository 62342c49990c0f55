"""Check, store and announce every move. It has no thread and no clock."""
