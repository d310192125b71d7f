"""python -m tools.hold_figures [--idle 0.5] [--plot FILE.png] [CAPTURE.csv...]

Measures how a held face moves: each feeling through a real import and export, or any CSV of Live Link Face.
"""

import argparse
import csv
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks, peak_widths

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.curves.livelink_csv import LIVELINK_RATE as RATE
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.exporting.take import export_take
from emoticon_app.offline.importing import ImportOptions, import_take

Curve = NDArray[np.float64]
Capture = dict[str, Curve]
HOLDS = {"neutral": {"joy": 0.0}, **{emotion: {emotion: 0.6} for emotion in EMOTIONS}, "sleepy": {"arousal": -0.6}}
_MOUTHS = ("MouthSmile", "MouthFrown", "MouthStretch", "MouthUpperUp", "MouthLowerDown", "MouthPress", "JawOpen")
_SHALLOWEST_BLINK, _LONGEST_BLINK_SECONDS = 0.25, 1.5
_SHOWING = 0.1  # below this mean, a shape has no sides to compare
_PLOT_SECONDS, _PLOT_WIDTH, _LANE = 20, 760, 64


def exported_hold(mix: Mapping[str, float], idle: float, seconds: float, seed: int, folder: Path) -> Capture:
    values = ",".join(map(str, (idle, *mix.values())))
    (folder / "hold.csv").write_text(f"time,idle,{','.join(mix)}\n0,{values}\n{seconds},{values}\n")
    take = import_take(folder / "hold.csv", default_recipe(), ImportOptions(seed=seed))
    export_take(take, folder / "face.csv", ExportOptions(format="livelink"))
    return read_capture(folder / "face.csv")


def read_capture(path: Path) -> Capture:
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header[2:], np.array([row[2:] for row in rows], float).T, strict=True))


def shape(capture: Capture, name: str) -> Curve:
    return capture[name] if name in capture else (capture[name + "Left"] + capture[name + "Right"]) / 2


def brow(capture: Capture) -> Curve:
    return (shape(capture, "BrowInnerUp") + shape(capture, "BrowOuterUp")) / 2 - shape(capture, "BrowDown")


def head(capture: Capture) -> Curve:
    """(frame, axis), in degrees."""
    return np.degrees(np.column_stack([capture["Head" + axis] for axis in ("Yaw", "Pitch", "Roll")]))


def mouth(capture: Capture) -> Curve:
    """The shape that is strongest."""
    return max((shape(capture, name) for name in _MOUTHS), key=lambda curve: curve.mean())


def smoothed(curve: Curve, seconds: float = 0.05) -> Curve:
    return np.asarray(gaussian_filter1d(curve, seconds * RATE, axis=0, mode="nearest"))


def head_speed(capture: Capture) -> Curve:
    return np.asarray(np.linalg.norm(np.diff(smoothed(head(capture)), axis=0), axis=1) * RATE)


def wander(curve: Curve) -> float:
    """The median range within two seconds."""
    return float(np.median(np.ptp(sliding_window_view(smoothed(curve), 2 * RATE), axis=1)))


