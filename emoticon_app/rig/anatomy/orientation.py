"""Which way a character faces, and which way is up."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import EYES, MOUTH, centres, clearly_moved, squared_lengths
from emoticon_app.rig.corrections import Axis, Corrections
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX
from emoticon_app.rig.structure.armature import Mask
from emoticon_app.rig.structure.model import Indices, Rig, Shape

Vector = NDArray[np.float64]
_SNAP = np.cos(np.radians(8))
_FEWEST_SHAPES, _TELLING_SHAPES = 3, 12  # without names, fewer say too little
_SAMPLES, _TARGETS = 200, 2000


def find_turn(rig: Rig, mapping: RigMapping, expressions: list[Shape], usual: Floats, said: Corrections) -> Floats:
    """From the file's space to ours. `usual` is the turn that the format's own convention asks for."""
    eyes, mouth = centres(rig, mapping, EYES), centres(rig, mapping, MOUTH)
    turn = usual
    if eyes is not None or len(expressions) - len(mapping.in_betweens) >= _FEWEST_SHAPES:
        axes, moving = np.vstack([np.eye(3), *rig.armature.frames]), clearly_moved(rig, expressions)
        across = _across(rig.positions[moving], eyes, axes)
        outward, off_the_body = _outward(rig, moving)
        if eyes is None or mouth is None:
            by_face = _against_the_jaw(rig, expressions) + 0.6 * _towards_the_pairs(rig, expressions, moving, across)
        else:
            # Eyes may stand on top of the head, as a frog's do, but the mouth is still at the front.
            outward = _at_most_one(outward + 0.7 * _at_the_mouth(rig, moving, mouth))
            by_face = _unit(eyes.mean(axis=0) - mouth.mean(axis=0))
        by_face += _against_lids_and_jaw(rig, mapping)
        upward = by_face + 0.6 * off_the_body + 0.6 * _up_the_spine(rig, moving) + 0.45 * usual[1]
        # A snout puts the mouth far in front of the eyes, and a quadruped's spine runs forward.
        upward -= outward * (outward @ upward)
        turn = _likeliest(across, axes, upward, outward + 0.15 * usual[2])
    return _corrected(turn, said) if said.front or said.up else turn


def turned(rig: Rig, turn: Floats) -> Rig:
    if np.array_equal(turn, np.eye(3)):
        return rig
    return replace(
        rig,
        positions=rig.positions @ turn.T,
        normals=rig.normals @ turn.T,
        shapes=tuple(replace(shape, offsets=shape.offsets @ turn.T) for shape in rig.shapes),
        armature=replace(rig.armature, origins=rig.armature.origins @ turn.T),
        turned=turn,
    )


def _across(face: Floats, eyes: Floats | None, axes: Vector) -> Vector:
    """The line from ear to ear, in either direction. Modellers work along an axis, so one that is near is taken."""
    face = face - face.mean(axis=0)
    if eyes is not None and np.linalg.norm(eyes[0] - eyes[1]) > 0.1 * np.ptp(face, axis=0).max():
        line = _unit(eyes[0] - eyes[1])
    else:
        line = _mirror_normal(face, axes)
    near = np.abs(axes @ line)
    return np.asarray(axes[np.argmax(near > near.max() - 1e-3)]) if near.max() > _SNAP else line


def _mirror_normal(face: Floats, axes: Vector) -> Vector:
    """The normal of the plane that mirrors the face best."""
    face = face / (np.abs(face).max() or 1)
    samples, targets = (face[:: len(face) // count + 1] for count in (_SAMPLES, _TARGETS))
    squares = squared_lengths(targets)

    def fitted(normal: Vector, rounds: int) -> tuple[float, Vector]:
        offset = 0.0
        for remaining in range(rounds, -1, -1):
            mirrored = (samples - 2 * np.outer(samples @ normal - offset, normal)).astype(np.float32)
            twins = targets[(squares - 2 * mirrored @ targets.T).argmin(axis=1)]
            if remaining:
                normal = np.linalg.eigh((samples - twins).T @ (samples - twins))[1][:, -1]
                offset = float(((samples + twins) @ normal).mean() / 2)
        return float(np.linalg.norm(mirrored - twins, axis=1).mean()), normal

    # A face is about as wide as it is long, so its principal axes may lie anywhere in its plane.
    depth, first, second = np.linalg.eigh(face.T @ face)[1].T
    around = [first * np.cos(angle) + second * np.sin(angle) for angle in np.radians(np.arange(0, 180, 15))]
    starts = sorted((fitted(each, 0) for each in (*axes[:12], depth, *around)), key=lambda fit: fit[0])
    # A flat face is its own mirror image in depth, which says nothing.
    starts = [fit for fit in starts if np.ptp(face @ fit[1]) > 0.3] or starts
    return min((starts[0], *(fitted(normal, 8) for _, normal in starts[:2])), key=lambda fit: fit[0])[1]


def _outward(rig: Rig, moving: Mask) -> tuple[Vector, Vector]:
    """Where the face looks, and where it lies from the rest of a body. Each is as long as it is sure, up to 1."""
    face, everything = rig.positions[moving], rig.positions[:: len(moving) // 20_000 + 1]
    middle, size = (face.min(axis=0) + face.max(axis=0)) / 2, float(np.ptp(face, axis=0).max()) or 1
    # Brows that are closed boxes have no side to them, but they still stand on the front of a head.
    near = everything[squared_lengths((everything - middle) / size) < 1.5**2]
    by_bulge = (middle - near.mean(axis=0)) / size if len(near) else np.zeros(3)
    body = (middle - (everything.min(axis=0) + everything.max(axis=0)) / 2) / size
    by_normals = _facing(rig, _around(rig, face, size))
    return _at_most_one(3 * by_normals + by_bulge), _unit(body) * np.clip(3 * np.linalg.norm(body) - 1.3, 0, 1)


def _at_the_mouth(rig: Rig, moving: Mask, mouth: Floats) -> Vector:
    return _facing(rig, _around(rig, mouth, float(np.ptp(rig.positions[moving], axis=0).max()) or 1))


def _facing(rig: Rig, triangles: Indices) -> Vector:
    """Their mean normal, which is nothing for a closed surface."""
    a, b, c = rig.positions[triangles].astype(np.float64).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    return np.asarray(normals.sum(axis=0) / (np.linalg.norm(normals, axis=1).sum() or 1))


def _around(rig: Rig, face: Floats, size: float) -> Indices:
    """Also those that stay still, since features that are closed pieces face nowhere, and the skin behind them does."""
    triangles = rig.triangles
    triangles, origin = triangles[:: len(triangles) // 8000 + 1], face.mean(axis=0)
    middles = (rig.positions[triangles].mean(axis=1) - origin) / size
    samples = (face[:: len(face) // _SAMPLES + 1] - origin) / size
    apart = squared_lengths(middles)[:, None] + squared_lengths(samples) - 2 * middles @ samples.T
    return np.asarray(triangles[apart.min(axis=1) < 0.15**2])


def _against_lids_and_jaw(rig: Rig, mapping: RigMapping) -> Vector:
    """Both move down, however long the snout. Lids also roll forwards and a jaw swings back, which cancels."""
    upward = np.zeros(3)
    for control in ("au43", "au27"):
        moves = (rig.posed(mapping.gains[CONTROL_INDEX[control]].sum(axis=0)) - rig.positions).astype(np.float64)
        lengths = np.linalg.norm(moves, axis=1)
        upward -= lengths @ moves / (lengths @ lengths or 1)
    return 1.2 * upward


def _against_the_jaw(rig: Rig, expressions: list[Shape]) -> Vector:
    """The largest shapes of a face open its jaw, which lies low and moves down."""
    efforts = np.array([squared_lengths(shape.offsets.astype(np.float64)).sum() for shape in expressions])
    middles, pushes = np.zeros((2, len(expressions), 3))
    for place, shape in enumerate(expressions):
        squares = squared_lengths(shape.offsets.astype(np.float64))
        middles[place] = squares @ rig.positions[shape.vertices] / (efforts[place] or 1)
        pushes[place] = np.sqrt(squares) @ shape.offsets
    lies = efforts @ middles / (efforts.sum() or 1) - middles.mean(axis=0)
    return -0.5 * min(len(expressions) / _TELLING_SHAPES, 1) * (_unit(lies) + _unit(pushes.sum(axis=0)))


def _towards_the_pairs(rig: Rig, expressions: list[Shape], moving: Mask, across: Vector) -> Vector:
    """Eyes and brows come in pairs, and lie above the mouth, which is in the middle."""
    motion = np.zeros(len(moving))
    for shape in expressions:
        motion[shape.vertices] += np.sqrt(squared_lengths(shape.offsets) / (squared_lengths(shape.offsets).sum() or 1))
    points, motion = rig.positions[moving], motion[moving]
    aside = np.abs(points @ across - np.average(points @ across, weights=motion + 1e-12))
    outer, inner = (motion * each for each in (aside > 0.35 * aside.max(), aside < 0.12 * aside.max()))
    return (
        _unit(outer @ points / outer.sum() - inner @ points / inner.sum())
        if outer.any() and inner.any()
        else 0 * across
    )


def _up_the_spine(rig: Rig, moving: Mask) -> Vector:
    armature = rig.armature
    carrier = int(np.bincount(armature.nodes, armature.weights * moving[armature.vertices]).argmax())
    bones = [node for node in armature.line(carrier) if armature.is_bone[node]][:6]
    return _unit(armature.origins[bones[0]] - armature.origins[bones[-1]]) if len(bones) > 2 else np.zeros(3)


def _likeliest(across: Vector, axes: Vector, upward: Vector, forward: Vector) -> Floats:
    slants = np.abs(axes @ across)
    square = slants < (1e-3 if slants.min() < 1e-3 else np.sqrt(1 - _SNAP**2))
    # The world's own axes come first, and win a near tie.
    ups = [(sign * axes[place], 0.1 if place < 3 else 0.0) for place in np.flatnonzero(square) for sign in (1, -1)]
    best = None
    for guess, bonus in ups or [(upward, 0.0), (np.roll(across, 1), -9.0), (np.roll(across, 2) * (1, -1, 1), -9.0)]:
        if not (left := _unit(across - guess * (across @ guess)) if ups else across).any():
            continue
        up = _unit(guess - left * (guess @ left))
        for side in (left, -left):
            front = np.cross(side, up)
            score = float(up @ upward + front @ forward) + bonus
            if up.any() and (best is None or score > best[0]):
                best = score, np.array([side, up, front])
    return np.asarray(np.eye(3) if best is None else best[1].round(7) + 0.0, np.float32)


def _corrected(turn: Floats, said: Corrections) -> Floats:
    """What the user left open stays as near as it can to what was found."""

    def square_to(fixed: Vector, *wishes: Floats) -> Vector:
        return next(_unit(each - fixed * (each @ fixed)) for each in wishes if abs(each @ fixed) < 0.9)

    if said.front:
        front = _vector(said.front)
        up = _vector(said.up) if said.up else square_to(front, turn[1], turn[2])
    else:
        up = _vector(said.up or "+y")
        front = square_to(up, turn[2], -turn[1] * np.sign(turn[2] @ up))
    return np.array([np.cross(up, front), up, front], np.float32)


def _vector(axis: Axis) -> Vector:
    return np.asarray(np.eye(3)["xyz".index(axis[1])] * (1 if axis[0] == "+" else -1))


def _unit(vector: Vector | Floats) -> Vector:
    return np.asarray(vector, np.float64) / (np.linalg.norm(vector.astype(np.float64)) or 1)


def _at_most_one(vector: Vector) -> Vector:
    return vector / max(float(np.linalg.norm(vector)), 1)
