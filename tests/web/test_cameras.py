"""A phone, a webcam or a stream as the camera."""

import re
from contextlib import closing

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, launched, looks_right, tap
from tests.support.hubs import Hub, eventually
from tests.support.looping import THROWS, MjpegCamera, as_fake_camera, looping_film
from web.hub import Rank

DICE = {"game": "dice", "players": ["Ana", "Ben"], "options": {"first_seat": 1}}
NO_SEATS = ("--seats", "none", "--speaker", "none")


@pytest.fixture(scope="module")
def jpegs():
    return looping_film()[0]


@pytest.fixture
def filming(program, jpegs, tmp_path, local_hub):
    with launched(program("chromium"), *as_fake_camera(jpegs, tmp_path / "film.mjpeg")) as browser:
        yield browser


def scores_another(hub, wait=lambda: None):
    before = hub.state()["throws"]
    state = eventually(lambda: wait() or ((now := hub.state())["throws"] > before and now), 90)
    return tuple(state["last"]["faces"]) in THROWS


def camera_notice(hub):
    return "".join(notice["text"] for notice in hub.live()["notices"] if notice["about"] == "camera")


@pytest.mark.slow
def test_a_phone_films_throws_over_https_is_missed_and_is_taken_up_again(filming, tmp_path):
    with Hub(tmp_path / "data", "--camera", "phone", *NO_SEATS) as hub:
        link = eventually(lambda: re.search(r"https://\S+", hub.log.read_text()))[0]
        phone = filming.page(hub, key=False)
        phone.goto(link)
        expect(phone.locator(".eye-status")).to_contain_text(re.compile("Point straight down|Good"))
        hub.act("start", **DICE)
        assert scores_another(hub, lambda: phone.wait_for_timeout(100)) and filming.errors == []
        looks_right(phone)
        phone.context.set_offline(True)
        eventually(lambda: phone.wait_for_timeout(100) or "phone over the tray" in camera_notice(hub))
        phone.context.set_offline(False)
        assert scores_another(hub, lambda: phone.wait_for_timeout(100))


@pytest.mark.slow
def test_the_demo_takes_a_laptops_own_webcam(filming, tmp_path):
    with Hub(tmp_path / "data", verb="demo") as hub:
        laptop = filming.page(hub, LAPTOP)
        tap(laptop, "Real dice, with a camera")
        tap(laptop, "Use this device's camera")
        expect(laptop.locator(".viewfinder video")).to_be_visible()
        hub.act("start", **DICE)
        assert scores_another(hub, lambda: laptop.wait_for_timeout(100)) and filming.errors == []


def test_a_plain_page_explains_the_warning_and_leads_to_the_secure_one(local_hub, browser):
    hub = local_hub()
    page = browser.page(hub, key=False)
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    page.goto(hub.ok("/api/camera-invitation")["link"])
    expect(page.get_by_text("so it will warn you")).to_be_visible()
    looks_right(page)
    secure = hub.address.secure_camera_link(hub.keys.of(Rank.CAMERA))
    assert page.get_by_role("link", name="Go on").get_attribute("href").startswith(secure)


@pytest.mark.slow
def test_an_mjpeg_stream_is_scored_and_taken_up_again_and_its_password_is_never_shown(jpegs, tmp_path):
    with closing(MjpegCamera(jpegs)) as camera, Hub(tmp_path / "data", "--camera", camera.address, *NO_SEATS) as hub:
        hub.act("start", **DICE)
        assert scores_another(hub)
        camera.is_on = False
        notice = eventually(lambda: camera_notice(hub))
        camera.is_on = True
        assert scores_another(hub) and "hush" not in notice + hub.log.read_text()


def test_frames_have_limits_and_come_from_one_phone(local_hub, jpegs):
    hub = local_hub()

    def status(body, sender="a"):
        return hub.send("/api/frames", body, key=hub.keys.of(Rank.CAMERA), headers={"X-Page": sender})[0]

    too_wide = cv2.imencode(".jpg", np.zeros((200, 4000, 3), np.uint8))[1].tobytes()
    assert [status(body) for body in (b"text", too_wide, bytes(2**19 + 1))] == [400, 400, 413]
    eventually(lambda: (status(jpegs[0]), status(jpegs[0], "another")) == (200, 409))
    hub.ok("/api/camera-choice", {"camera": "none"})
    assert status(jpegs[0]) == 409
    assert any(status(b"") == 429 for _ in range(3000))


def test_a_webcam_takes_over_from_a_phone_and_its_mark_outlasts_a_restart(local_hub, jpegs):
    hub = local_hub()

    def status(sender):
        return hub.send("/api/frames", jpegs[0], key=hub.keys.of(Rank.CAMERA), headers={"X-Page": sender})[0]

    eventually(lambda: status("phone") == 200)
    hub.ok("/api/camera-choice", {"camera": "phone", "sender": "webcam"})
    assert (status("phone"), status("webcam")) == (409, 200)
    hub.ok("/api/tray", {"area": [0.1, 0, 0.9, 1]})
    hub.stride()
    hub.close()
    hub = local_hub(hub.data)
    eventually(lambda: hub.stride() or hub.live("tray")["area"] == [0.1, 0, 0.9, 1])


def test_a_phone_that_is_turned_is_still_watched(local_hub, jpegs, caplog):
    hub = local_hub()
    upright = cv2.rotate(cv2.imdecode(np.frombuffer(jpegs[0], np.uint8), cv2.IMREAD_COLOR), cv2.ROTATE_90_CLOCKWISE)

    def width_seen(jpeg):
        hub.send("/api/frames", jpeg, key=hub.keys.of(Rank.CAMERA))
        picture = hub.open("/api/camera").read()
        return picture and cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR).shape[1]

    hub.act("start", **DICE)
    for jpeg, width in ((jpegs[0], 480), (cv2.imencode(".jpg", upright)[1].tobytes(), 270)) * 2:
        eventually(lambda jpeg=jpeg, width=width: width_seen(jpeg) == width)
    assert "skipped a frame" not in caplog.text


def test_a_camera_with_an_old_key_stops_and_says_why(filming, local_hub):
    phone = filming.page(local_hub(), path="/camera#camera=old")
    expect(phone.locator(".eye-status")).to_contain_text("has a new key")
    expect(phone.get_by_role("button", name="Start the camera")).to_be_visible()
