"""python -m tools.demo_take   Writes assets/demo.emotake from the keys below."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from emoticon_app.formats.take_file import write_take
from emoticon_app.takes.take import Take, layer_of_curves

SECONDS = 20
_BLINKS = (0.6, 5.2, 7.9, 11.0, 14.4, 16.3, 19.0)
# A parcel arrives. It is alive, it smells, it was sent on purpose; and it turns out to be a puppy.
KEYS: dict[str, list[tuple[float, float]]] = {
    "anticipation": [(0.3, 0), (1.5, 0.6), (2.4, 0.9), (2.8, 0)],
    "surprise": [(2.4, 0), (2.7, 1), (3.4, 0.85), (4.1, 0), (13.8, 0), (14.2, 0.55), (15.2, 0)],
    "fear": [(3.3, 0), (4.0, 0.95), (5.0, 0.7), (5.9, 0)],
    "disgust": [(5.3, 0), (6.1, 0.9), (7.3, 0.8), (8.3, 0)],
    "anger": [(7.4, 0), (8.4, 0.65), (9.0, 0.7), (9.5, 1), (10.2, 0.9), (11.3, 0)],
    "sadness": [(10.4, 0), (11.8, 0.8), (13.2, 0.9), (14.2, 0)],
    "joy": [(14.4, 0), (15.4, 1), (16.6, 0.8), (18.0, 0)],
    "trust": [(16.4, 0), (17.8, 0.9), (18.8, 0.8), (19.8, 0)],
    "blink": [key for at in _BLINKS for key in ((at, 0), (at + 0.09, 1), (at + 0.13, 1), (at + 0.32, 0))],
}


def main() -> None:
    seconds = np.arange(to_ticks(SECONDS) + 1) / TICK_RATE
    closed = {channel: np.array([(0, 0), *keys, (SECONDS, 0)]) for channel, keys in KEYS.items()}
    curves = {
        channel: PchipInterpolator(keys[:, 0], keys[:, 1])(seconds).clip(0, 1) for channel, keys in closed.items()
    }
    write_take(Take((layer_of_curves(curves),), default_recipe()), bundled("assets/demo.emotake"))


if __name__ == "__main__":
    main()
