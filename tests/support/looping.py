"""A film that goes round and round, for Chromium's fake camera or as an MJPEG stream."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import cv2

from tests.support.films import FPS, Film

THROWS = [(2, 3, 4, 5, 5), (2, 2, 3, 4, 4)]  # with no 1 or 6, five dice stay due


def looping_film(stage=None):
    """Its frames as JPEGs, and the second at which each throw comes to rest.

    A speck in its corner turns black or white as each throw comes to rest, by which a page can tell when that was.
    """
    film = Film(1, stage)
    for faces in THROWS:
        film.rest(1).throw(*faces, rest=1.5).clear(0.5)
    first, second = film.rests
    frames = film.frames
    for number, frame in enumerate(frames):
        frame[:8, :8] = 255 if first <= number < second else 0
    return [cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames], [rest / FPS for rest in film.rests]


def as_fake_camera(jpegs, file):
    """Chromium's options."""
    file.write_bytes(b"".join(jpegs))
    fakes = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={file}"]


class MjpegCamera(ThreadingHTTPServer):
    """While `is_on` is false it stalls."""

    def __init__(self, jpegs):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.jpegs = jpegs
        self.is_on = True
        self.address = f"http://viewer:hush@127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.is_on = False
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")
        with suppress(OSError):
            for jpeg in cycle(self.server.jpegs):
                if not self.server.is_on:
                    time.sleep(4)
                    return
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
                self.wfile.write(jpeg + b"\r\n")
                time.sleep(1 / FPS)
