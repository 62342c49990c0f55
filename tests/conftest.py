import os
import shutil
from contextlib import ExitStack, closing
from itertools import count

import cv2
import pytest
from hypothesis import settings

from hub.errors import HubError
from tests.support.appliances import Appliance
from tests.support.browsers import launched
from tests.support.hubs import KEY
from tests.support.local_hubs import LocalHub
from tests.support.voices import data_with_the_voice
from vision.reader.reader import Reader

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
cv2.setNumThreads(1)


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=4, help="how often test_kills.py kills a hub")
    parser.addoption("--damages", type=int, default=16, help="how often test_kills.py damages a killed hub's files")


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
def data_with_voice(tmp_path):
    """A data folder with the real neural voice. With no internet the test is skipped, but not in CI."""
    try:
        return data_with_the_voice(tmp_path / "data")
    except HubError as error:
        (pytest.fail if os.environ.get("MAFIA_HUB_TEST_ALL") else pytest.skip)(str(error))


@pytest.fixture
def local_hub(tmp_path, monkeypatch):
    """Start hubs in this process. They are closed after the test."""
    monkeypatch.setenv("MAFIA_HUB_KEY", KEY)
    with ExitStack() as opened:
        numbers = count()

        def start(data=None, **options):
            return opened.enter_context(closing(LocalHub(data or tmp_path / f"hub-{next(numbers)}", **options)))

        yield start


@pytest.fixture
def appliance(tmp_path, monkeypatch):
    """Ask for it before starting a hub."""
    return Appliance(tmp_path, monkeypatch)


@pytest.fixture
def browser(program, local_hub):
    """It depends on the hubs only so that its pages are closed before they are."""
    with launched(program("chromium")) as opened:
        yield opened
        assert opened.errors == []
