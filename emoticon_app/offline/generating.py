"""Idle life and variants for a take, or a stretch of one, as the live instrument would have made them."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.names import LEADS, LIFE, PARTNER, PARTNERS, VARIANTS, Floats
from emoticon_app.offline.frames import Progress
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.performance.unbidden import Unbidden
from emoticon_app.takes.layering import patched
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take
from emoticon_app.variety.pool import Pool

KINDS = {"Idle life": ("idle", LIFE), "Variants": ("variety", VARIANTS)}
_BLOCK_TICKS = 1200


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
    unbidden, layers = Unbidden(seed), take.audible
    unbidden.use(recipe, pools)
    curves: dict[str, Floats] = {}
    if otherwise and not mix(layers, ticks, [prefix + amount]).any():
        curves[prefix + amount] = np.full(len(ticks), otherwise, np.float32)
        layers = patched(take, int(ticks[0]), curves, kind).audible
    columns = slice(len(LIFE)) if names is LIFE else slice(len(LIFE), None)
    made = np.empty((len(names), len(ticks)), np.float32)
    for start in range(0, len(ticks), _BLOCK_TICKS):
        rows = mix(layers, ticks[start : start + _BLOCK_TICKS])[:, PARTNERS if partner else LEADS]
        for place, (row, feelings) in enumerate(zip(rows, feelings_of(rows, recipe), strict=True), start):
            made[:, place] = unbidden.advance(row, feelings)[columns]
        progress(start / len(ticks))
    used = set(take.channels)
    curves |= {
        prefix + name: curve for name, curve in zip(names, made, strict=True) if curve.any() or prefix + name in used
    }
    return patched(take, int(ticks[0]), curves, kind) if curves else take
