"""The Face Units shapes, with the jaw's motion recovered as a rigid turn."""

import numpy as np
from scipy.linalg import expm, logm
from scipy.spatial.transform import Rotation

from tools.heads.head import Change, Head
from tools.heads.mesh import Array, bell, ramp, relaxed

# A jaw slides forward as it opens. Without that, the chin folds into the throat.
_JAW_SLIDE = np.array([0, 0, 7.0])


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


def _with_chin_carried(head: Head, opened: Change) -> Array:
    """The stock chin lags behind the bone, and shrinks until the gums come through it."""
    t = head.template
    chin = ramp(-74, -92, t.y) * ramp(-150, -116, t.y) * ramp(-65, -10, t.z) * bell(t.x, 0, 42) * (t.mouth_ring > 3)
    skin = opened.skin + (jaw_offsets(opened.jaw, head.skin) - opened.skin) * relaxed(chin, t.graph, 6)[:, None]
    drop = skin[:, 1].clip(max=0) / skin[:, 1].min()
    slid = skin + np.minimum(1.2 * drop, 1)[:, None] * _JAW_SLIDE
    # The stock shape stops short at the jaw's edge, and creases the skin there.
    slack = ramp(-26, -8, t.past_jaw) * ramp(18, 34, t.lip_distance) * ramp(8, -20, t.z) * (t.mouth_ring > 3)
    eased: Array = slid + (relaxed(slid, t.graph, 30) - slid) * slack[:, None]
    return eased


def stock_shapes(head: Head) -> dict[str, Change]:
    source, units = head.source, head.source.face_units()
    shapes = {name: Change(head.template.subdivided(offsets)) for name, offsets in units.items()}

    teeth = source.members("helper-lower-teeth")
    motions = {name: _rigid_motion(head.body[teeth], units[name][teeth]) for name in units if name.startswith("jaw")}
    for name, motion in motions.items():
        shapes[name] += Change(jaw=(motion - np.eye(4))[:3])
    carried_chin = _with_chin_carried(head, shapes["jawOpen"])
    # The teeth slide a little less, since the lips narrow as they open.
    motions["jawOpen"][:3, 3] += _JAW_SLIDE * 0.75

    # Part of the way, the jaw is on its arc rather than on the chord; skin follows as far as the jaw carries it.
    opened = shapes["jawOpen"] = Change(carried_chin, jaw=(motions["jawOpen"] - np.eye(4))[:3])
    carried = np.linalg.norm(opened.skin, axis=1) / np.linalg.norm(jaw_offsets(opened.jaw, head.skin), axis=1)
    for share in (0.25, 0.5):
        bow = (expm(logm(motions["jawOpen"]).real * share) - np.eye(4))[:3] - opened.jaw * share
        bowed = Change(np.minimum(carried, 1)[:, None] * jaw_offsets(bow, head.skin), jaw=bow)
        shapes[f"jawOpen_at{share * 100:.0f}"] = opened * share + bowed
    return shapes
