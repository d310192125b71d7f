"""The Face Units shapes, with the jaw's motion recovered as a rigid turn."""

import numpy as np
from scipy.linalg import expm, logm
from scipy.spatial.transform import Rotation

from tools.heads.head import Change, Head
from tools.heads.mesh import Array


def jaw_offsets(jaw: Array, points: Array) -> Array:
    matrix = np.broadcast_to(jaw, (3, 4))
    offsets: Array = points @ matrix[:, :3].T + matrix[:, 3]
    return offsets


def _rigid_motion(points: Array, offsets: Array) -> Array:
    start, end = points.mean(axis=0), (points + offsets).mean(axis=0)
    turn = Rotation.align_vectors(points + offsets - end, points - start)[0].as_matrix()
    motion = np.eye(4)
    motion[:3] = np.column_stack([turn, end - turn @ start])
    return motion


def stock_shapes(head: Head) -> dict[str, Change]:
    source, units = head.source, head.source.face_units()
    shapes = {name: Change(head.template.subdivided(offsets)) for name, offsets in units.items()}
    shapes["tongueOut"] += Change(tongue=units["tongueOut"][source.members("helper-tongue")])

    teeth = source.members("helper-lower-teeth")
    motions = {name: _rigid_motion(head.body[teeth], units[name][teeth]) for name in units if name.startswith("jaw")}
    for name, motion in motions.items():
        shapes[name] += Change(jaw=(motion - np.eye(4))[:3])

    # Part of the way, the jaw is on its arc rather than on the chord; skin follows as far as the jaw carries it.
    opened = shapes["jawOpen"]
    carried = np.linalg.norm(opened.skin, axis=1) / np.linalg.norm(jaw_offsets(opened.jaw, head.skin), axis=1)
    for share in (0.25, 0.5):
        bow = (expm(logm(motions["jawOpen"]).real * share) - np.eye(4))[:3] - opened.jaw * share
        bowed = Change(np.minimum(carried, 1)[:, None] * jaw_offsets(bow, head.skin), jaw=bow)
        shapes[f"jawOpen_at{share * 100:.0f}"] = opened * share + bowed
    return shapes
