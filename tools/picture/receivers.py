"""Each shows the picture over pure blue, and gives a function for what it shows now."""

import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows of RGB, or of RGBA where nothing lies behind
Look = Callable[[], Pixels]
DISPLAY = ":93"

_OVERLAY = """<body style="margin:0;background:#00f;overflow:hidden">
<iframe src="{}" style="border:0;width:100vw;height:100vh"></iframe>"""
_OBS_SETTINGS = """[General]
FirstRun=true
LastVersion=486539266
[Basic]
Profile=Check
ProfileDir=Check
SceneCollection=Check
SceneCollectionFile=Check
[BasicWindow]
SaveProjectors=true
PreviewEnabled=false
ProjectorAlwaysOnTop=true
HideProjectorCursor=true
"""
_OBS_PROFILE = """[General]
Name=Check
[Video]
BaseCX={0}
BaseCY={1}
OutputCX={0}
OutputCY={1}
FPSType=1
FPSInt={2}
"""


@contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            finally:
                process.kill()


@contextmanager
def _screen(size: tuple[int, int]) -> Iterator[tuple[Path, dict[str, str], Look]]:
    """A folder, the environment for a program, and a look at the X server's own memory."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment = os.environ | {"DISPLAY": DISPLAY, "HOME": folder, "XDG_CONFIG_HOME": folder}
        server = ["Xvfb", DISPLAY, "-screen", "0", "{}x{}x24".format(*size), "-fbdir", folder, "-nocursor"]
        with running([*server, "-displayfd", "1"], stdout=subprocess.PIPE) as xvfb:
            if not (xvfb.stdout and xvfb.stdout.readline()):
                raise RuntimeError(f"Xvfb does not start on {DISPLAY}")
            memory = np.memmap(Path(folder, "Xvfb_screen0"), np.uint8, "r")
            pixels = np.asarray(memory[-4 * size[0] * size[1] :]).reshape(size[1], size[0], 4)[..., 2::-1]
            with running(["openbox"], env=environment):
                yield Path(folder), environment, lambda: pixels


@contextmanager
def chromium(url: str, size: tuple[int, int], fps: int) -> Iterator[Look]:
    with _screen(size) as (folder, environment, look):
        (overlay := folder / "overlay.html").write_text(_OVERLAY.format(url))
        options = ["--kiosk", "--no-sandbox", "--test-type", "--no-first-run", "--disable-gpu"]
        with running(["chromium", *options, f"--user-data-dir={folder}/data", overlay.as_uri()], env=environment):
            yield look


@contextmanager
def obs(url: str, size: tuple[int, int], fps: int) -> Iterator[Look]:
    """Set as docs/obs.md says, with a full-screen projector."""
    media = {"is_local_file": False, "input": url, "input_format": "nut", "buffering_mb": 0, "reconnect_delay_sec": 1}
    # OBS 29 never tries again after a refusal that comes at once.
    media["ffmpeg_options"] = "reconnect_on_network_error=1 reconnect_delay_max=1"
    blue = {"color": 0xFFFF0000, "width": size[0], "height": size[1]}
    items = [{"name": name, "visible": True, "scale": {"x": 1.0, "y": 1.0}, "align": 5} for name in ("Blue", "Face")]
    collection = {
        "name": "Check",
        "current_scene": "Scene",
        "current_program_scene": "Scene",
        "sources": [
            {"id": "color_source", "versioned_id": "color_source_v3", "name": "Blue", "settings": blue},
            {"id": "ffmpeg_source", "name": "Face", "settings": media},
            {"id": "scene", "name": "Scene", "settings": {"items": items}},
        ],
        "saved_projectors": [{"monitor": 0, "type": 2}],
    }
    with _screen(size) as (folder, environment, look):
        for name, text in {
            "global.ini": _OBS_SETTINGS,
            "basic/profiles/Check/basic.ini": _OBS_PROFILE.format(*size, fps),
            "basic/scenes/Check.json": json.dumps(collection),
        }.items():
            (path := folder / "obs-studio" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        with running(["obs", "--multi", "--disable-missing-files-check"], env=environment):
            yield look


@contextmanager
def _reading(frames: Callable[[], Iterator[Pixels | None]], size: tuple[int, int]) -> Iterator[Look]:
    newest, ending = [np.zeros((size[1], size[0], 4), np.uint8)], threading.Event()

    def read() -> None:
        for frame in frames():
            if ending.is_set():
                return
            if frame is not None:
                newest[0] = frame

    (thread := threading.Thread(target=read, daemon=True)).start()
    try:
        yield lambda: newest[0]
    finally:
        ending.set()
        thread.join()


@contextmanager
def ffmpeg(url: str, size: tuple[int, int], fps: int) -> Iterator[Look]:
    """The stream without OBS's own drawing."""

    def frames() -> Iterator[Pixels]:
        with av.open(url, format="nut", options={"fflags": "nobuffer"}) as container:
            for frame in container.decode(video=0):
                yield np.asarray(frame.to_ndarray(), np.uint8)

    with _reading(frames, size) as look:
        yield look


@contextmanager
def ndi(name: str, size: tuple[int, int], fps: int) -> Iterator[Look]:
    def frames() -> Iterator[Pixels | None]:
        import cyndilib
        from cyndilib.receiver import ReceiveFrameType

        with cyndilib.Finder() as finder:
            while name not in finder.get_source_names():
                finder.wait_for_sources(0.2)
                yield None
            receiver = cyndilib.Receiver(
                color_format=cyndilib.RecvColorFormat.RGBX_RGBA, bandwidth=cyndilib.RecvBandwidth.highest
            )
            receiver.set_video_frame(video := cyndilib.VideoRecvFrame())
            receiver.set_source(finder.get_source(name))
            while True:
                if receiver.receive(ReceiveFrameType.recv_video, 100) == ReceiveFrameType.recv_video:
                    video.fill_p_data(pixels := np.empty(video.get_buffer_size(), np.uint8))
                    yield pixels.reshape(video.yres, video.xres, 4)
                else:
                    yield None

    with _reading(frames, size) as look:
        yield look


def covered(pixels: Pixels) -> NDArray[np.bool_]:
    """Where there is something in front of the blue."""
    if pixels.shape[-1] == 4:
        return pixels[..., 3] > 127
    return np.asarray(np.abs(pixels.astype(int) - (0, 0, 255)).sum(axis=-1) > 60)


def shows_character(look: Look) -> bool:
    """Clear at both sides, and not in the middle."""
    row = covered((pixels := look())[len(pixels) // 2])
    return bool(row[len(row) // 2] and not row[5] and not row[-5])


def wait_until(condition: Callable[[], object], what: str, seconds: float = 40) -> float:
    began = time.monotonic()
    while not condition():
        if time.monotonic() > began + seconds:
            raise TimeoutError(f"never happened: {what}")
        time.sleep(0.05)
    return time.monotonic() - began


RECEIVERS = {"chromium": chromium, "ffmpeg": ffmpeg, "obs": obs, "ndi": ndi}
