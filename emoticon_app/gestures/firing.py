"""From a gesture's table to the clip of one firing. It holds plain keys, so replay needs no table or seed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import column_of
from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import GAZE, HEAD, PARTNER, Floats
from emoticon_app.channels.sides import mirrored
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.facs.pose import GAZE_RANGE, HEAD_RANGE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.gestures.table import MOST_KEYS, GestureTable
from emoticon_app.takes.curves import INTERPOLATION, SLOPE_IN, SLOPE_OUT, TICK, VALUE, Interpolation, Keyed, Keys
from emoticon_app.takes.take import Clip, Layer, new_id

_MOST_REPEATS = 100
_LOOK = column_of("look")
# One standard deviation, as shares: of the whole firing, of each of its parts, and of each channel.
_TEMPO_SPREAD, _PART_TEMPO_SPREAD, _PART_SIZE_SPREAD, _CHANNEL_SIZE_SPREAD = 0.05, 0.05, 0.05, 0.08
_LONGEST_LAG = 3  # ticks by which one channel trails the others
_AROUSED_PACE, _AROUSED_SIZE = 0.18, 0.12
_LIDS = ("blink", "au43", "au43.left", "au43.right")  # a shut eye stays shut


class Gesture:
    """A table as arrays. Its time is in three parts, of which a hold repeats the second."""

    def __init__(self, name: str, table: GestureTable) -> None:
        self.name, self.table, self.title = name, table, table.title or name
        curves = table.keys | table.tints
        self.channels, end = tuple(curves), table.seconds
        self.bounds = TICK_RATE * np.array([0, *(table.hold or (end / 3, 2 * end / 3)), end])
        keys = [self._keys(points) for points in curves.values()]
        self.keys, self.owners = np.concatenate(keys), np.repeat(np.arange(len(keys)), [*map(len, keys)])
        self.parts = np.searchsorted(self.bounds[1:3], self.keys[:, TICK])
        self.most_repeats = min(MOST_KEYS // int((self.parts == 1).sum()), _MOST_REPEATS) if table.hold else 0
        self.rests, self.lowest = np.array([(row.rest, row.lowest) for row in map(channel_of, curves)]).T
        self.plain = np.array([name in table.keys for name in curves], np.float64)
        self.varies = np.array([name not in _LIDS for name in curves])
        colours = [table.colours.get(feeling) for feeling in FEELINGS]
        self.paces = np.array([each.pace if each else 1 for each in colours])
        self.scales = np.array(
            [[(each.scale if each else {}).get(name, name in table.keys) for name in curves] for each in colours], float
        )

    def _keys(self, points: Sequence[tuple[float, float]]) -> Keys:
        """With fixed tangents, and a key at each end of the hold, so that a repeat changes nothing before it."""
        curve = Keyed.through(np.multiply(points, (TICK_RATE, 1)))
        for tick in self.bounds[1:3].tolist() if self.table.hold else ():
            curve = curve.spliced(tick - 1e-6, tick + 1e-6, curve.key_at(tick), smoothing=False) or curve
        (keys := curve.keys)[:, INTERPOLATION] = Interpolation.BEZIER
        return keys


class Firing:
    """`channels` and `feelings` are the character's at the moment that it fires."""

    def __init__(
        self,
        gesture: Gesture,
        random: np.random.Generator,
        channels: Floats,
        feelings: Floats,
        recipe: Recipe,
        *,
        partner: bool = False,
    ) -> None:
        self._gesture, self._prefix, self._id = gesture, PARTNER * partner, new_id()
        table, count, colour = gesture.table, len(gesture.channels), within_one(feelings)
        arousal = float(colour @ recipe.circumplex.arousals)

        def spread(deviation: float, size: int) -> NDArray[np.float64]:
            return np.asarray(np.exp(table.variation * deviation * random.standard_normal(size).clip(-2, 2)))

        pace = (1 + colour @ (gesture.paces - 1)) * (1 + _AROUSED_PACE * arousal) * spread(_TEMPO_SPREAD, 1)
        # The first is the opening's and the second the ending's; then one for each time through the middle.
        self._paces = pace * spread(_PART_TEMPO_SPREAD, gesture.most_repeats + 3)
        self._part_sizes = spread(_PART_SIZE_SPREAD, gesture.most_repeats + 3)
        sizes = np.where(gesture.varies, spread(_CHANNEL_SIZE_SPREAD, count) * (1 + _AROUSED_SIZE * arousal), 1)
        self._sizes = sizes * (gesture.plain + colour @ (gesture.scales - gesture.plain))
        self._lags = random.uniform(0, _LONGEST_LAG, count) * min(table.variation, 1)
        self._mirrored = table.mirrors and bool(random.integers(2))
        self._eye_contact = table.eye_contact * (1 - float(channels[_LOOK]))

    def hold_ends(self, repeats: int) -> float:
        """The tick up to which another repeat would change nothing."""
        return float(self._starts(repeats)[-2])

    def repeats_for(self, ticks: float) -> int:
        most = self._gesture.most_repeats
        return min(int(np.searchsorted(self._starts(most)[2:-1], ticks)), most)

    def clip(self, gain: float, repeats: int = 0) -> Clip:
        """Every clip of one firing has the same id."""
        gesture, starts = self._gesture, self._starts(repeats)
        opening, middle, ending = (np.flatnonzero(gesture.parts == part) for part in range(3))
        rows = np.concatenate([opening, np.tile(middle, repeats + 1), ending])
        stretch = np.repeat(np.arange(repeats + 3), [len(opening), *[len(middle)] * (repeats + 1), len(ending)])
        order = np.argsort(gesture.owners[rows], kind="stable")
        rows, stretch = rows[order], stretch[order]
        keys, owners, draws = gesture.keys[rows], gesture.owners[rows], self._draws(repeats)[stretch]
        sizes = self._sizes[owners] * np.where(gesture.varies[owners], self._part_sizes[draws], 1)
        into = (keys[:, TICK] - gesture.bounds[gesture.parts[rows]]) / self._paces[draws]
        keys[:, TICK] = starts[stretch] + into + self._lags[owners]
        moved = gesture.rests[owners] + (keys[:, VALUE] - gesture.rests[owners]) * sizes
        keys[:, VALUE] = moved.clip(gesture.lowest[owners], 1)
        keys[:, SLOPE_IN : SLOPE_OUT + 1] *= (sizes * self._paces[draws])[:, None]
        each = np.split(keys, np.flatnonzero(np.diff(owners)) + 1)
        curves = {name: own for name, own, size in zip(gesture.channels, each, self._sizes, strict=True) if size}
        length = int(starts[-1]) + _LONGEST_LAG + 2
        layer = Layer(self._finished(curves), length, gesture.title)
        return Clip((layer,), length, gesture.title, gain=gain, id=self._id)

    def _draws(self, repeats: int) -> NDArray[np.intp]:
        return np.array([0, *range(2, repeats + 3), 1])

    def _starts(self, repeats: int) -> NDArray[np.float64]:
        """Of each stretch of time, and the end."""
        lengths = np.repeat(np.diff(self._gesture.bounds), (1, repeats + 1, 1)) / self._paces[self._draws(repeats)]
        return np.concatenate([[0], np.cumsum(lengths)])

    def _finished(self, curves: dict[str, Keys]) -> dict[str, Keyed]:
        for head, gaze, ratio in zip(HEAD, GAZE, HEAD_RANGE[:2] / GAZE_RANGE, strict=False):
            if self._eye_contact and head in curves and gaze not in curves:
                curves[gaze] = _times(curves[head], -self._eye_contact * ratio)
        if self._mirrored:
            curves = {mirrored(name)[0]: _times(keys, mirrored(name)[1]) for name, keys in curves.items()}
        return {self._prefix + name: Keyed.of(keys) for name, keys in curves.items()}


def cut_short(clip: Clip, tick: int, fade: int) -> Clip:
    """A gesture's clip that fades out from this tick, unless it ends sooner anyway."""
    (layer,), length = clip.layers, tick + fade + 1
    if layer.fade_out or length + clip.fade >= clip.length:
        return clip
    return replace(clip, layers=(replace(layer, length=length, fade_out=fade),), length=length + clip.fade)


def _times(keys: Keys, factor: float) -> Keys:
    (keys := keys.copy())[:, VALUE : SLOPE_OUT + 1] *= factor
    return keys
