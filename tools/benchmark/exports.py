"""How fast takes export, and how few keys they need."""

import json
import tempfile
import time
from fractions import Fraction
from pathlib import Path

from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from tools.benchmark.apart import run_apart
from tools.performances import fader_performance


def _timed(rig: str | None, minutes: int, name: str, *more: str) -> tuple[float, float]:
    """Seconds and peak megabytes of the whole command, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        write_take(fader_performance(default_recipe(), 60 * minutes), take := Path(folder, "a.emotake"))
        words = ["export", str(take), "-o", str(Path(folder, name)), *more, *(["--rig", rig] if rig else [])]
        began = time.perf_counter()
        _, megabytes = run_apart("from emoticon_app.cli.main import main", f"assert main({words!r}) == 0")
        return time.perf_counter() - began, megabytes


def speed(rig: str | None) -> dict[str, float]:
    return {"export_speed": 600 / sorted(_timed(rig, 10, "a.glb")[0] for _ in range(3))[1]}


def scaling(rig: str | None) -> dict[str, float]:
    figures: dict[str, float] = {}
    for name, more in (("glb", ()), ("csv", ("--format", "weights"))):
        short, long = (_timed(rig, minutes, f"a.{name}", *more) for minutes in (10, 100))
        figures |= {
            f"{name}_speed": 600 / short[0],
            f"{name}_tenfold_time": long[0] / short[0],
            f"{name}_tenfold_memory": long[1] / short[1],
        }
    return figures


def keys(rig: str | None) -> dict[str, float]:
    figures, character = {}, open_character(rig)
    for rate in (24, 30, 60):
        with tempfile.TemporaryDirectory() as folder:
            frames = Frames(fader_performance(default_recipe(), 60), Fraction(rate))
            export(ExportJob(frames, lambda: character, path := Path(folder, "a.json")))
            shapes = json.loads(path.read_text())["shapes"].values()
        figures[f"fewer_keys_at_{rate}"] = len(frames.ticks) * len(shapes) / sum(len(shape["keys"]) for shape in shapes)
    return figures
