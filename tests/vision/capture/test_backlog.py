import threading

import numpy as np

from vision.capture.backlog import MOST_FRAMES, Backlog


def filled(frames, fps=30):
    backlog = Backlog()
    for frame in range(frames):
        backlog.put(frame, frame / fps)
    return backlog


def emptied(backlog):
    return [frame for frame, _ in iter(backlog.take, None)]


def test_a_watcher_that_keeps_up_gets_every_frame():
    backlog = Backlog()
    for frame in range(20):
        backlog.put(frame, frame / 60)
        assert emptied(backlog) == [frame]


def test_after_half_a_seconds_work_there_are_ten_frames_a_second_and_the_newest():
    assert emptied(filled(15)) == [0, 3, 6, 9, 12, 14]


def test_a_slow_camera_loses_none():
    assert emptied(filled(6, fps=10)) == [0, 1, 2, 3, 4, 5]


def test_after_a_long_stall_only_the_latest_few_are_left():
    frames = emptied(filled(3000))
    assert len(frames) == MOST_FRAMES and frames[-1] == 2999 and max(np.diff(frames)) == 3


def test_taking_waits_for_a_frame_from_another_thread():
    backlog = Backlog()
    assert backlog.take(0.01) is None
    threading.Timer(0.05, backlog.put, ("frame", 1.0)).start()
    assert backlog.take(30) == ("frame", 1.0)
