"""Lowers the arms of a body that stands in a T. This is for pictures: exports keep the file's own pose."""

from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.neck import ramp
from emoticon_app.rig.anatomy.pieces import joined
from emoticon_app.rig.structure.model import Rig

_LEVEL, _HANGING = np.radians(30), np.radians(70)  # below the horizontal
_SHOULDER = 0.13  # of the way from the spine to the fingertips; a collarbone starts nearer


def at_ease(rig: Rig) -> Rig:
    head = rig.skeleton.nodes.get("head")
    arms = [None if head is None else _arm(rig, head, sign) for sign in (1, -1)]
    if not all(arms):
        return _without_bones(rig)
    bends = np.zeros((len(rig.positions), 3, 4), np.float32)
    for node, angle in filter(None, arms):
        cosine, sine = np.cos(angle) - 1, np.sin(angle)
        bend = np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 0]], np.float32)
        share = rig.armature.share_of(node, len(bends))
        bends[share > 0] += share[share > 0, None, None] * np.column_stack([bend, -bend @ rig.armature.origins[node]])

    def bent(vectors: Floats) -> Floats:
        return np.asarray(vectors + np.einsum("vij,vj->vi", bends[..., :3], vectors))

    return replace(rig, positions=bent(rig.positions) + bends[..., 3], normals=bent(rig.normals))


def _without_bones(rig: Rig) -> Rig:
    """Only where both arms are thin, level and clear of all else. Wide sleeves would be torn."""
    if rig.eyes is None:
        return rig
    x, y, z = (rig.positions - rig.eyes).T
    # A cartoon's head may be nearly as wide as its arms are long, and a floor wider.
    out = np.abs(x) * (rig.skeleton.weights.sum(axis=1) < 0.5) * (y > 0.85 * y.min())
    span = float(min(out[x > 0].max(initial=0), out[x < 0].max(initial=0)))
    if span <= 0.3 * max(-y.min(), 0):
        return rig
    forearms = out > 0.6 * span
    level = float(y[forearms].min() + y[forearms].max()) / 2
    drop = (y - level) / span
    flank = out[(drop < -0.14) & (drop > -0.3)]
    thin = np.ptp(drop[forearms]) < 0.2 and np.ptp(z[forearms]) < 0.35 * span
    if not (thin and -1.2 * span < level < 0 and len(flank) and 0 < (side := float(flank.max())) < 0.5 * span):
        return rig
    # From the top of the shoulder the bend starts early; at the armpit it must spare the chest.
    along = out / side - 0.4 * ramp(0.03, -0.08, drop)
    share = ramp(0.65, 1.2, along) * ramp(0.18, 0.13, np.abs(drop)) * (1 - rig.skeleton.weights.sum(axis=1))
    # A pack or a cape lies wholly behind the arms.
    piece_of, _, _, high = joined(rig, (rig.positions - rig.eyes) / np.float32(span))
    share *= (span * high[:, 2] > z[forearms].min())[piece_of]
    # A turn that grows along the shoulder keeps its bulk, which a blend of two poses would not.
    cosine, sine = np.cos(angles := -np.sign(x) * _HANGING * share), np.sin(angles)
    upper_arms = (out > 1.3 * side) & (np.abs(drop) < 0.14) & (out < 0.75 * span)
    height = (y[upper_arms].min() + y[upper_arms].max()) / 2 if upper_arms.any() else level
    pivots = rig.eyes + np.column_stack([np.sign(x) * 0.85 * side, np.full_like(x, height), np.zeros_like(x)])

    def turn(vectors: Floats) -> Floats:
        across, up, forward = vectors.T
        return np.column_stack([cosine * across - sine * up, sine * across + cosine * up, forward]).astype(np.float32)

    lowered = np.where(share[:, None] > 0, pivots + turn(rig.positions - pivots), rig.positions)
    return replace(rig, positions=lowered.astype(np.float32), normals=turn(rig.normals))


def _arm(rig: Rig, head: int, sign: int) -> tuple[int, float] | None:
    """The upper arm, and the turn about Z that lets it hang."""
    armature, spine = rig.armature, rig.armature.line(head)
    origins = (armature.origins - armature.origins[head]) * (sign, 1, 1)
    limbs = (
        armature.is_bone
        & (armature.inherited({head: 0}) < 0)
        & (armature.carried(np.ones(len(rig.positions), bool))[0] > 0)
    )
    if not limbs.any():
        return None
    hand = int(np.where(limbs, origins[:, 0], -np.inf).argmax())
    outstretched = (rig.positions[armature.vertices[armature.nodes == hand]] - armature.origins[head])[:, 0] * sign
    span = outstretched.max(initial=origins[hand, 0])
    chain = [
        node for node in reversed(armature.line(hand)) if node not in spine and origins[node, 0] > _SHOULDER * span
    ]
    if len(chain) < 3 or origins[chain[0], 1] > 0:
        return None
    out, up, forward = origins[hand] - origins[chain[0]]
    if out < 2 * abs(forward) or abs(drop := float(np.arctan2(-up, out))) > _LEVEL:
        return None
    return chain[0], sign * (drop - _HANGING)
