"""Tell the referee that the camera has seen something."""

from vision.reading import Die, Reading, Sighting


def sees(play, *dice, ticket=None, concern=None, **more):
    """A die is a face, or a tuple of the faces it could be, best first."""
    options = [die if isinstance(die, tuple) else (die,) for die in dice]
    reading = Reading(tuple(Die(faces[0], 0, 0, 30, 1, faces) for faces in options), **more)
    play.heard()
    play.referee.throws.sighted(Sighting(play.table.prompt_number if ticket is None else ticket, reading, concern))
    return play.heard()
