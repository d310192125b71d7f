"""Binds a rig's shapes to a pose's controls: by name, and then as the user says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from emoticon_app.channels.names import EMOTIONS, UNITS, VISEMES, Floats
from emoticon_app.facs.pose import among
from emoticon_app.rig.corrections import Corrections
from emoticon_app.rig.eyes import FULL_REACH, EyeReach
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS, LOOKS, SIDED_CONTROLS, place_of, rows_of
from emoticon_app.rig.naming.drives import Drives, add_stand_ins, by_name
from emoticon_app.rig.naming.helper_shapes import Corrective, InBetween, find_helper_shapes
from emoticon_app.rig.naming.motion_shapes import MotionShapes, find_motion_shapes
from emoticon_app.rig.naming.name_index import NameIndex
from emoticon_app.rig.naming.presets import Preset, PresetRules
from emoticon_app.rig.naming.shape_names import ShapeTable
from emoticon_app.rig.naming.sign_shapes import SignShapes, find_sign_shapes
from emoticon_app.rig.room import Room, measure_room
from emoticon_app.rig.shape_channels import ShapeChannels
from emoticon_app.rig.structure.model import Shape
from emoticon_app.rig.structure.numbered_shapes import with_owners
from emoticon_app.rig.structure.overlap import Overlap
from emoticon_app.rig.vroid import in_parts
from emoticon_app.tables import Share, Table, Versioned

# With fewer of these, a rig that has whole-emotion shapes is driven by those.
TELLING_UNITS, _ENOUGH_UNITS = ("au1", "au2", "au4", "au5", "au9", "au12", "au15", "au20"), 4
# The likeness of a feeling that is only a vowel.
_MAKESHIFT = 0.31
# How far the lids go with the eyes, on a rig whose eyes are bones.
_LIDS_FOLLOW = {"look.down": ("au43", 0.3), "look.up": ("au5", 0.5)}


class ShapeBinding(Table):
    """Replaces what the tables found for one shape. With no gains, the shape stays still."""

    gains: dict[Annotated[str, among(SIDED_CONTROLS)], Annotated[float, Field(ge=-10, le=10)]] = Field(
        default_factory=dict
    )
    least: Share = 0.0
    most: Share = 1.0
    as_found: bool = False  # the gains are the tables' own, so a substitute among them is still only that

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.least > self.most:
            raise ValueError("least is above most")
        return self


class OwnMapping(Versioned):
    upgraders = (dict,)  # version 2 adds `anatomy`

    version: int = 2
    shapes: dict[str, ShapeBinding] = Field(default_factory=dict)
    anatomy: Corrections = Field(default_factory=Corrections)

    def spread_over(self, names: Sequence[str]) -> Self:
        """A binding of a plain `Key 1` goes to that key of every mesh, on a rig that tells them apart."""
        spread = {each: binding for name, binding in self.shapes.items() for each in with_owners(name, names)}
        kept = {name: binding for name, binding in self.shapes.items() if not with_owners(name, names)}
        return self.changed(shapes=spread | kept) if spread else self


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
    room: Room | None
    shape_channels: ShapeChannels
    reach: tuple[Floats, Floats]  # the least and the most that a `shape.` channel can bring a shape to
    signs: SignShapes | None
    motion: MotionShapes | None
    eye_reach: EyeReach = FULL_REACH
    brows_cancel: bool = False  # the shapes of au1 and au4 undo each other

    @property
    def by_whole_emotions(self) -> bool:
        return not self.felt.all()

    @property
    def sways(self) -> bool:
        return bool(self.motion and self.motion.sways)


def map_shapes(
    names: Sequence[str],
    table: ShapeTable,
    resting: Sequence[float] | None = None,
    presets: Sequence[Preset] = (),
    bones: Collection[str] = (),
    own: OwnMapping | None = None,
    shapes: Sequence[Shape] = (),
) -> RigMapping:
    """`bones` are the joints that the rig's own bones should make. With `shapes`, the geometry keeps jobs apart."""
    overlap = Overlap(shapes) if shapes else None
    bound = {place: own.shapes[name] for place, name in enumerate(names) if own and name in own.shapes}
    sources = [*presets, *(Preset(name, {name: 1}) for name in names)]
    found = by_name(_index(sources, names, table, overlap), len(sources), table, "jaw" in bones)
    jaw, likeness, whole = found.jaw, found.likeness, _is_whole(found)
    whole = whole and bool(presets or not _has_own_units(bound.values()))
    if not likeness[CONTROL_INDEX["viseme.aa"]]:
        found.drop(rows_of(VISEMES))
    add_stand_ins(found, table)
    if not whole:
        found.drop(rows_of(EMOTIONS))
    used = np.flatnonzero(found.gains.any(axis=(0, 1)) | (np.arange(len(sources)) < len(presets))).tolist()
    drives, sources = found.gains[..., used], [sources[each] for each in used]
    binds = np.array([_bind(each, names) for each in sources], np.float32).reshape(len(sources), len(names))
    if whole and overlap:
        in_parts(binds, names, overlap, bound)
    if "eye.left" in bones and not likeness[rows_of(LOOKS)].any():
        for look, (unit, share) in _LIDS_FOLLOW.items():
            drives[CONTROL_INDEX[look]] = share * drives[CONTROL_INDEX[unit]]
    gains = drives @ binds

    felt, least, most = (
        np.full(len(UNITS), not whole),
        np.zeros(len(names), np.float32),
        np.ones(len(names), np.float32),
    )
    for row in _done_by_hand(gains, bound, overlap) if overlap else ():
        gains[row] = drives[row] = 0
    for place, binding in bound.items():
        gains[..., place], least[place], most[place] = 0, binding.least, binding.most
        binds[..., place : place + 1] = 0
        for control, gain in binding.gains.items():
            row, sides = place_of(control)
            gains[row, :, place] += gain * sides
            if not (binding.as_found and likeness[row]):
                likeness[row], felt[row : row + 1] = 1, True
    likeness *= gains.any(axis=(1, 2)) | (jaw != 0)
    reach = least.copy(), most.copy()
    for place in np.flatnonzero(~gains.any(axis=(0, 1))).tolist():
        least[place] = most[place] = bound[place].least if place in bound else resting[place] if resting else 0
    rules = _rules(sources, len(presets), drives, binds)
    room = measure_room(gains, names, overlap, presets, binds) if overlap and gains[rows_of(EMOTIONS)].any() else None
    helpers = find_helper_shapes(names)
    direct = ShapeChannels(names, table, presets, gains), (np.minimum(reach[0], least), np.maximum(reach[1], most))
    taken = {*bound, *np.flatnonzero(gains.any(axis=(0, 1))).tolist()}
    named = find_sign_shapes(names, presets, taken), find_motion_shapes(names, taken)
    turns_eyes = "eye.left" in bones
    return RigMapping(
        tuple(names), gains, jaw, likeness, felt, least, most, turns_eyes, *helpers, rules, room, *direct, *named
    )


