"""Knowing a die again by its picture."""

import pytest

from tests.support.films import Film
from vision.tray.templates import Template


@pytest.mark.parametrize("face", range(1, 7))
def test_only_the_same_face_passes_for_a_die_pip_by_pip_in_its_very_pose_and_in_any_light(reader, face):
    pictures = {other: Film().lay(other).rest(0.1).picture for other in range(1, 7)}
    (die,) = reader.read(pictures[face]).dice
    template = Template(die, pictures[face])
    offsets = {other: template.offset_in(picture // 2, die, pip_by_pip=True) for other, picture in pictures.items()}
    assert [other for other, offset in offsets.items() if offset is not None] == [face]
