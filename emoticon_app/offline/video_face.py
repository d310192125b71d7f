"""The face in a video, as a take with the video's sound and the video for its reference."""

import logging
from array import array
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE
from emoticon_app.channels.tracked import FACE_PARTS, TRACKED
from emoticon_app.easing import smoothstep
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.facs.tracked_face import units_of_shapes
from emoticon_app.formats.media.audio import sound_track
from emoticon_app.formats.media.video_reader import VideoReader
from emoticon_app.offline.frames import Progress
from emoticon_app.takes.take import TRACKED_LAYER, Marker, Reference, Take, layer_of_curves
from emoticon_app.tracking.calibration import found_in
from emoticon_app.tracking.face import WEIGHTS
from emoticon_app.tracking.feelings import FeelingReader, settling
from emoticon_app.tracking.filters import Talk, steadied
from emoticon_app.tracking.follower import FADE_OUT_SECONDS, channel_values
from emoticon_app.tracking.settings import CAMERA_SMOOTHING
from emoticon_app.vision.watcher import Watcher

log = logging.getLogger(__name__)

Seconds = NDArray[np.float64]
_LONGEST_BRIDGE = 0.5
_USUAL_RATES = (*map(Fraction, (24, 25, 30)), Fraction(24000, 1001), Fraction(30000, 1001))
_FAINTEST = 0.005
_MOST_LISTED, _MOST_MARKED = 5, 500


class _Gap(NamedTuple):
    start: float
    end: float
    opens: bool  # the video
    closes: bool

    @property
    def rests(self) -> bool:
        return self.end - self.start > _LONGEST_BRIDGE


def take_of_video(path: Path, recipe: Recipe, progress: Progress) -> Take:
    with closing(VideoReader(path)):  # a bad file is refused before the tracker starts
        sound = sound_track(path, lambda share: progress(0.02 * share))
    seconds, found, faces = _watch(path, lambda share: progress(0.02 + 0.98 * share))
    if not found.any():
        raise EmoticonError(
            f"{path}: none of its {len(found)} frames shows a face. It should be lit, upright, and fill a fifth "
            "of the picture's width"
        )
    frame = float(np.median(np.diff(seconds))) if len(seconds) > 1 else 1 / TICK_RATE
    ticks = np.arange(max(round((seconds[-1] + frame) * TICK_RATE), 1)) / TICK_RATE
    gaps = _gaps(seconds, found, seconds[-1] + frame)
    times, values = seconds[found], _channel_values(seconds[found], found_in(faces).applied(faces), recipe)
    presence = _presence(ticks, gaps)
    curves = {
        name: (np.interp(ticks, times, column) * presence).astype(np.float32)
        for name, column in zip(TRACKED, values.T, strict=True)
        if np.abs(column).max() > _FAINTEST
    }
    if gaps:
        log.warning("%s: %s", path.name, _report(gaps, found))
    markers = tuple(Marker(round(gap.start * TICK_RATE), "No face") for gap in gaps[:_MOST_MARKED])
    layers = (layer_of_curves(curves, TRACKED_LAYER),)
    return Take(layers, recipe, sound, markers, rate=_rate_of(seconds), reference=Reference(path.resolve()))


def _rate_of(seconds: Seconds) -> Fraction | None:
    """If it is a usual one, the ruler and exports count the video's own frames."""
    if (span := seconds[-1] - seconds[0]) <= 0:
        return None
    rate = min(_USUAL_RATES, key=lambda each: abs(each * span - (len(seconds) - 1)))
    return rate if abs(rate * span - (len(seconds) - 1)) < 0.5 else None


def _watch(path: Path, progress: Progress) -> tuple[Seconds, NDArray[np.bool_], Floats]:
    """Each frame's time, whether it has a face, and those faces."""
    seconds, found, faces = array("d"), bytearray(), bytearray()
    with closing(Watcher("video", str(path.absolute()))) as watcher:
        for seen in watcher.frames():
            if seen.seconds * TICK_RATE > MOST_TICKS - TICK_RATE:
                raise EmoticonError(f"{path}: it is longer than the limit of {MOST_HOURS} hours")
            seconds.append(seen.seconds)
            found.append(seen.face is not None)
            faces += b"" if seen.face is None else seen.face.tobytes()
            progress(seen.share)
    return np.array(seconds), np.frombuffer(found, bool), np.frombuffer(faces, np.float32).reshape(-1, len(FACE_PARTS))


def _channel_values(times: Seconds, faces: Floats, recipe: Recipe) -> Floats:
    """(frame, channel). The face is steadied forwards and backwards, so that it is never late."""
    steps = np.diff(times, prepend=times[0] - 1, append=times[-1] + 1).tolist()
    steady = np.zeros_like(faces)
    for order, waits in ((range(len(faces)), steps[:-1]), (range(len(faces) - 1, -1, -1), steps[:0:-1])):
        face = faces[order[0]]
        for place, wait in zip(order, waits, strict=True):
            steady[place] += (face := steadied(face, faces[place], wait, CAMERA_SMOOTHING)) / 2
    talk, reader = Talk(), FeelingReader(recipe.expressions, by_camera=True)
    values, feelings = np.empty((len(faces), len(TRACKED)), np.float32), np.zeros(len(EMOTIONS), np.float32)
    for row, face, wait in zip(values, steady, steps, strict=False):
        talking = talk.advance(units := units_of_shapes(face[WEIGHTS]), wait)
        feelings = settling(feelings, reader.read(units, talking), wait)
        row[:] = channel_values(face, talking, feelings, 1)
    return values


def _gaps(seconds: Seconds, found: NDArray[np.bool_], end: float) -> list[_Gap]:
    edges, times = np.flatnonzero(np.diff(~found, prepend=False, append=False)).reshape(-1, 2), np.append(seconds, end)
    return [_Gap(times[first], times[after], first == 0, after == len(found)) for first, after in edges.tolist()]


def _presence(ticks: Seconds, gaps: list[_Gap]) -> Seconds:
    presence = np.ones(len(ticks))
    for gap in (each for each in gaps if each.rests):
        during = slice(*np.searchsorted(ticks, (0 if gap.opens else gap.start, gap.end)))
        since, until = (np.inf if gap.opens else ticks[during] - gap.start), gap.end - ticks[during]
        fade = min(FADE_OUT_SECONDS, (gap.end - gap.start) / 2)
        presence[during] = np.clip(1 - np.minimum(since, np.inf if gap.closes else until) / fade, 0, 1)
    return smoothstep(presence)


def _report(gaps: list[_Gap], found: NDArray[np.bool_]) -> str:
    spans = [f"{gap.start:.2f} to {gap.end:.2f} s ({'at rest' if gap.rests else 'bridged'})" for gap in gaps]
    more = f" and {len(gaps) - _MOST_LISTED} more" * (len(gaps) > _MOST_LISTED)
    return f"no face in {np.count_nonzero(~found)} of {len(found)} frames: {', '.join(spans[:_MOST_LISTED])}{more}"
