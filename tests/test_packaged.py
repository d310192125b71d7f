"""The packaged app's entry point, run from source. `tools.package.check` tries a real build."""

import json
import os
import re
import subprocess
import sys

import pytest

from emoticon_app.extras import missing_extra
from emoticon_app.formats.rigs.fbx import CONVERT_FBX

START = [sys.executable, "-m", "emoticon_app.packaged.start"]
READ_THE_BOX = """
import sys
from PySide6.QtCore import QTimer
from emoticon_app.packaged.windowed import main
from emoticon_app.ui.shell.application import make_application

def read():
    box = application.activeModalWidget()
    print(box.text())
    box.accept()

application = make_application()
QTimer.singleShot(0, read)
sys.exit(main(sys.argv[1:]))
"""
WITHOUT_A_CONSOLE = """
import contextlib, io, os, sys
from emoticon_app.packaged.start import main
from emoticon_app.sources.stderr import quietly

os.closerange(0, 3)
sys.stdout = sys.stderr = io.StringIO()  # files would take the free descriptors
with contextlib.suppress(SystemExit):
    main()
with quietly():
    pass
"""


def run(*command, **environment):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=60)


def test_a_bad_file_is_named_in_a_message_box_and_in_the_log(display, home, tmp_path):
    (bad := tmp_path / "bad.emotake").write_text("not a take")
    result = run(sys.executable, "-c", READ_THE_BOX, bad)
    assert result.returncode == 1 and f"cannot go on.\n\n{bad}: " in result.stdout, result.stderr
    assert f"{bad}: " in (home / "emoticon.log").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's message box can be replaced")
@pytest.mark.parametrize("fault", ["no platform", "no library"])
def test_without_qt_the_system_shows_the_message(display, home, tmp_path, fault):
    (box := tmp_path / "zenity").write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/shown"\n')
    box.chmod(0o755)
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open shared object file')")
    environment, cause = {
        "no platform": ({"QT_QPA_PLATFORM": "absent"}, '"absent"'),
        "no library": ({"PYTHONPATH": str(tmp_path)}, "libEGL.so.1"),
    }[fault]
    assert run(*START, PATH=str(tmp_path), **environment).returncode == 1
    assert cause in (tmp_path / "shown").read_text() and cause in (home / "emoticon.log").read_text()


def test_the_app_itself_converts_fbx(tmp_path):
    (bad := tmp_path / "bad.fbx").write_text("not a rig")
    assert run(*START, CONVERT_FBX, bad, tmp_path / "a.glb", tmp_path / "said").returncode == 2
    assert (tmp_path / "said").read_text().startswith("damaged, or not an FBX file")


def test_devices_can_be_hushed_without_a_console():
    assert run(sys.executable, "-c", WITHOUT_A_CONSOLE, "--version").returncode == 0


def test_a_missing_part_is_not_mended_with_a_terminal(monkeypatch):
    assert "uv sync --inexact --extra usd" in str(missing_extra("USD", "usd"))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    message = str(missing_extra("USD", "usd"))
    assert "unpack the app again" in message and "uv " not in message


@pytest.mark.parametrize(
    ("stated", "origin"),
    [
        ({"url": "file:///a/e.whl", "archive_info": {}}, "file:///a/e.whl"),
        ({"url": "https://example.org/e", "vcs_info": {"vcs": "git"}}, "git+https://example.org/e"),
    ],
)
def test_the_command_for_an_extra_keeps_the_others_and_the_origin(tmp_path, monkeypatch, stated, origin):
    (record := tmp_path / "emoticon_app-0.1.0.dist-info").mkdir()
    (record / "direct_url.json").write_text(json.dumps(stated))
    monkeypatch.syspath_prepend(tmp_path)
    extras, named = re.search(r'"emoticon-app\[(.*)\] @ (.*)"', str(missing_extra("NDI", "ndi"))).groups()
    assert named == origin and {"ndi", "speech", "usd"} <= set(extras.split(","))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert f'uv pip install --python "{sys.executable}"' in str(missing_extra("NDI", "ndi"))
    (tmp_path / "uv-receipt.toml").touch()
    assert "uv tool install" in str(missing_extra("NDI", "ndi"))
