"""python -m tools.package.check   Uses a moved copy of the built app as a user would, with no Python in reach."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import av
import numpy as np
from PIL import Image
from pxr import Usd
from PySide6 import __version__ as qt_version

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.formats.rigs.gltf.document import read_document
from tools.espeak import speak
from tools.package.contents import FOLDER, ROOT, WORK, megabytes
from tools.package.isolation import IsolatedApp
from tools.package.screen import Screen, virtual_screen

_FBX = ROOT.parent / "shared/data/rigs/rocketbox_Male_Adult_03_facial.fbx"
_PASTE = "from PySide6.QtGui import QGuiApplication as A; a = A([]); print(a.clipboard().text())"
_LINE = "My mother bought five blue balloons"


def version_and_licences(app: IsolatedApp) -> None:
    assert app.run("--version").stdout.split() == ["emoticon", version("emoticon-app")]
    index = (app.folder / "licences/README.txt").read_text(encoding="utf-8").lower()
    assert all(f"\n{name}" in index for name in ("python", "pyside6", "av ", "numpy", "usd-core", "ufbx")), index


def devices(app: IsolatedApp) -> None:
    found = app.run("devices", "--json").stdout
    assert {"midi", "spacemouse", "gamepad"} <= {each["kind"] for each in json.loads(found)}, found
    assert "No module" not in found and "No such file" not in found, found
    assert "No gamepad library" not in found, found


def recording(app: IsolatedApp) -> None:
    app.run("live", "--record", "live.emotake", "--duration", 2)
    assert abs(read_take(app.work / "live.emotake").length / TICK_RATE - 2) < 0.2


def sound_card(app: IsolatedApp) -> None:
    """By a name that no microphone has, so that none is opened."""
    said = app.run("live", "--microphone", "Nonesuch", "--duration", 2).stderr
    assert "Nonesuch" in said and "PortAudio" not in said, said


def glb(app: IsolatedApp, *options: object) -> None:
    (made := app.work / "take.glb").unlink(missing_ok=True)
    app.run("export", "demo.emotake", "-o", made, *options)
    assert read_document(made).json["animations"]


def usd(app: IsolatedApp) -> None:
    app.run("export", "demo.emotake", "-o", "take.usdz", "--end", 1)
    stage = Usd.Stage.Open(str(app.work / "take.usdz"))
    assert "SkelAnimation" in {each.GetTypeName() for each in stage.Traverse()}


def classifier(app: IsolatedApp) -> None:
    assert json.loads(app.run("pvl", "smile", "--target", "any", "--classifier", "svm", "--json").stdout)["curve"]


def lip_sync(app: IsolatedApp) -> None:
    said = app.run("import", speak(_LINE, app.work / "line.wav"), "--text", _LINE, "-o", "line.emotake").stderr
    assert "warning" not in said, said  # without pocketsphinx, it would warn and go by the sound alone
    assert read_take(app.work / "line.emotake").layers[-1].curves


def video(app: IsolatedApp) -> None:
    app.run("export", "demo.emotake", "-o", "take.mp4", "--end", 1, "--size", "320x180")
    with av.open(str(app.work / "take.mp4")) as film:
        frames = [each.to_ndarray(format="rgb24") for each in film.decode(video=0)]
    assert len(frames) in (30, 31) and frames[-1].std() > 10


def picture(app: IsolatedApp) -> None:
    app.run("pose", "joy=1", "--rig", "mei", "--size", "256x256", "-o", "face.png")
    assert np.asarray(Image.open(app.work / "face.png").convert("L")).std() > 10


def first_face(app: IsolatedApp, screen: Screen) -> None:
    with app.started("EmotiCon") as process:
        screen.wait_for_face(screen.window("EmotiCon"))
        process.kill()


def window_and_stage(app: IsolatedApp, screen: Screen, *options: object) -> None:
    app.log.unlink(missing_ok=True)
    with app.started("EmotiCon", "--record", "window.emotake", *options) as process:
        screen.wait_for_face(window := screen.window("EmotiCon"))
        screen.press(window, "ctrl+3", "ctrl+4", "ctrl+5", "ctrl+6", "ctrl+7", "ctrl+8", "ctrl+9", "ctrl+shift+p")
        screen.do("keydown", "1", "sleep", "2")
        screen.save("window")
        screen.do("keyup", "1")
        report = _diagnostics(screen, window)
        assert "packaged" in report and "renderer: " in report and qt_version in report, report
        screen.press(window, "F5")
        screen.do("windowmove", window, "1300", "700")
        screen.wait_for_face(screen.window("EmotiCon stage"))
        screen.save("stage")
    assert process.returncode == 0
    assert read_take(app.work / "window.emotake").layers[0].samples("joy").max() > 0.3
    assert "ERROR" not in (log := app.log.read_text(encoding="utf-8")), log


def old_opengl(app: IsolatedApp, screen: Screen) -> None:
    with app.started("EmotiCon", environment={"MESA_GL_VERSION_OVERRIDE": "2.1"}):
        report = _diagnostics(screen, screen.window("EmotiCon"))
        screen.save("old-opengl")
    assert "version: 2.1" in report, report


def failure(app: IsolatedApp, screen: Screen, cause: str, *words: str, **environment: str) -> None:
    app.log.unlink(missing_ok=True)
    with app.started("EmotiCon", *words, environment=environment, stderr=subprocess.DEVNULL) as process:
        box = screen.window("EmotiCon")
        screen.do("mousemove", "--window", box, "20", "20", "sleep", "1")
        screen.save(f"failure-{cause.split()[0]}")
        screen.press(box, "Return")
        assert process.wait(20) == 1
    assert cause in app.log.read_text(encoding="utf-8")


def _diagnostics(screen: Screen, window: str) -> str:
    screen.press(window, "alt+h", "d")
    paste = [sys.executable, "-c", _PASTE]
    return subprocess.run(paste, env={"DISPLAY": screen.display}, capture_output=True, text=True).stdout


def _passes(title: str, check: Callable[[], None] | None) -> bool:
    began = time.monotonic()
    try:
        if check:
            check()
    except Exception as error:
        print(f"{title:24} FAILED: {error!r}", flush=True)
        return False
    print(f"{title:24} {f'{time.monotonic() - began:5.1f} s' if check else 'skipped'}", flush=True)
    return True


def _commands(app: IsolatedApp, fbx: str | None, opengl: bool) -> dict[str, Callable[[], None] | None]:
    return {
        "version and licences": partial(version_and_licences, app),
        "devices": partial(devices, app),
        "2 s recording": partial(recording, app),
        "sound card": partial(sound_card, app),
        "GLB": partial(glb, app),
        "GLB from an FBX rig": partial(glb, app, "--rig", fbx) if fbx else None,
        "USDZ": partial(usd, app),
        "SVM classifier": partial(classifier, app),
        "lip sync": partial(lip_sync, app) if shutil.which("espeak-ng") else None,
        "picture": partial(picture, app) if opengl else None,
        "1 s of MP4": partial(video, app) if opengl else None,
    }


def _windows(app: IsolatedApp, screen: Screen, fbx: str | None) -> dict[str, Callable[[], None] | None]:
    app.environment["DISPLAY"] = screen.display
    (app.work / "bad.emotake").write_text("not a take")
    without_qt = partial(failure, app, screen, "Qt cannot open", QT_QPA_PLATFORM="absent", PATH="/usr/bin")
    return {
        "start to a face": partial(first_face, app, screen),
        "window and stage": partial(window_and_stage, app, screen, *(("--rig", fbx) if fbx else ())),
        "OpenGL 2.1": partial(old_opengl, app, screen),
        "a bad file": partial(failure, app, screen, "bad.emotake", "bad.emotake"),
        "Qt cannot start": without_qt if shutil.which("xmessage") else None,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fbx", type=Path, default=_FBX, help="a rig with a face; skipped if it does not exist")
    parser.add_argument("--no-opengl", action="store_true", help="skip pictures, video and windows")
    parser.add_argument("--only", default="", metavar="WORD", help="only the checks with this in their title")
    arguments = parser.parse_args()
    if not FOLDER.is_dir():
        parser.error("build first, with `python -m tools.package`")

    def failures(checks: dict[str, Callable[[], None] | None]) -> int:
        return sum(not _passes(title, check) for title, check in checks.items() if arguments.only in title)

    with tempfile.TemporaryDirectory() as scratch:
        app = IsolatedApp(FOLDER, Path(scratch))
        print(f"{megabytes(app.folder)} MB; the checkout and Python are", "hidden" if app.hiding else "off the path")
        shutil.copy(ROOT / "assets/demo.emotake", app.work)
        fbx = str(shutil.copy(arguments.fbx, app.work)) if arguments.fbx.exists() else None
        failed = failures(_commands(app, fbx, not arguments.no_opengl))
        if arguments.no_opengl or sys.platform != "linux" or not all(map(shutil.which, ("Xvfb", "xdotool"))):
            print("Windows are skipped: they need Linux, OpenGL, Xvfb and xdotool")
        else:
            (pictures := WORK / "pictures").mkdir(parents=True, exist_ok=True)
            with virtual_screen(pictures) as screen:
                failed += failures(_windows(app, screen, fbx))
            print(f"Screenshots are in {pictures}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
