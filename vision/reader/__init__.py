"""One picture in, dice out: the three nets, their weights, and how their opinions are weighed."""
