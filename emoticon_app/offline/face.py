"""The Python API."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING, Self

import numpy as np
from PIL import Image

from emoticon_app.channels.names import check_channel, row_of
from emoticon_app.emotion.plutchik import name_mix
from emoticon_app.facs.pose import Pose, named_units
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.formats.character import open_character
from emoticon_app.offline.sampling import drawn_variants
from emoticon_app.offline.still import parse_terms
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.retarget import figure_of, retarget

if TYPE_CHECKING:
    from emoticon_app.render.headless import Studio


class Face:
    """A character with one still expression: `Face().set(joy=0.8).weights()`. Bad input raises `EmoticonError`."""

    def __init__(self, rig: str | PathLike[str] | None = None, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)
        self._variants: dict[str, float] = {}
        self._character = open_character(None if rig is None else fspath(rig))
        self._recipe = recipe_of(self._character.name)
        self._values: dict[str, float] = {}
        self._studio: Studio | None = None

    def set(self, *mixes: str | Mapping[str, float], **channels: float) -> Self:
        """Takes Plutchik's words, maps such as `{"au12.left": 1}`, and keywords. Other channels keep their values."""
        values = dict(self._values)
        for mix in (*mixes, channels):
            given = parse_terms([mix]) if isinstance(mix, str) else mix
            values |= {check_channel(name): float(value) for name, value in given.items()}
        row_of(values)
        self._values, self._variants = values, drawn_variants(values, self._character.name, self._recipe, self._random)
        return self

    def reset(self) -> Self:
        self._values = {}
        return self

    def channels(self) -> dict[str, float]:
        """Those that have been set."""
        return dict(self._values)

    def name(self) -> str:
        """Plutchik's word for the mix."""
        return name_mix(self._pose().emotions.tolist())

    def action_units(self) -> dict[str, float]:
        return named_units(self._pose().units)

    def weights(self) -> dict[str, float]:
        mapping = self._character.mapping
        return dict(zip(mapping.names, retarget(self._pose(), mapping).astype(float).round(6).tolist(), strict=True))

    def picture(self, width: int = 512, height: int = 512) -> Image.Image:
        """Needs OpenGL but no display. Its context stays open for the next picture, until `close`."""
        from emoticon_app.render.headless import Studio

        if self._studio is None or self._studio.size != (width, height):
            self.close()
            self._studio = Studio([self._character.rig], (width, height))
        return self._studio.picture([figure_of(self._pose(), self._character.mapping)])

    def close(self) -> None:
        if self._studio:
            self._studio.close()
        self._studio = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _pose(self) -> Pose:
        return evaluate(row_of(self._variants | self._values), self._recipe)
