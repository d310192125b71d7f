"""A gesture put on a take, as it would have been played there."""

from dataclasses import replace

import numpy as np

from emoticon_app.gestures.firing import Firing, Gesture
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.takes.clips import GESTURE_LAYER, with_clip
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Clip, Take


def gesture_clip(
    take: Take, gesture: Gesture, tick: int, seed: int | None, *, hold: float = 0, partner: bool = False
) -> Clip:
    """`hold` is the ticks for which its pad is held. Without a seed, each place in each take has one of its own."""
    plain = [replace(layer, clips=()) if layer.name == GESTURE_LAYER else layer for layer in take.audible]
    channels, count = mix(plain, tick)[0, int(partner)], sum(len(layer.clips) for layer in take.layers)
    random = np.random.default_rng((tick, count, 1) if seed is None else seed)
    firing = Firing(gesture, random, channels, feelings_of(channels, take.recipe), take.recipe, partner=partner)
    return firing.clip(1, firing.repeats_for(hold))


def with_gesture(take: Take, clip: Clip, tick: int) -> Take:
    return with_clip(take, clip, tick, GESTURE_LAYER)
