"""Downloading a voice, from a model hub of the test's own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hub.errors import HubError
from hub.store.voices import NeuralVoice

FILES = {"tiny.onnx": b"model" * 1000, "tiny.onnx.json": b"{}"}
VOICE = NeuralVoice("en/tiny.onnx", *(hashlib.sha256(content).hexdigest() for content in FILES.values()))


@pytest.fixture
def served(monkeypatch):
    """What is sent for each file. The length that is promised is always the true one."""
    served = FILES | {"revision": "v1.0.0"}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            revision, _, name = self.path.removeprefix("/rhasspy/piper-voices/resolve/").split("/")
            if revision != served["revision"]:
                self.send_error(404)
                return
            self.send_response(200 if served[name] else 404)
            self.send_header("Content-Length", str(len(FILES[name])))
            self.end_headers()
            self.wfile.write(served[name])

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


@pytest.mark.parametrize("revision", ["v1.0.0", "main"], ids=["pinned", "from a mirror that has no tags"])
def test_a_voice_is_downloaded_with_a_progress_bar_and_checked(served, tmp_path, capsys, revision):
    served["revision"] = revision
    (tmp_path / ".download-killed").mkdir()
    VOICE.download(tmp_path)
    assert VOICE.is_whole_in(tmp_path) and "100%" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["tiny"]
    VOICE.model_in(tmp_path).write_bytes(b"worn")
    assert not VOICE.is_whole_in(tmp_path)


@pytest.mark.parametrize("sent", [b"", b"model", b"wrong" * 1000], ids=["missing", "cut short", "damaged"])
def test_a_failed_download_leaves_nothing(served, tmp_path, sent):
    served["tiny.onnx"] = sent
    with pytest.raises(HubError, match=r"[Tt]ry again"):
        VOICE.download(tmp_path)
    assert list(tmp_path.iterdir()) == []
