"""Between games: sitting down, and choosing by ear."""
