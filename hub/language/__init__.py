"""Words: each language's catalogue, and saying its lines one at a time."""
