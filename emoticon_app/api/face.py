"""`emoticon_app.Face`"""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Self

import numpy as np
from PIL import Image

from emoticon_app.api import arguments as check
from emoticon_app.channels.table import check_channel, check_value
from emoticon_app.emotion.plutchik import name_mix
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose, named_units
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.offline.rig_warning import open_with_warning
from emoticon_app.offline.sampling import drawn_variants
from emoticon_app.offline.still import bearing_of, parse_terms
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.retarget import retarget, rig_pose_of

if TYPE_CHECKING:
    from emoticon_app.render.headless import Studio


class Face:
    """A character with one still expression: `Face().set(joy=0.8).weights()`. Bad input raises `EmoticonError`."""

    def __init__(self, rig: str | PathLike[str] | None = None, seed: int | None = None) -> None:
        try:
            self._random = np.random.default_rng(seed)
        except (TypeError, ValueError):
            raise EmoticonError(f"a seed is a whole number from 0, not {seed!r}") from None
        self._variants: dict[str, float] = {}
        self._character = open_with_warning(None if rig is None else check.text("a rig", rig))
        self._recipe = recipe_of(self._character.name)
        self._values: dict[str, float] = {}
        self._studio: Studio | None = None

    def set(self, *mixes: str | Mapping[str, float], **channels: float) -> Self:
        """Takes Plutchik's words, maps such as `{"au12.left": 1}`, and keywords. Other channels keep their values.

        A word also sets `fuse` to 1, and so shows its own display: `set("pride", fuse=0)` is the plain sum.
        """
        values = dict(self._values)
        for mix in (*mixes, channels):
            if not isinstance(given := parse_terms([mix]) if isinstance(mix, str) else mix, Mapping):
                raise EmoticonError(f"a mix is a word or a map of channels to values, not {mix!r}")
            values |= {check_channel(name): check_value(name, value) for name, value in given.items()}
        self._values, self._variants = values, drawn_variants(values, self._character.name, self._recipe, self._random)
        return self

    def reset(self) -> Self:
        self._values, self._variants = {}, {}
        return self

    def channels(self) -> dict[str, float]:
        """Those that have been set."""
        return dict(self._values)

    def name(self) -> str:
        """Plutchik's word for the mix."""
        return name_mix(self._pose().emotions.tolist())

    def action_units(self) -> dict[str, float]:
        return named_units(self._pose().units)

    def bearing(self) -> dict[str, dict[str, float]]:
        """`head` and `gaze` in degrees, and `signs`: tears, blush and shoulders."""
        return bearing_of(self._pose())

    def weights(self) -> dict[str, float]:
        mapping = self._character.mapping
        return dict(zip(mapping.names, retarget(self._pose(), mapping).astype(float).round(6).tolist(), strict=True))

    def picture(self, width: int = 512, height: int = 512) -> Image.Image:
        """Needs OpenGL but no display. Its context stays open for the next picture, until `close`."""
        from emoticon_app.render.headless import Studio

        size = check.size_of((width, height))
        if self._studio is None or self._studio.size != size:
            self.close()
            self._studio = Studio([self._character.rig], size)
        return self._studio.picture([rig_pose_of(self._pose(), self._character.mapping)])

    def close(self) -> None:
        if self._studio:
            self._studio.close()
        self._studio = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _pose(self) -> Pose:
        return pose_of(self._variants | self._values, self._recipe)