def _bind(source: Preset, names: Sequence[str]) -> Floats:
    return np.array([source.shapes.get(name, 0) for name in names], np.float32)


def _index(sources: Sequence[Preset], names: Sequence[str], table: ShapeTable, overlap: Overlap | None) -> NameIndex:
    """The sources are a VRM's expressions, and then each shape by itself, which only fills their gaps."""
    presets = sources[: len(sources) - len(names)]
    helpers = {each.shape for kind in find_helper_shapes(names) for each in kind}
    # An expression says what its one shape means, whatever the shape is called.
    spoken_for = {
        name for each in presets if each.name.startswith("vrm_") and len(each.shapes) == 1 for name in each.shapes
    }
    skipped = {len(presets) + place for place, name in enumerate(names) if place in helpers or name in spoken_for}

    @cache
    def alike(one: int, other: int) -> bool:
        return overlap is not None and overlap.same_place(_bind(sources[one], names), _bind(sources[other], names))

    return NameIndex(
        [each.name for each in sources], table, skipped, len(presets) or len(names), alike if overlap else None
    )


def _is_whole(found: Drives) -> bool:
    """Whether whole-emotion shapes show the feelings better than the units would."""
    emotions, units = (
        found.likeness[rows_of(EMOTIONS)],
        sum(found.likeness[CONTROL_INDEX[each]] for each in TELLING_UNITS),
    )
    if emotions.max() < _MAKESHIFT:
        return bool(emotions.any() and not units)
    return bool(units < max(_ENOUGH_UNITS, emotions.mean() * len(TELLING_UNITS)))


def _has_own_units(bindings: Collection[ShapeBinding]) -> bool:
    """Whether the user has mapped the rig by units, so that its whole emotions would show each feeling twice."""
    controls = {CONTROLS[place_of(control)[0]] for each in bindings if not each.as_found for control in each.gains}
    return len(controls.intersection(TELLING_UNITS)) >= _ENOUGH_UNITS and controls.isdisjoint(EMOTIONS)


def _done_by_hand(gains: Floats, bound: Mapping[int, ShapeBinding], overlap: Overlap) -> list[int]:
    """The controls for which the user chose other shapes than the tables did, that make the same motion."""
    chosen: dict[int, Floats] = {}
    for place, binding in bound.items():
        for control, gain in binding.gains.items():
            row, sides = place_of(control)
            if not gains[row, :, place].any():
                chosen.setdefault(row, np.zeros(gains.shape[-1], np.float32))[place] += gain * sides.sum()
    return [row for row, weights in chosen.items() if overlap.repeats(weights, gains[row].sum(axis=0))]


def _rules(sources: Sequence[Preset], preset_count: int, drives: Floats, binds: Floats) -> PresetRules | None:
    if not any(each.binary or each.overrides for each in sources):
        return None
    # What stands in for a missing blink, vowel or look is overridden as that expression would be.
    kinds = {"Blink": ("au43",), "Mouth": VISEMES, "LookAt": LOOKS}
    ruled = []
    for place, each in enumerate(sources):
        kind = next((kind for kind, rows in kinds.items() if drives[rows_of(rows), :, place].any()), "")
        ruled.append(each if place < preset_count else replace(each, kind=kind))
    return PresetRules(tuple(ruled), drives.reshape(-1, len(ruled)), binds)
