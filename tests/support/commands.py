import csv
import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np

EMOTICON = [sys.executable, "-m", "emoticon_app"]


def emoticon(*words, **options):
    return subprocess.run([*EMOTICON, *map(str, words)], capture_output=True, text=True, timeout=120, **options)


def succeed(*words, **options):
    result = emoticon(*words, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@contextmanager
def live(*words):
    """`emoticon live`, once it has said that it is ready."""
    with subprocess.Popen([*EMOTICON, "live", *map(str, words)], stderr=subprocess.PIPE, text=True) as process:
        try:
            process.ready = process.stderr.readline()
            assert process.ready.startswith("ready"), process.ready
            yield process
        finally:
            process.kill()


def finish(process):
    process.send_signal(signal.SIGINT)
    assert process.wait(10) == 0


def read_columns(path):
    with path.open(newline="", encoding="utf-8") as file:
        names, *rows = csv.reader(file)
    return dict(zip(names, np.array(rows, float).T, strict=True))


def validate_gltf(shared, *paths):
    result = subprocess.run(["bash", shared / "tools/check-gltf", *paths], capture_output=True, text=True)
    assert result.returncode == 0 and result.stdout.count("errors 0") == len(paths), result.stdout + result.stderr


def in_blender(shared, path, *seconds):
    command = ["bash", shared / "tools/check-blender", path, *map(str, seconds)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def wait_for(condition, pump=lambda: None, seconds=20):
    deadline = time.monotonic() + seconds
    while True:
        pump()
        if result := condition():
            return result
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
