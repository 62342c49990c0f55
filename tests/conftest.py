import os
import shutil
from contextlib import ExitStack, closing
from itertools import count

import cv2
import pytest
from hypothesis import settings

from tests.support.browsers import launched
from tests.support.hubs import KEY
from tests.support.local_hubs import LocalHub
from vision.reader.reader import Reader

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
cv2.setNumThreads(1)


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=8, help="how often test_kills.py kills a hub")


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def program():
    """Find a program, or skip the test. In CI, where all are installed, a missing one fails it."""

    def find(name):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("MAFIA_HUB_TEST_ALL") else pytest.skip)(f"{name} is not installed")
        return path

    return find


@pytest.fixture
def local_hub(tmp_path, monkeypatch):
    """Start hubs in this process. They are closed after the test."""
    monkeypatch.setenv("MAFIA_HUB_KEY", KEY)
    with ExitStack() as opened:
        numbers = count()
        yield lambda **options: opened.enter_context(closing(LocalHub(tmp_path / f"hub-{next(numbers)}", **options)))


@pytest.fixture
def browser(program, local_hub):
    """It depends on the hubs only so that its pages are closed before they are."""
    with launched(program("chromium")) as opened:
        yield opened
        assert opened.errors == []
