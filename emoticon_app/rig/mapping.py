"""Binds a rig's shapes to a pose's controls: by name, and then as the user says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from emoticon_app.channels.names import EMOTIONS, SIDES, UNITS, VISEMES, Floats
from emoticon_app.facs.pose import among
from emoticon_app.rig.controls import CONTROL_INDEX, CONTROLS, LOOKS, SIDED_CONTROLS, place_of, rows_of
from emoticon_app.rig.helper_shapes import Corrective, InBetween, find_helper_shapes
from emoticon_app.rig.presets import Preset, PresetRules
from emoticon_app.rig.shape_names import ShapeTable, Way, spellings
from emoticon_app.tables import Share, Table, Versioned

# With fewer of these, a rig that has whole-emotion shapes is driven by those.
_TELLING_UNITS, _ENOUGH_UNITS = ("au1", "au2", "au4", "au5", "au9", "au12", "au15", "au20"), 4
# How far the lids go with the eyes, on a rig whose eyes are bones.
_LIDS_FOLLOW = {"look.down": ("au43", 0.3), "look.up": ("au5", 0.5)}


class ShapeBinding(Table):
    """Replaces what the tables found for one shape. With no gains, the shape stays still."""

    gains: dict[Annotated[str, among(SIDED_CONTROLS)], Annotated[float, Field(ge=-10, le=10)]] = Field(
        default_factory=dict
    )
    least: Share = 0.0
    most: Share = 1.0

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.least > self.most:
            raise ValueError("least is above most")
        return self


class OwnMapping(Versioned):
    shapes: dict[str, ShapeBinding] = Field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class RigMapping:
    names: tuple[str, ...]
    gains: Floats  # (control, side, shape)
    jaw: Floats  # (control): radians for the jaw bone
    likeness: Floats  # (control): 1 for a true shape, less for a substitute, 0 for none
    felt: NDArray[np.bool_]  # (unit): whether emotions reach it; on a whole-emotion rig they have their own shapes
    least: Floats  # (shape); both are the file's own weight for a shape that nothing drives
    most: Floats
    turns_eyes: bool
    in_betweens: tuple[InBetween, ...]
    correctives: tuple[Corrective, ...]
    rules: PresetRules | None

    @property
    def by_whole_emotions(self) -> bool:
        return not self.felt.all()


def map_shapes(
    names: Sequence[str],
    table: ShapeTable,
    resting: Sequence[float] | None = None,
    presets: Sequence[Preset] = (),
    bones: Collection[str] = (),
    own: OwnMapping | None = None,
) -> RigMapping:
    """`bones` are the joints that the rig's own bones should make."""
    sources = [each.name for each in presets] or names
    binds = np.array([[each.shapes.get(name, 0) for name in names] for each in presets], np.float32)
    drives, jaw, likeness = _by_name(sources, table, "jaw" in bones)
    whole = (
        likeness[rows_of(EMOTIONS)].any()
        and sum(likeness[CONTROL_INDEX[unit]] for unit in _TELLING_UNITS) < _ENOUGH_UNITS
    )
    for unwanted, rows in ((not whole, EMOTIONS), (not likeness[CONTROL_INDEX["viseme.aa"]], VISEMES)):
        if unwanted:
            drives[rows_of(rows)] = jaw[rows_of(rows)] = likeness[rows_of(rows)] = 0
    if "eye.left" in bones and not likeness[rows_of(LOOKS)].any():
        for look, (unit, share) in _LIDS_FOLLOW.items():
            drives[CONTROL_INDEX[look]] = share * drives[CONTROL_INDEX[unit]]
    gains = drives @ binds if presets else drives

    felt, least, most = (
        np.full(len(UNITS), not whole),
        np.zeros(len(names), np.float32),
        np.ones(len(names), np.float32),
    )
    bound = {place: own.shapes[name] for place, name in enumerate(names) if own and name in own.shapes}
    for place, binding in bound.items():
        gains[..., place], least[place], most[place] = 0, binding.least, binding.most
        binds[..., place : place + 1] = 0
        for control, gain in binding.gains.items():
            row, sides = place_of(control)
            gains[row, :, place] += gain * sides
            likeness[row], felt[row : row + 1] = 1, True
    likeness *= gains.any(axis=(1, 2)) | (jaw != 0)
    for place in np.flatnonzero(~gains.any(axis=(0, 1))).tolist():
        least[place] = most[place] = bound[place].least if place in bound else resting[place] if resting else 0
    ruled = any(each.binary or each.overrides for each in presets)
    rules = PresetRules(tuple(presets), drives.reshape(-1, len(presets)), binds) if ruled else None
    helpers = find_helper_shapes(names)
    return RigMapping(tuple(names), gains, jaw, likeness, felt, least, most, "eye.left" in bones, *helpers, rules)


def _by_name(names: Sequence[str], table: ShapeTable, has_jaw: bool) -> tuple[Floats, Floats, Floats]:
    places: dict[str, list[int]] = {}
    helpers = {each.shape for kind in find_helper_shapes(names) for each in kind}
    for place, name in enumerate(names):
        if place not in helpers:
            places.setdefault(table.plain(name), []).append(place)
    gains = np.zeros((len(CONTROLS), len(SIDES), len(names)), np.float32)
    jaw, likeness = np.zeros((2, len(CONTROLS)), np.float32)
    for control, ways in table.controls.items():
        for way in sorted(ways, key=lambda each: -each.likeness):
            if (way.shapes or has_jaw) and (bound := _bind(way, places, len(names))) is not None:
                row = CONTROL_INDEX[control]
                gains[row], jaw[row], likeness[row] = bound, np.radians(way.jaw) * has_jaw, way.likeness
                break
    return gains, jaw, likeness


def _bind(way: Way, places: Mapping[str, list[int]], shape_count: int) -> Floats | None:
    gains = np.zeros((len(SIDES), shape_count), np.float32)
    for pattern, gain in (way.shapes | way.also).items():
        found = [next(filter(None, map(places.get, spellings(pattern, side))), []) for side in SIDES]
        if pattern in way.shapes and not all(found):
            return None
        # A shape that both sides share takes their mean; so does VRM's one look for both eyes.
        shared = found[0] == found[1] or pattern.startswith("vrm_look")
        for row, shapes in enumerate(found):
            gains[row, shapes] += gain / 2 if shared else gain
    return gains
