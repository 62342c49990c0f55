"""Speech, tunes and the speaker."""
