"""Idle life and variants for a take, or a range of one, as the live instrument would have made them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.layout import column_of
from emoticon_app.channels.names import GAZE, LIFE, PARTNER, VARIANTS, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.offline.frames import Progress
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.performance.generated_motion import GENERATED, GeneratedMotion
from emoticon_app.takes.layering import patched, with_changed_layer
from emoticon_app.takes.mix import mix, sample
from emoticon_app.takes.take import CROSSFADE_TICKS, Take
from emoticon_app.variety.pool import Pool

KINDS = {"Idle life": ("idle", (*LIFE, *HOLD)), "Variants": ("variety", VARIANTS)}
_BLOCK_TICKS, _JOINING_TICKS = 1200, 60
_IDLE, _FASTEST_FALL = column_of("idle"), 1.25 / TICK_RATE


def generated(
    take: Take,
    kind: str,
    pools: Sequence[Pool | None] = (),
    *,
    partner: bool = False,
    span: tuple[int, int] | None = None,
    seed: int | None = None,
    otherwise: float = 0.0,
    progress: Progress = lambda _: None,
) -> Take:
    """With a new layer on top. Where the take never uses `idle` or `variety`, the layer sets it to `otherwise`."""
    (amount, names), prefix = KINDS[kind], PARTNER * partner
    first, last = span or (0, take.length - 1)
    ticks, recipe = np.arange(min(first, take.length - 1), min(last, take.length - 1) + 1), take.recipe
    motion, layers = GeneratedMotion(seed), take.audible
    motion.use(recipe, pools)
    curves: dict[str, Floats] = {}
    if otherwise and not sample(layers, ticks, [prefix + amount]).any():
        curves[prefix + amount] = np.full(len(ticks), otherwise, np.float32)
        layers = patched(take, int(ticks[0]), curves, kind).audible
    wanted = [*map(GENERATED.index, names)]
    made = np.empty((len(names), len(ticks)), np.float32)
    idle = _settling_early(sample(layers, ticks, [prefix + "idle"])[:, 0]) * (amount == "idle")
    # A gesture's gaze holds the eye line against its own nod or shake, so the head must not follow it.
    unclipped = [replace(layer, clips=()) for layer in layers]
    for start in range(0, len(ticks), _BLOCK_TICKS):
        block = slice(start, start + _BLOCK_TICKS)
        rows = mix(layers, ticks[block])[:, int(partner)]
        rows[:, _IDLE] = idle[block]
        gazes = sample(unclipped, ticks[block], [prefix + name for name in GAZE]).tolist()
        advanced = map(motion.advance, rows, feelings_of(rows, recipe), gazes)
        made[:, block] = np.array([*advanced], np.float32).T[wanted]
        progress(start / len(ticks))
    used = set(take.channels)
    curves |= {
        prefix + name: curve for name, curve in zip(names, made, strict=True) if curve.any() or prefix + name in used
    }
    if not curves:
        return take
    take = patched(take, int(ticks[0]), curves, kind)
    if amount != "idle":
        return take
    # Where two lives meet, the head has a way to go from one to the other.
    layer, fade = take.layers[-1], max(min(_JOINING_TICKS, len(ticks) // 2), CROSSFADE_TICKS)
    return with_changed_layer(take, layer.id, fade_in=layer.fade_in and fade, fade_out=layer.fade_out and fade)


def _settling_early(idle: Floats) -> Floats:
    """Ahead of a sudden fall, since at 0 nothing of the life shows and it would vanish with a jolt."""
    ramp = np.arange(len(idle)) * _FASTEST_FALL
    return np.asarray(np.minimum.accumulate((idle + ramp)[::-1])[::-1] - ramp, np.float32)
