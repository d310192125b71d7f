"""Generated performances for tests and measurements. No person played them."""

import numpy as np
from scipy.signal import lfilter

from emoticon_app.channels.names import EMOTIONS, PARTNER, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.takes.curves import Keyed
from emoticon_app.takes.take import Take, layer_of_curves


def fader_curves(seconds: float, seed: int, longest_hold: float = 2.5) -> dict[str, Floats]:
    """Each fader moves for 0.3 to 1.2 s, then rests; more than half of its moves end at 0."""
    random, length, curves = np.random.default_rng(seed), round(seconds * TICK_RATE) + 1, {}
    for emotion in EMOTIONS:
        count = int(seconds) + 2
        spans = np.column_stack([random.uniform(0.3, 1.2, count), random.uniform(0.4, longest_hold, count)])
        levels = random.uniform(0.2, 1, count) * (random.random(count) < 0.4)
        ticks = np.round(np.cumsum(spans) * TICK_RATE)
        curves[emotion] = Keyed.through(np.vstack([[0, 0], np.column_stack([ticks, np.repeat(levels, 2)])])).at(
            np.arange(length, dtype=np.float64)
        )
    return curves


def fader_performance(recipe: Recipe, seconds: float, seed: int = 0) -> Take:
    return Take((layer_of_curves(fader_curves(seconds, seed)),), recipe)


def duet(recipe: Recipe, seconds: float, seed: int, *, related: bool = True) -> Take:
    """The partner grows afraid only after sustained anger, recovers slowly, and smiles back unless it is afraid."""
    lead = fader_curves(seconds, seed, longest_hold=9)
    if related:
        sustained, fear, afraid = lfilter([1 / 360], [1, 1 / 360 - 1], lead["anger"]), [], 0.0
        for target in np.clip((sustained - 0.35) / 0.2, 0, 1).tolist():
            fear.append(afraid := afraid + (target - afraid) / (120 if target > afraid else 720))
        partner = {
            "fear": np.array(fear),
            "joy": 0.6 * lfilter([1 / 90], [1, 1 / 90 - 1], lead["joy"]) * (1 - np.array(fear)),
        }
    else:
        partner = dict(fader_curves(seconds, seed + 1000, longest_hold=9))
    return Take(
        (layer_of_curves(lead), layer_of_curves({PARTNER + name: curve for name, curve in partner.items()})), recipe
    )
