"""Real hubs, on this machine's loopback."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
KEY = "a-test-table-key"
BARE = ("--camera", "none", "--seats", "none", "--speaker", "none")
QUICK_NIGHTS = {
    "deal_seconds": 1,
    "settle_seconds": 1,
    "wake_seconds": 1,
    "call_seconds": 1,
    "answer_seconds": 1,
    "last_call_seconds": 0,
}
# The same hub, but its narrator takes no time, so that a whole game fits in a test.
HURRIED = "import hub.language.announcer as a; a.speaking_time = lambda text: 0.01; import hub.commands as c; c.main()"


def command(*args, **options):
    return subprocess.run(
        [sys.executable, "-m", "hub", *map(str, args)], capture_output=True, text=True, cwd=ROOT, timeout=120, **options
    )


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return result


class Client:
    """The verbs of a hub's HTTP routes."""

    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def open(self, path, body=None, key=KEY, token=None, headers=()):
        headers = dict(headers) | ({"Authorization": f"Bearer {key}"} if key else {})
        headers |= {"X-Seat-Token": token} if token else {}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, sent, headers | {"Connection": "close"})
        return connection.getresponse()

    def send(self, path, body=None, **credentials):
        with self.open(path, body, **credentials) as reply:
            return reply.status, json.load(reply)

    def ok(self, path, body=None, **credentials):
        status, answer = self.send(path, body, **credentials)
        assert status == 200, answer
        return answer

    def act(self, kind, **fields):
        return self.ok("/api/actions", {"type": kind, **fields})

    def state(self):
        return self.ok("/api/state", key=None)

    def live(self, event="live", **credentials):
        with self.open("/api/live", **credentials) as stream:
            return next(data for name, data in events(stream) if name == event)


class Hub(Client):
    """The real command, in a process of its own and on the real clock."""

    def __init__(self, data, *args, verb="serve", program=None, env=None, **options):
        program = program or [sys.executable, "-m", "hub"]
        self.log = Path(data).parent / f"{Path(data).name}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*program, verb, "--host", "127.0.0.1", "--port", "0", "--data", str(data), *map(str, args)],
                stdout=log,
                stderr=subprocess.STDOUT,
                env=os.environ | {"MAFIA_HUB_KEY": KEY} | (env or {}),
                **{"cwd": ROOT} | options,
            )
        self.port = int(eventually(self._ready, 120)[1])

    @classmethod
    def hurried(cls, data, *args, **options):
        return cls(data, *args, program=[sys.executable, "-c", HURRIED], **options)

    def _ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"ready at http://127.0.0.1:(\d+)/", self.log.read_text())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def until(self, seconds=60, **wanted):
        return eventually(lambda: (state := self.state()).items() >= wanted.items() and state, seconds)


def events(stream):
    name = None
    for line in stream:
        if line.startswith(b"event: "):
            name = line[7:].strip().decode()
        elif line.startswith(b"data: "):
            yield name, json.loads(line[6:])
