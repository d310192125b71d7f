"""uv run --group demo python -m tools.demo_take   Writes the demo takes and doorbell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from emoticon_app.channels.ticks import SAMPLE_RATE, to_ticks
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from emoticon_app.formats.media.audio import sound_of
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.gestures.firing import Gesture
from emoticon_app.gestures.table import load_gesture
from emoticon_app.offline.generating import generated
from emoticon_app.offline.lip_sync import accent_layer, speech_layer
from emoticon_app.performance.placed_gestures import gesture_clip, with_gesture
from emoticon_app.takes.keys import with_keys
from emoticon_app.takes.take import Layer, Marker, Take
from tools.demo_voice import Line, voiced

Keyed = Mapping[str, Sequence[tuple[float, float]]]

SECONDS = 20
LINES: list[Line] = [
    (0.9, "A parcel? For me?", 1.0, 0.8),
    (4.5, "It moved!", 1.0, 1.0),
    (5.9, "And it smells.", 1.2, 0.7),
    (7.7, "Who left this mess on my porch?", 0.92, 1.0),
    (11.5, "Oh, you poor baby.", 1.2, 0.55),
    (13.8, "It's a puppy!", 1.0, 0.9),
    (16.9, "I suppose he can stay.", 1.0, 0.7),
]
PARCEL: Keyed = {
    "anticipation": [(0, 0), (0.6, 0.55), (2.3, 0.6), (3.2, 0.4), (3.7, 0)],
    "surprise": [(3.3, 0), (3.65, 0.75), (4.1, 0.5), (4.6, 0), (10.3, 0), (10.6, 0.6), (11.3, 0), (13.3, 0),
                 (13.7, 0.6), (14.5, 0.5), (15.1, 0)],
    "fear": [(3.8, 0), (4.4, 0.85), (5.1, 0.75), (5.7, 0)],
    "disgust": [(5.2, 0), (5.75, 0.8), (6.9, 0.75), (7.6, 0)],
    "anger": [(7.1, 0), (7.7, 0.7), (8.9, 0.85), (9.7, 0.6), (10.5, 0), (16.3, 0), (17.0, 0.6), (18.0, 0.6), (18.6, 0)],
    "sadness": [(10.8, 0), (11.6, 0.6), (12.7, 0.7), (13.2, 0.62), (13.7, 0)],
    "joy": [(0.9, 0), (1.6, 0.55), (2.4, 0.5), (3.3, 0), (13.2, 0), (13.8, 0.7), (14.9, 0.8), (16.0, 0.75),
            (16.9, 0.62), (18.8, 0.62), (19.5, 0.55), (20, 0)],
    "fuse": [(0, 1), (7.0, 1), (7.6, 0.3), (12.8, 0.3), (13.6, 1), (14.6, 1), (15.1, 0.2), (16.0, 0.2), (16.5, 1),
             (18.2, 1), (18.8, 0)],
    "tears": [(11.6, 0), (12.8, 0.4), (15.0, 0.45), (16.2, 0.2), (17.5, 0)],
    "blush": [(13.6, 0), (16, 0.1), (17.5, 0.3), (19, 0.3), (20, 0)],
    "gaze.y": [
        (0.2, 0), (0.3, -0.45), (1.3, -0.45), (1.4, 0), (3.5, 0), (3.6, -0.35), (4.4, -0.3), (4.5, 0),
        (9.9, 0), (10.0, -0.45), (11.4, -0.4), (12.2, -0.1), (13.4, -0.1), (13.5, 0),
    ],
    "gaze.x": [(7.6, 0), (7.7, 0.6), (8.4, 0.6), (8.5, -0.5), (9.2, -0.5), (9.3, 0)],
}  # fmt: skip
# Each with its time, its gain, and how long its pad is held.
GESTURES = [
    ("brow-flash", 1.55, 1, 0), ("double-take", 2.35, 0.9, 0), ("shake", 6.7, 0.8, 0), ("gasp", 10.35, 0.9, 0),
    ("laugh", 14.75, 1, 0.9), ("shrug", 17.2, 1, 0), ("wink", 18.8, 1, 0),
]  # fmt: skip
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
        layer = with_keys(layer, channel, [(to_ticks(seconds), value) for seconds, value in keys])
    return layer


def alive(take: Take, *, partner: bool = False) -> Take:
    """The idle life goes to the bottom, out of an animator's way."""
    *played, life = generated(take, "Idle life", partner=partner, seed=3 + partner, otherwise=0.6).layers
    return replace(take, layers=(life, *played))


def parcel() -> Take:
    sound, words = voiced("parcel", LINES, SECONDS), " ".join(words for _, words, *_ in LINES)
    layers = speech_layer(sound, words), accent_layer(sound), keyed_layer("Feelings", PARCEL, sound.length)
    take = Take(layers, default_recipe(), sound, (Marker(to_ticks(10), "she looks inside"),), transcript=words)
    for name, seconds, gain, hold in GESTURES:
        tick = to_ticks(seconds)
        clip = gesture_clip(take, Gesture(name, load_gesture(name)), tick, 1, hold=to_ticks(hold))
        take = with_gesture(take, replace(clip, gain=gain), tick)
    # The keys go on top, where an animator who opens it will see them.
    *voice, feelings, gestures = take.layers
    return alive(replace(take, layers=(*voice, gestures, feelings)))


def write_doorbell() -> None:
    """For the example show: two struck bars, a major third apart."""
    seconds = np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE
    chime = np.zeros_like(seconds)
    for start, pitch in ((0, 659), (0.45, 523)):
        since = np.maximum(seconds - start, 0)
        for overtone, level, decay in ((1, 1, 4), (2.76, 0.3, 9), (5.4, 0.1, 20)):
            chime += level * np.sin(2 * np.pi * pitch * overtone * since) * np.exp(-decay * since)
    sound = sound_of("doorbell", [(9000 * chime).astype(np.int16)[:, None]])
    bundled("assets/example-show/doorbell.flac").write_bytes(sound.flac)


def main() -> None:
    write_doorbell()
    write_take(parcel(), bundled("assets/demo.emotake"))
    layers = keyed_layer("Lead", QUARREL, to_ticks(14)), keyed_layer("Partner", ANSWER, to_ticks(14))
    duet = alive(alive(Take(layers, default_recipe())), partner=True)
    write_take(duet, bundled("assets/duet.emotake"))


if __name__ == "__main__":
    main()
