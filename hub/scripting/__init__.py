"""A whole table played from a script, in virtual time."""
