"""python -m tools.demo_take   Writes the two demo takes in assets, and their pictures in docs. Needs espeak-ng."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from emoticon_app.formats.audio import read_sound
from emoticon_app.formats.character import open_character
from emoticon_app.formats.take_file import write_take
from emoticon_app.offline.export import export
from emoticon_app.offline.export_job import ExportJob
from emoticon_app.offline.filming import pictures_of
from emoticon_app.offline.frames import Frames
from emoticon_app.offline.generating import generated
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.takes.keys import with_keys
from emoticon_app.takes.take import Layer, Marker, Take
from tools.espeak import speak

Keyed = Mapping[str, Sequence[tuple[float, float]]]

_PAUSE = '<break time="{}ms"/>'.format
LINE = (
    f"{_PAUSE(700)} A parcel, for me? {_PAUSE(700)} But it moves! {_PAUSE(800)} And it smells. {_PAUSE(700)} "
    f"Who put this mess on my porch? {_PAUSE(1100)} Oh, poor baby. It's a puppy! {_PAUSE(1900)}"
)
PARCEL: Keyed = {
    "anticipation": [(0.1, 0), (0.7, 0.8), (1.7, 0.9), (2.2, 0)],
    "surprise": [(1.7, 0), (2.0, 0.95), (2.5, 0.6), (3.0, 0), (7.7, 0), (8.1, 0.6), (8.8, 0)],
    "fear": [(2.1, 0), (2.7, 0.95), (3.1, 0.8), (3.7, 0)],
    "disgust": [(3.2, 0), (3.8, 0.9), (4.8, 0.85), (5.5, 0)],
    "anger": [(4.8, 0), (5.5, 0.8), (6.6, 1), (7.3, 0.8), (8.0, 0)],
    "sadness": [(8.0, 0), (8.7, 0.65), (9.4, 0.55), (10.0, 0)],
    "joy": [(9.4, 0), (10.2, 1), (11.4, 0.9), (12.6, 0)],
    "gaze.y": [
        (0.2, 0), (0.3, -0.5), (0.9, -0.5), (1.0, 0), (1.7, 0), (1.8, -0.5), (2.9, -0.4), (3.0, 0),
        (7.6, 0), (7.7, -0.5), (9.7, -0.5), (9.8, 0),
    ],
    "gaze.x": [(5.3, 0), (5.4, 0.7), (6.1, 0.7), (6.2, -0.6), (6.9, -0.6), (7.0, 0)],
}  # fmt: skip
# One flares up; the other takes fright, and is slowly won back.
QUARREL: Keyed = {
    "anger": [(0.6, 0), (2.0, 0.6), (3.6, 1), (5.2, 0.9), (6.4, 0)],
    "sadness": [(5.4, 0), (6.8, 0.75), (8.2, 0.6), (9.4, 0)],
    "trust": [(8.0, 0), (9.4, 0.9), (11.0, 0.4), (13.6, 0)],
    "joy": [(10.2, 0), (11.3, 0.9), (12.6, 0.8), (13.8, 0)],
}
ANSWER: Keyed = {
    "partner.surprise": [(1.3, 0), (1.8, 0.6), (3.2, 0)],
    "partner.fear": [(2.3, 0), (4.0, 0.95), (6.2, 0.8), (9.0, 0)],
    "partner.anticipation": [(7.2, 0), (8.8, 0.6), (10.4, 0)],
    "partner.joy": [(9.6, 0), (10.8, 0.95), (12.8, 0.8), (13.9, 0)],
}


def keyed_layer(name: str, curves: Keyed, length: int) -> Layer:
    layer = Layer({}, length, name)
    for channel, keys in curves.items():
        layer = with_keys(layer, channel, np.array(keys) * (TICK_RATE, 1))
    return layer


def alive(take: Take, *, partner: bool = False) -> Take:
    """The idle life goes to the bottom, out of an animator's way."""
    *played, life = generated(take, "Idle life", partner=partner, seed=3 + partner, otherwise=0.6).layers
    return replace(take, layers=(life, *played))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sound = read_sound(speak(LINE, Path(folder, "parcel.wav"), "en-us+f3"))
    layers = speech_layer(sound, re.sub("<.*?>", "", LINE)), keyed_layer("Feelings", PARCEL, sound.length)
    demo = alive(Take(layers, default_recipe(), sound, (Marker(to_ticks(7.7), "she looks inside"),)))
    write_take(demo, bundled("assets/demo.emotake"))
    layers = keyed_layer("Lead", QUARREL, to_ticks(14)), keyed_layer("Partner", ANSWER, to_ticks(14))
    duet = alive(alive(Take(layers, default_recipe())), partner=True)
    write_take(duet, bundled("assets/duet.emotake"))

    job = ExportJob(Frames(demo, Fraction(20)), open_character, bundled("docs/pictures/demo.webp"), size=(400, 400))
    first, *others = pictures_of(job, transparent=False)
    first.save(job.path, save_all=True, append_images=others, duration=50, quality=75)
    both = {"size": (768, 432), "open_partner": partial(open_character, "kofi")}
    export(ExportJob(Frames(duet, Fraction(24)), open_character, bundled("docs/pictures/duet.mp4"), **both))  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
