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
        ruled = np.where([each.binary for each in self.presets], plain > 0.5, plain).astype(np.float32)
        for kind in {kind for each in self.presets for kind in each.overrides}:
            blocks, blends = ([each.overrides.get(kind) == how for each in self.presets] for how in ("block", "blend"))
            silenced = (ruled[..., blocks] > 0).sum(axis=-1, keepdims=True) + ruled[..., blends].sum(
                axis=-1, keepdims=True
            )
            ruled[..., [each.kind == kind for each in self.presets]] *= np.maximum(1 - silenced, 0)
        return (ruled - plain) @ self.binds
