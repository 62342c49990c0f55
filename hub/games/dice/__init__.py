"""The dice games, and what they share: turns, roll-offs, coming and going, and places."""
