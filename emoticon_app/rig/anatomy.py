"""Finds the face on a model from what its shapes move, turns it to the front, and gives it a neck if it has none."""

from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.controls import CONTROL_INDEX, LOOKS, rows_of
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.model import Rig
from emoticon_app.rig.skeleton import JOINTS, Skeleton

_EYES, _MOUTH = ("au43", "au5", "au7", "au4", "au2"), ("au12", "au15", "au27", "viseme.aa")
_PUPIL_DISTANCE = 0.063  # metres; the neck below is laid out on a head of this size
_HEAD_PIVOT, _NECK_PIVOT = np.array([0, -0.04, -0.085]), np.array([0, -0.15, -0.11])
_SNAP = np.cos(np.radians(30))


def motion_of(rig: Rig, gains: Floats) -> Floats:
    """How far these weights move each vertex."""
    distances: Floats = np.linalg.norm(rig.posed(gains) - rig.positions, axis=1)
    return distances


def centres(rig: Rig, mapping: RigMapping, controls: tuple[str, ...]) -> Floats | None:
    """(side, 3): the middle of what the first of these controls moves. Sided ones are preferred."""
    bound = [gains for control in controls if (gains := mapping.gains[CONTROL_INDEX[control]]).any(axis=1).all()]
    if not bound:
        return None
    sides = next((gains for gains in bound if not np.array_equal(*gains)), bound[0])
    shares = np.stack([motion_of(rig, side) ** 2 for side in sides]).astype(np.float64)
    return np.asarray(shares @ rig.positions / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300), np.float32)


def facing_front(rig: Rig, mapping: RigMapping, otherwise: Floats) -> Rig:
    """`otherwise` is the turn that the file's own convention asks for."""
    eyes, mouth = centres(rig, mapping, _EYES), centres(rig, mapping, _MOUTH)
    turn = otherwise
    if eyes is not None and mouth is not None:
        up = _snapped(eyes.mean(axis=0) - mouth.mean(axis=0))
        outward = _outward(rig)
        # Left and right give the line, but only the surface can say which end is the front.
        across = np.cross(eyes[0] - eyes[1], up)
        front = across * np.sign(across @ outward or 1) if np.abs(across).max() > 1e-12 else outward
        front = _snapped(front - up * (front @ up))
        if abs(front @ up) < 0.01 and front.any() and up.any():
            turn = np.array([np.cross(up, front), up, front], np.float32)
    if np.array_equal(turn, np.eye(3)):
        return rig
    return replace(
        rig,
        positions=rig.positions @ turn.T,
        normals=rig.normals @ turn.T,
        shapes=tuple(replace(shape, offsets=shape.offsets @ turn.T) for shape in rig.shapes),
        skeleton=replace(rig.skeleton, pivots=rig.skeleton.pivots @ turn.T),
        turned=turn,
    )


def bones_to_turn(rig: Rig, mapping: RigMapping) -> tuple[str, ...]:
    """Not the eyes, where the rig's look shapes turn the eyeballs already."""
    eyeballs = rig.skeleton.weights[:, 3:].sum(axis=1) > 0.5
    looking = motion_of(rig, mapping.gains[rows_of(LOOKS)][1].sum(axis=0)) if eyeballs.any() else np.zeros(1)
    by_shapes = looking.any() and looking[eyeballs].max() > 0.3 * looking.max()
    return tuple(joint for joint in rig.skeleton.joints if not (by_shapes and joint.startswith("eye")))


def with_face_found(rig: Rig, mapping: RigMapping) -> Rig:
    if (eyes := centres(rig, mapping, _EYES)) is None:
        return rig
    skeleton = rig.skeleton if rig.skeleton.joints or rig.skinned else _neck(rig, eyes)
    return replace(rig, eyes=eyes.mean(axis=0), skeleton=skeleton)


def _neck(rig: Rig, eyes: Floats) -> Skeleton:
    """For a bust without bones. The head ends at a plane from under the chin to the nape."""
    low, high = rig.face_bounds
    scale = (float(np.linalg.norm(eyes[0] - eyes[1])) or 0.45 * float(high[0] - low[0]) or 1) / _PUPIL_DISTANCE
    x, y, z = ((rig.positions - eyes.mean(axis=0)) / scale).T

    def ramp(start: float, end: float, values: Floats) -> Floats:
        along = np.clip((values - start) / (end - start), 0, 1)
        return np.asarray(along * along * (3 - 2 * along))

    above = y + 0.128 + 0.33 * z
    head = ramp(-0.05, 0.005, above) * np.maximum(ramp(0.11, 0.07, np.abs(x)), ramp(-0.1, -0.07, y))
    neck = ramp(-0.105, -0.045, above) * ramp(0.1, 0.055, np.abs(x))
    weights = np.zeros((len(x), len(JOINTS)), np.float32)
    weights[:, 0], weights[:, 1] = neck * (1 - head), head
    pivots = eyes.mean(axis=0) + scale * np.array([_NECK_PIVOT, *[_HEAD_PIVOT] * (len(JOINTS) - 1)])
    return Skeleton(pivots.astype(np.float32), weights, JOINTS[:2])


def _outward(rig: Rig) -> Floats:
    """The sum of the normals of what the shapes move."""
    triangles = np.concatenate([part.triangles for part in rig.parts])
    a, b, c = rig.positions[triangles[rig.moving[triangles[:, 0]]]].transpose(1, 0, 2)
    outward: Floats = np.cross(b - a, c - a).sum(axis=0)
    return outward


def _snapped(direction: Floats) -> Floats:
    unit = direction / (np.linalg.norm(direction) or 1)
    snapped: Floats = np.sign(unit) * (np.abs(unit) > _SNAP) if np.abs(unit).max() > _SNAP else unit
    return snapped
