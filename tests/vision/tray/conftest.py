"""What the tests of the tray share."""

import pytest

from tests.support.family import Family
from tests.support.films import plain_studio


@pytest.fixture
def family(reader):
    """One throw has been scored, and lies in the tray."""
    family = Family(reader, plain_studio(fps=15))
    assert family.do("thrown") == "scored"
    return family