def burstiness(curve: Curve) -> float:
    """The share of its travel that falls in a tenth of the frames."""
    steps = np.sort(np.abs(np.diff(curve)))
    return float(steps[-(len(steps) // 10) :].sum() / steps.sum()) if steps.any() else np.nan


def quickness(curve: Curve) -> float:
    """The frequency of a sine with the same ratio of jerk to speed."""
    inner = smoothed(curve, 0.017)[4:-4]  # the filter bends the ends
    speed, jerk = (np.linalg.norm(np.diff(inner, order, axis=0)) * RATE**order for order in (1, 3))
    return float(np.sqrt(jerk / speed) / (2 * np.pi)) if speed > 1e-6 else np.nan


def gap(capture: Capture, name: str) -> float:
    """Between the two sides, as a share of their mean."""
    level = shape(capture, name).mean()
    return (
        float(np.abs(capture[name + "Left"] - capture[name + "Right"]).mean() / level) if level > _SHOWING else np.nan
    )


def blink_figures(lids: Curve) -> dict[str, float]:
    """Down and up are timed between the peak and a tenth of its height."""
    window = round(_LONGEST_BLINK_SECONDS * RATE)
    peaks, found = find_peaks(lids, prominence=_SHALLOWEST_BLINK, wlen=window)
    if len(peaks) < 2:
        return {"blinks": len(peaks) * 60 * RATE / len(lids)}
    _, _, starts, ends = peak_widths(lids, peaks, 0.9, wlen=window)
    return {
        "blinks": len(peaks) * 60 * RATE / len(lids),
        "down ms": float(np.median(peaks - starts)) * 1000 / RATE,
        "up ms": float(np.median(ends - peaks)) * 1000 / RATE,
        "depth": float(np.mean(found["prominences"])),
        "in 1 s %": 100 * float(np.mean(np.diff(peaks) < RATE)),
    }


def figures(capture: Capture) -> dict[str, float]:
    speed = head_speed(capture)
    return {
        "head °/s": float(speed.mean()),
        "median": float(np.median(speed)),
        "stillest": float(sliding_window_view(speed, 2 * RATE).mean(axis=1).min()),
        "brow": wander(brow(capture)),
        "mouth": wander(mouth(capture)),
        "burst %": 100 * burstiness(brow(capture)),
        "head Hz": quickness(head(capture)),
        "brow Hz": quickness(brow(capture)),
        "mouth Hz": quickness(mouth(capture)),
        "smile %": 100 * gap(capture, "MouthSmile"),
        "frown %": 100 * gap(capture, "MouthFrown"),
        **blink_figures(shape(capture, "EyeBlink")),
    }


def plot(captures: Mapping[str, Capture], path: Path) -> None:
    """Every capture to the same scales, each curve about its median."""
    picture = Image.new("RGB", (2 * _PLOT_WIDTH, (len(captures) + 1) // 2 * 5 * _LANE + _LANE // 2), "white")
    pen, font, frames = ImageDraw.Draw(picture), ImageFont.load_default(13), _PLOT_SECONDS * RATE
    for place, (name, capture) in enumerate(captures.items()):
        turns = head(capture)
        lanes = {
            f"{name}: yaw, pitch, roll, 20°": (20, list(turns.T)),
            "line of sight across, 40°": (40, [turns[:, 0] - np.degrees(capture["LeftEyeYaw"])]),
            "brow, 0.4": (0.4, [brow(capture)]),
            "mouth, 0.4": (0.4, [mouth(capture)]),
            "blink, 2": (2, [shape(capture, "EyeBlink")]),
        }
        for lane, (title, (height, curves)) in enumerate(lanes.items(), place // 2 * 5):
            left, top = place % 2 * _PLOT_WIDTH + 8, lane * _LANE
            for curve, colour in zip(curves, ("#2457c5", "#d9480f", "#2b8a3e"), strict=False):
                ys = top + _LANE * np.clip(0.7 - (curve[:frames] - np.median(curve[:frames])) / height, 0, 1.3)
                pen.line([(left + frame * (_PLOT_WIDTH - 16) / frames, y) for frame, y in enumerate(ys)], colour)
            pen.text((left, top), title, "black", font)
    picture.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captures", nargs="*", type=Path, help="measured beside the holds")
    parser.add_argument("--idle", type=float, default=0.5)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path)
    given = parser.parse_args()
    captures = {path.stem[:12]: read_capture(path) for path in given.captures}
    with TemporaryDirectory() as folder:
        for name, mix in HOLDS.items():
            captures[name] = exported_hold(mix, given.idle, given.seconds, given.seed, Path(folder))
    rows = {name: figures(capture) for name, capture in captures.items()}
    titles = max(rows.values(), key=len)
    print(" " * 12, *(f"{title:>8}" for title in titles))
    for name, row in rows.items():
        print(f"{name:12}", *(f"{row.get(title, np.nan):8.3g}".replace("nan", "  -") for title in titles))
    if given.plot:
        plot(captures, given.plot)


if __name__ == "__main__":
    main()
