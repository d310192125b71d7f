"""A VRM's expressions: named mixes of shapes, some of which snap on, or silence blinks, speech or gaze."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from emoticon_app.channels.names import Floats


@dataclass(frozen=True)
class Preset:
    name: str
    shapes: Mapping[str, float]
    binary: bool = False
    kind: str = ""  # Blink, Mouth or LookAt, if it is one that others may override
    overrides: Mapping[str, str] = field(default_factory=dict)  # kind to "block" or "blend"


@dataclass(frozen=True, eq=False)
class PresetRules:
    presets: tuple[Preset, ...]
    drives: Floats  # (control and side, preset)
    binds: Floats  # (preset, shape)

    def correction(self, controls: Floats) -> Floats:
        """What the rules add to the plain linear weights."""
        plain = controls @ self.drives
        binary = np.array([each.binary for each in self.presets])
        asked = np.where(binary, plain > 0.5, np.minimum(plain, 1)).astype(np.float32)
        ruled = asked.copy()
        for kind in {kind for each in self.presets for kind in each.overrides}:
            # An override of an expression's own kind is void.
            hows = [each.overrides.get(kind) if each.kind != kind else None for each in self.presets]
            blocks, blends = (asked[..., [each == how for each in hows]] for how in ("block", "blend"))
            silenced = (blocks > 0).sum(axis=-1, keepdims=True) + blends.sum(axis=-1, keepdims=True)
            overridden = [each.kind == kind for each in self.presets]
            # A binary expression has no halfway, so the least override silences it.
            ruled[..., overridden] *= np.where(binary[overridden], silenced <= 0, np.maximum(1 - silenced, 0))
        return (ruled - plain) @ self.binds
