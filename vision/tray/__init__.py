"""Follow the dice in a tray over time, and say which of them have been thrown."""
