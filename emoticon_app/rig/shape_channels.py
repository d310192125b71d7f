"""Which of a rig's shapes each `shape.NAME` channel moves."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES, SHAPE, SIDES, Floats
from emoticon_app.rig.naming.controls import CONTROL_INDEX
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import ShapeTable, plain_name, spellings
from emoticon_app.rig.structure.numbered_shapes import with_owners


class ShapeChannels:
    def __init__(self, names: Sequence[str], table: ShapeTable, presets: Sequence[Preset], gains: Floats) -> None:
        self._names, self._table, self._presets, self._gains = names, table, presets, gains
        self._rows: dict[str, Floats] = {}

    def gains(self, channels: Sequence[str]) -> Floats:
        """(channel, shape)"""
        for name in set(channels).difference(self._rows):
            self._rows[name] = self._moved_by(name.removeprefix(SHAPE))
        return np.array([self._rows[name] for name in channels], np.float32)

    def _moved_by(self, name: str) -> Floats:
        if name in self._names:
            return self._weights({name: 1})
        if owned := with_owners(name, self._names):
            return self._weights(dict.fromkeys(owned, 1))
        plain = self._table.plain(name)
        sideless = plain.removesuffix("left").removesuffix("right")
        # The same shape; its two halves; or one whole shape, of which this is a half.
        for spelt, share in (([plain], 1), ([plain + side for side in SIDES], 1), ([sideless], 0.5)):
            if all(each in self._by_plain_name for each in spelt):
                return np.asarray(share * sum(self._by_plain_name[each] for each in spelt), np.float32)
        if name == "mouthClose":
            # It undoes the jaw's parting of the lips, so a rig without it opens its jaw that much less.
            return -self._moved_by("jawOpen")
        return self._by_its_control(name) if name in ARKIT_SHAPES else self._weights({})

    def _by_its_control(self, arkit_name: str) -> Floats:
        """In another family of names, whatever makes the control that this ARKit shape makes by itself."""
        for control, ways in self._table.controls.items():
            for (pattern,) in (way.shapes for way in ways if [*way.shapes.values()] == [1] and way.likeness == 1):
                sides = [plain_name(arkit_name) in spellings(pattern, side) for side in SIDES]
                if any(sides):
                    weights: Floats = self._gains[CONTROL_INDEX[control], sides].sum(axis=0)
                    return weights
        return self._weights({})

    @cached_property
    def _by_plain_name(self) -> dict[str, Floats]:
        shapes: dict[str, dict[str, float]] = {}
        for name in self._names:
            shapes.setdefault(self._table.plain(name), {})[name] = 1
        presets = {self._table.plain(each.name): each.shapes for each in self._presets}
        # A name without letters or digits has no other spelling.
        return {plain: self._weights(each) for plain, each in (presets | shapes).items() if plain}

    def _weights(self, shapes: Mapping[str, float]) -> Floats:
        return np.array([shapes.get(name, 0) for name in self._names], np.float32)
