"""An error on a thread or in the engine's process reaches the log, and a thread ends with its work."""

import gc
import subprocess
import sys

import numpy as np
import psutil
import pytest

from emoticon_app.formats.media.audio import read_sound, samples_of, write_wave
from emoticon_app.live.ipc.messages import Alarm
from emoticon_app.live.log import log_path
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.sound import speaker

FAILING_ENGINE = """
import logging, sys, threading, warnings
from emoticon_app.live.engine.instrument import Instrument
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.link import EngineLink
from emoticon_app.live.log import start_log
from emoticon_app.live.setup import Setup

def fail(self, *_):
    logging.getLogger("emoticon_app.live").warning("a logged " + "warning")
    warnings.warn("a Python " + "warning")
    (thread := threading.Thread(target=int, args=["on a thread"])).start()
    thread.join()
    raise RuntimeError("in a " + "tick")

Instrument.tick = fail
if __name__ == "__main__":
    start_log()
    link = EngineLink(Setup(), SnapshotBoard(), fork=sys.argv[1] == "fork")
    link.process.join()
    link.close()
    print(link.process.exitcode)
"""


@pytest.mark.parametrize("method", ["spawn", "fork"] if sys.platform == "linux" else ["spawn"])
def test_the_engines_tracebacks_and_warnings_are_logged_once(tmp_path, method):
    (script := tmp_path / "failing.py").write_text(FAILING_ENGINE)
    result = subprocess.run([sys.executable, script, method], capture_output=True, text=True, timeout=120)
    assert result.stdout == "1\n", result.stderr
    logged = log_path().read_text(encoding="utf-8")
    wanted = ["a logged warning", "a Python warning", "'on a thread'", "RuntimeError: in a tick", "in fail\n"]
    assert [logged.count(each) for each in wanted] == [1] * 5


def test_a_bug_in_writing_a_journal_is_logged_and_raises_one_alarm(caplog):
    alarms = []
    with JournalWriter(alarms.append) as journals:
        journals.append(journals.begin(None), None)
    assert [type(each) for each in alarms] == [Alarm] and "Traceback" in caplog.text


def test_a_bug_in_opening_the_speaker_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(speaker, "sound_card", lambda: 1 / 0)
    with speaker.Speaker(print, print) as loudspeaker:
        loudspeaker.load(np.zeros((10, 2), np.int16))
    assert "ZeroDivisionError" in caplog.text


def test_reading_a_sound_leaves_no_thread_even_if_abandoned(tmp_path):
    with (path := tmp_path / "a.wav").open("wb") as file:
        write_wave(file, [np.ones((48_000 * 3, 2), np.int16)])
    read_sound(path)
    gc.collect()
    gc.disable()  # a collection frees them, but may be long in coming
    try:
        before = psutil.Process().num_threads()
        for _ in range(3):
            sound = read_sound(path)
            assert sum(map(len, samples_of(sound, rate=16_000))) >= 48_000
            next(samples_of(sound))
        assert psutil.Process().num_threads() <= before
    finally:
        gc.enable()
