"""Read the dice in one picture: the nets, their weights, and how their outputs are combined."""
