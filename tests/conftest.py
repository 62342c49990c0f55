import os
import shutil

import cv2
import pytest
from hypothesis import settings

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
