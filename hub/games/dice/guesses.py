"""Guess what was really thrown, when the table has taken a throw back. Nearly always one die was misread."""

from collections.abc import Callable, Iterable, Sequence

from hub.games.dice.naming import alike
from hub.games.game import Guess
from hub.games.lines import Line, line
from hub.games.moves import UNNOTED, Faces

Gist = Callable[[Faces], Line]

# The other faces that each may have been, by how like its pips theirs lie.
LOOKALIKES = {
    1: (2, 3, 5, 4, 6),
    2: (3, 1, 4, 5, 6),
    3: (2, 5, 1, 4, 6),
    4: (5, 6, 3, 2, 1),
    5: (4, 6, 3, 2, 1),
    6: (4, 5, 3, 2, 1),
}


def by_counts(wrong: Faces, counted: Sequence[int]) -> tuple[Guess, ...]:
    """Where only some faces matter: one more of each, then one fewer, then one taken for another."""
    noted = tuple(face if face in counted else UNNOTED for face in wrong)
    changes = [(UNNOTED, face) for face in counted] + [(face, UNNOTED) for face in counted]
    changes += [(old, new) for old in counted for new in counted if old != new]
    guesses = []
    for old, new in changes:
        if old in noted:
            faces = _with(noted, old, new)
            counts = [alike(face, faces.count(face)) for face in counted if face in (old, new)]
            guesses.append(Guess(line("mend.dice", dice=counts), faces))
    return tuple(guesses)


def by_gists(wrong: Faces, gist: Gist) -> tuple[Guess, ...]:
    """Where a throw comes to one of only a few things."""
    changes = [(old, LOOKALIKES[old][rank]) for rank in range(5) for old in sorted(set(wrong))]
    return tuple(Guess(gist(faces), faces) for _, faces in _that_matter(wrong, changes, gist))


def by_dice(wrong: Faces, gist: Gist) -> tuple[Guess, ...]:
    """First which die was wrong, unless there is only one, and then what it was."""
    guesses = []
    for old in sorted(set(wrong)):
        changed = _that_matter(wrong, [(old, new) for new in LOOKALIKES[old]], gist)
        if narrower := tuple(Guess(alike(new, 1), faces) for new, faces in changed):
            guesses.append(Guess(line("mend.the_face", face=old), narrower=narrower))
    return guesses[0].narrower if len(wrong) == 1 and guesses else tuple(guesses)


def _that_matter(wrong: Faces, changes: Iterable[tuple[int, int]], gist: Gist) -> list[tuple[int, Faces]]:
    """Each new face with its throw, if that differs in its gist from the wrong one and from those before."""
    gists = [gist(wrong)]
    found = []
    for old, new in changes:
        faces = _with(wrong, old, new)
        if gist(faces) not in gists:
            gists.append(gist(faces))
            found.append((new, faces))
    return found


def _with(faces: Faces, old: int, new: int) -> Faces:
    at = faces.index(old)
    return tuple(sorted((*faces[:at], new, *faces[at + 1 :])))
