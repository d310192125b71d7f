"""python -m tools.real_lips FOLDER RIG [--left-out] [--face]   Lip sync against real lips.

FOLDER holds clips and their lips.json; RIG is the ICT FaceKit head. docs/speech.md gives the method.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import LEAD
from emoticon_app.channels.names import VISEME_NAMES, Floats
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.media.audio import sound_of
from emoticon_app.formats.rigs.character import Character, open_character
from emoticon_app.offline.lip_sync import recording_of, viseme_layer
from emoticon_app.offline.video_face import take_of_video
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.retarget import retarget
from emoticon_app.speech.lips import Habits, lips_of
from emoticon_app.speech.phonemes import recognise
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Layer, Sound
from tools.lip_checks import METHODS, layer_by

Numbers = NDArray[np.float64]
_FPS, _EYE_CORNERS_MM, _INNER_LIPS = 25, 90, [5533, 5517]
_SAME_TALKER = {"swwp2s": "pwij3p"}
# What a fit may choose: each of `Habits`, and then a scale for each group of the table's shapes.
_GROUPS = (("th", "dd", "kk", "nn", "ss", "ch"), ("i", "e"), ("rr", "o", "u"))
_CHOICES = ((0.5, 0.6, 0.7, 0.8, 0.9), (0, 0.05, 0.1), (0.02, 0.03, 0.045, 0.06, 0.08), (0, 0.25, 0.5))
_SCALES = (0.5, 0.75, 1, 1.25, 1.5)


class Clip(NamedTuple):
    video: Path
    talker: str
    sound: Sound
    sentence: str
    ticks: Numbers  # of the spoken frames
    gaps: Numbers  # millimetres


def clips_in(folder: Path) -> Iterator[Clip]:
    for name, facts in json.loads((folder / "lips.json").read_text(encoding="utf-8")).items():
        with av.open(folder / f"{name}.mpg") as video:
            resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
            frames = [each for frame in video.decode(audio=0) for each in resampler.resample(frame)]
        sound, spoken = (
            sound_of(name, [frame.to_ndarray().T.astype(np.int16) for frame in frames]),
            np.arange(*facts["spoken"]),
        )
        gaps = _EYE_CORNERS_MM * np.array(facts["gap"])[spoken]
        yield Clip(
            folder / f"{name}.mpg",
            _SAME_TALKER.get(name, name),
            sound,
            facts["sentence"],
            spoken * TICK_RATE / _FPS,
            gaps,
        )


class Ruler:
    def __init__(self, character: Character) -> None:
        self._mapping, self._recipe, rig = character.mapping, default_recipe(), character.rig
        poses = np.eye(len(rig.shapes) + 1, len(rig.shapes), dtype=np.float32)
        *shapes, self._rest = (-1000 * float(np.diff(rig.posed(pose)[_INNER_LIPS, 1])[0]) for pose in poses)
        self._shapes = np.array(shapes) - self._rest

    def gaps(self, layer: Layer, ticks: Numbers) -> Numbers:
        weights = retarget(evaluate(mix([layer], ticks)[:, LEAD], self._recipe), self._mapping)
        return np.asarray(np.maximum(self._rest + weights @ self._shapes, 0))

    def score(self, layer: Layer, clip: Clip) -> float:
        return float(np.corrcoef(self.gaps(layer, clip.ticks), clip.gaps)[0, 1])


def tracked(clip: Clip) -> Layer:
    return take_of_video(clip.video, default_recipe(), lambda _: None).layers[0]


def left_out(clips: Sequence[Clip], ruler: Ruler) -> list[float]:
    """Each clip's r, with everything fitted afresh to the other talkers, from the first of each choice."""
    recordings = [recording_of(clip.sound) for clip in clips]
    phones = [
        recognise(each.samples, clip.sentence, lambda _: None) for each, clip in zip(recordings, clips, strict=True)
    ]

    def score(place: int, chosen: Sequence[float]) -> float:
        mouths: Floats = lips_of(phones[place], recordings[place], Habits(*chosen[: len(_CHOICES)]))
        for group, scale in zip(_GROUPS, chosen[len(_CHOICES) :], strict=True):
            mouths[:, [VISEME_NAMES.index(name) for name in group]] *= scale / max(_SCALES)
        mouths[:, VISEME_NAMES.index("aa")] /= max(_SCALES)
        return ruler.score(viseme_layer(mouths), clips[place])

    def fitted_without(talker: str) -> list[float]:
        others = [place for place, clip in enumerate(clips) if clip.talker != talker]
        choices: list[Sequence[float]] = [*_CHOICES, *[_SCALES] * len(_GROUPS)]
        chosen = [each[0] for each in choices]
        for which in [*range(len(choices))] * 2:
            trials = ([*chosen[:which], value, *chosen[which + 1 :]] for value in choices[which])
            chosen = max(trials, key=lambda trial: sum(score(place, trial) for place in others))
        print(f"  without {talker}: {chosen}")
        return chosen

    fits = {talker: fitted_without(talker) for talker in dict.fromkeys(clip.talker for clip in clips)}
    return [score(place, fits[clip.talker]) for place, clip in enumerate(clips)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("rig")
    parser.add_argument("--left-out", action="store_true", help="also fit afresh, leaving out each talker in turn")
    parser.add_argument("--face", action="store_true", help="also track the videos; needs the face extra")
    arguments = parser.parse_args()
    clips, ruler = list(clips_in(arguments.folder)), Ruler(open_character(arguments.rig))
    print(f"{'real':12} peaks in mm {np.round([clip.gaps.max() for clip in clips])}")
    for method in (*METHODS, *["tracked"] * arguments.face):
        layers = [
            (tracked(clip) if method == "tracked" else layer_by(method, clip.sound, clip.sentence), clip)
            for clip in clips
        ]
        scores = [ruler.score(layer, clip) for layer, clip in layers]
        peaks = [ruler.gaps(layer, clip.ticks).max() for layer, clip in layers]
        print(f"{method:12} mean r {np.mean(scores):.3f} {np.round(scores, 2)}, peaks in mm {np.round(peaks)}")
    if arguments.left_out:
        print(f"{'left out':12} mean r {np.mean(scores := left_out(clips, ruler)):.3f} {np.round(scores, 2)}")


if __name__ == "__main__":
    main()
