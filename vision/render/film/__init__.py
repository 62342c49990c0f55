"""A film simulator: a physics engine rolls the dice, jointed hands throw them, and the truth is kept.

It is for training and tests, and needs the `film` extra. Lengths are in edges of a die, and z points up from the floor.
"""
