"""Help > Copy diagnostics, in the real window."""

import re
from importlib.metadata import version

from PySide6.QtGui import QGuiApplication

from emoticon_app.live.log import log_path


def copied(player):
    QGuiApplication.clipboard().clear()
    player.choose("Copy diagnostics")
    return QGuiApplication.clipboard().text()


def test_it_names_versions_opengl_and_devices_says_so_and_leaves_the_face_playing(player):
    before = player.pixels(player.window.face)
    report = copied(player)
    assert report.startswith(f"EmotiCon {version('emoticon-app')}\n") and f"numpy {version('numpy')}" in report
    opengl = re.search(r"vendor: \w.*\n  renderer: \w.*\n  version: (\d\.\d)", report)
    assert float(opengl[1]) >= 3.3
    for device in player.engine.devices:
        assert (device.problem or device.name) in report
    assert "Diagnostics copied" in player.window.status.news.text()
    player.move_fader("surprise", 1)
    player.reaches("surprise", 1)
    after = player.pixels(player.window.face)
    assert (abs(after - before)[150:] > 30).mean() > 0.002 and (after[..., 0] > after[..., 2] + 35).mean() > 0.05


def test_it_has_the_end_of_a_long_damaged_log_without_the_home_folder(player, tmp_path, monkeypatch):
    home = tmp_path / "Zoë Smith"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    backwards = str(home).replace("/", "\\")
    last = [f"{home.as_posix()}/a.glb", f"{backwards.upper()}\\b.glb", repr(f"{backwards}\\c.glb")]
    log_path().parent.mkdir(exist_ok=True)
    log_path().write_bytes(b"the first line\n" + b"\xff filler\n" * 5000 + "\n".join(last).encode())
    report = copied(player)
    assert report.split()[-3:] == ["~/a.glb", "~\\b.glb", "'~\\\\c.glb'"]
    assert "smith" not in report.lower() and "the first line" not in report and len(report) < 5000
