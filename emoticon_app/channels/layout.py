"""Where each channel in use lies in a row of values. A row is (character, column): the lead, then the partner."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import PARTNER, SHAPE, Floats, own_name
from emoticon_app.channels.table import TABLE, channel_of, check_channel, check_value
from emoticon_app.easing import clamped

LEAD, SECOND, CHARACTERS = 0, 1, 2
# Live play takes shape channels from the network too, and a tick must stay short.
MOST_LIVE_SHAPES = 1024
Place: TypeAlias = tuple[int, int]


class Layout:
    """The table's channels, which have the same columns in every layout, and then the `shape.` channels in use."""

    def __init__(self, shapes: tuple[str, ...]) -> None:
        self.shapes = shapes
        self.names = (*(each.name for each in TABLE), *shapes)
        self._places = {
            prefix + name: (character, column)
            for character, prefix in enumerate(("", PARTNER))
            for column, name in enumerate(self.names)
        }
        rows = [channel_of(name) for name in self.names]

        def each(attribute: str, kind: type) -> NDArray[Any]:
            array: NDArray[Any] = np.array([[getattr(row, attribute) for row in rows]] * CHARACTERS).astype(kind)
            array.flags.writeable = False
            return array

        self.rest: Floats = each("rest", np.float32)
        self.lowest: Floats = each("lowest", np.float32)
        self.smoothing: NDArray[np.float64] = each("smoothing", np.float64)
        self.cued: NDArray[np.bool_] = each("cued", bool)
        self.posed: NDArray[np.bool_] = each("posed", bool)
        self.cleared: NDArray[np.bool_] = each("cleared", bool)
        self.overdubbed: NDArray[np.bool_] = each("overdubbed", bool)

    def __reduce__(self) -> tuple[Any, ...]:
        return layout_of_shapes, (self.shapes,)

    def __contains__(self, channel: str) -> bool:
        return channel in self._places

    def __getitem__(self, channel: str) -> Place:
        return self._places[channel]

    def including(self, channels: Iterable[str], most_shapes: int | None = None) -> "Layout":
        """No channel changes its column."""
        new = dict.fromkeys(own_name(name) for name in channels if name not in self._places)
        return layout_of_shapes((*self.shapes, *new)[:most_shapes]) if new else self

    def row(self, values: Mapping[str, float]) -> Floats:
        """With the other channels at rest."""
        row = self.rest.copy()
        for name, value in values.items():
            row[self[check_channel(name)]] = check_value(name, value)
        return row

    def value(self, rows: NDArray[Any], channel: str) -> NDArray[Any]:
        """Of one row or many. A shape that is not in use is at 0."""
        if channel not in self._places:
            return np.zeros(rows.shape[:-2], rows.dtype)
        return rows[..., *self._places[channel]]

    def named(self, where: NDArray[np.bool_]) -> list[str]:
        """In the order of `row[where]`."""
        return [PARTNER * character + self.names[column] for character, column in np.argwhere(where).tolist()]

    def clamp(self, rows: NDArray[np.floating]) -> Floats:
        return np.asarray(clamped(rows, self.lowest, 1), np.float32)

    def widen(self, row: NDArray[Any], filling: float = 0) -> NDArray[Any]:
        """A row of a layout that this one includes."""
        missing = len(self.names) - row.shape[-1]
        return np.pad(row, ((0, 0), (0, missing)), constant_values=filling) if missing else row


@lru_cache(16)
def layout_of_shapes(shapes: tuple[str, ...]) -> Layout:
    assert all(name.startswith(SHAPE) for name in shapes)
    return Layout(shapes)


STANDARD = layout_of_shapes(())


def column_of(channel: str) -> int:
    return STANDARD[channel][1]


def columns_of(channels: Iterable[str]) -> NDArray[np.intp]:
    return np.array([column_of(name) for name in channels], np.intp)
