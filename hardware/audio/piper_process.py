"""Run Piper for the hub. Piper is under the GPL, so it is imported here alone, in a process of its own.

Each line of standard input is a JSON string to say, or null to give up on the one in hand. Each string is answered on
standard output by a length in four bytes, and a WAV file of that length. It is 0 for one that was given up.
"""

import io
import json
import queue
import sys
import threading
import wave
from pathlib import Path
from typing import Any

import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

# With no noise a line always comes out the same, so its length cannot differ from one game to another.
MANNER = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, length_scale=1.0)


class Session:
    """A model on one thread, whose run can be ended from another."""

    def __init__(self, model: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # it would keep the memory of the longest line for good
        options.enable_mem_pattern = False  # no two lines are of one length, so planning for it only wastes memory
        options.log_severity_level = 4
        self.run_options = onnxruntime.RunOptions()
        self._model = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def run(self, outputs: Any, inputs: Any) -> Any:
        return self._model.run(outputs, inputs, self.run_options)


def _listen(jobs: "queue.Queue[tuple[str, Any] | None]") -> None:
    latest = onnxruntime.RunOptions()
    for request in sys.stdin:
        text = json.loads(request)
        if text is None:
            latest.terminate = True
        else:
            latest = onnxruntime.RunOptions()
            jobs.put((text, latest))
    jobs.put(None)


def _render(voice: PiperVoice, text: str) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as clip:
        clip.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
        for chunk in voice.synthesize(text, MANNER):
            clip.writeframes(chunk.audio_int16_bytes)
    return file.getvalue()


def main(model: str) -> None:
    session = Session(model)
    voice = PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())))
    jobs: queue.Queue[tuple[str, Any] | None] = queue.Queue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    for text, session.run_options in iter(jobs.get, None):
        try:
            wav = _render(voice, text)
        except Exception:
            if not session.run_options.terminate:
                raise
            wav = b""
        sys.stdout.buffer.write(len(wav).to_bytes(4) + wav)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
