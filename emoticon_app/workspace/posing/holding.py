"""A hold is a note that cancels whatever moves one region of the face during a range."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from emoticon_app.channels.layout import Layout
from emoticon_app.channels.names import GAZE, HEAD, PARTNER, Floats
from emoticon_app.channels.regions import REGIONS, is_unit
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import HEAD_RANGE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import evaluate, unit_pulls
from emoticon_app.takes import notes
from emoticon_app.takes.curves import TICK, Keyed
from emoticon_app.takes.fitting import fitted
from emoticon_app.takes.keys import with_curve
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.mix import edge_share, mix
from emoticon_app.takes.take import Layer, Span, Take
from emoticon_app.workspace.posing.levels import SIDED_UNITS

LONGEST_SECONDS, _SHORTEST_TICKS, _TOLERANCE = 120, 12, 0.005


def with_hold(
    take: Take, region: str, span: Span, at: int, tweaks: Mapping[str, float] | None = None, role: int = 0
) -> Take:
    """As the region is on the tick `at`, with these channels' values in place of the take's."""
    first, last = span[0], min(span[1], take.length - 1)
    if not _SHORTEST_TICKS <= last - first <= LONGEST_SECONDS * TICK_RATE:
        raise EmoticonError(f"Mark a range of the take to hold, from a tenth of a second to {LONGEST_SECONDS} seconds.")
    layout, recipe = take.layout.including(tweaks or {}), take.recipe.partner if role else take.recipe
    rows, posed = (mix(take.audible, ticks, layout)[:, role] for ticks in (np.arange(first, last + 1), at))
    for name, value in (tweaks or {}).items():
        posed[0, layout[name][1]] = value
    moving, still = (_measured(each, layout, recipe) for each in (rows, posed))
    ticks, ease = np.arange(len(rows), dtype=np.float64), min(notes.EASE_TICKS, len(rows) // 3)
    coming, going = 1 - edge_share(ticks, len(rows), ease, 0), 1 - edge_share(ticks, len(rows), 0, ease)
    hold = Layer({}, 1, f"{notes.HOLD_LAYER} {region}", relative=True)
    needed: dict[str, Floats] = {}
    for name in REGIONS[region]:
        offsets = (still[name].clip(0, 1) if is_unit(name) else still[name]) - moving[name]
        needed[name] = offsets - offsets[0] * coming - offsets[-1] * going
    for name, offsets in _within_range(needed).items():
        if np.abs(offsets).max() > _TOLERANCE:
            (keys := fitted(offsets, _TOLERANCE).keys)[:, TICK] += first
            hold = with_curve(hold, PARTNER * role + name, Keyed.of(keys))
    if not hold.curves:
        raise EmoticonError(f"Nothing moves the {region} in that range.")
    return with_layer(take, replace(hold, length=last + 1))


def _within_range(needed: dict[str, Floats]) -> dict[str, Floats]:
    """A feeling and a gesture together may ask for more than a side's channel can take away. The channel for both
    sides then takes the rest, and the other side gets it back."""
    for unit in {name.partition(".")[0] for name in needed if is_unit(name)}:
        sides = [f"{unit}.left", f"{unit}.right"]
        rest = np.min([needed[side] + 1 for side in sides if side in needed], axis=0).clip(max=0)
        needed = needed | {unit: rest} | {side: needed.get(side, 0) - rest for side in sides}
    return {name: offsets.clip(-1, 1) for name, offsets in needed.items()}


def _measured(rows: Floats, layout: Layout, recipe: Recipe) -> dict[str, Floats]:
    """In the units of each channel, with all that feelings, posture and idle life add."""
    pose = evaluate(rows, recipe, layout)
    columns = np.concatenate([unit_pulls(rows, recipe).reshape(len(rows), -1), pose.looks, pose.head / HEAD_RANGE], 1)
    return dict(zip((*SIDED_UNITS, *GAZE, *HEAD), columns.T, strict=True))
