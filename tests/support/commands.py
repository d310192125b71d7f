import csv
import io
import json
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout

import numpy as np
import psutil

from emoticon_app.cli.main import main
from tests.support.terminal import OWN_TERMINAL, press

EMOTICON = [sys.executable, "-m", "emoticon_app"]


def emoticon(*words, **options):
    return subprocess.run([*EMOTICON, *map(str, words)], capture_output=True, encoding="utf-8", timeout=120, **options)


def succeed(*words, **options):
    result = emoticon(*words, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def succeed_here(*words):
    """Spares a new Python its imports, where the process is not what is tested."""
    with redirect_stdout(io.StringIO()) as printed:
        assert main([*map(str, words)]) == 0
    return printed.getvalue()


@contextmanager
def running(*words, **options):
    """Killed at the end, or a failed test would wait for it for ever."""
    with subprocess.Popen([*EMOTICON, *map(str, words)], encoding="utf-8", **OWN_TERMINAL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def live(*words):
    """`emoticon live`, once it has said that it is ready."""
    with running("live", *words, stderr=subprocess.PIPE) as process:
        process.ready = process.stderr.readline()
        assert process.ready.startswith("ready"), process.ready
        yield process


def finish(process):
    press(process, "Ctrl-C")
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


def children_of(process):
    """At any depth, since on Windows a virtual environment's launcher is a process of its own."""
    return psutil.Process(process.pid).children(recursive=True)


def have_ended(processes):
    def ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


def wait_for(condition, pump=lambda: None, seconds=20):
    deadline = time.monotonic() + seconds
    while True:
        pump()
        if result := condition():
            return result
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
