"""The forms of the resting face: cheeks, jaw, neck, ears and age."""

import numpy as np

from tools.heads.cast import Look
from tools.heads.mesh import Array, bell, ramp, relaxed, vectors, vertex_normals
from tools.heads.template import Template, neckline


def modelled(skin: Array, t: Template, look: Look) -> Array:
    skin = _ears_set(_simplified(skin, t), t)
    swelling = _cheeks(t, look) + _jaw(t, look) + look.age * _folds_of_age(t)
    outward = relaxed(vertex_normals(skin, t.triangles), t.graph, 8)
    formed: Array = skin + outward * swelling[:, None] + look.age * _sagging(t)
    return formed


def _cheeks(t: Template, look: Look) -> Array:
    """A round apple, carried back along the cheekbone so that it shows from the side."""
    clear = ramp(3, 16, t.lid_distance) * ramp(-5, 12, t.past_fold)
    bone = bell(t.y, -20, 14) * bell(t.z, -22, 30) * ramp(30, 50, t.across)
    plump = bell(t.y, -62, 22) * bell(t.z, -12, 26) * ramp(25, 45, t.across)
    swelling: Array = look.cheeks * clear * (t.blob(41, -34, 19, 18) + 0.35 * bone + 0.6 * plump) * (t.mouth_ring > 3)
    return swelling


def _jaw(t: Template, look: Look) -> Array:
    """The jaw stands proud of a slimmer neck, which gives it an edge and a shadow."""
    sides = ramp(8, 42, t.across) * ramp(-36, -62, t.y) * (t.mouth_ring > 3)
    edge = 1.8 * bell(t.past_jaw, -7, 12) * bell(t.z, -45, 26)
    hollow = 3.2 * ramp(-6, 18, t.past_jaw) * ramp(48, 14, t.past_jaw)
    neck = look.slimming * ramp(-2, 26, t.past_jaw) * ramp(-35, -85, t.y) * (0.3 + 0.7 * ramp(5, 42, t.across))
    swelling: Array = relaxed(sides * (edge - hollow) - neck * ramp(-30, 10, neckline(t.points)), t.graph, 8)
    return swelling


def _folds_of_age(t: Template) -> Array:
    outside = ramp(4, 7, t.mouth_ring)
    jowls = 3.4 * t.blob(46, -76, 14, 16)
    pouches = (1.3 * t.blob(32, -10, 12, 3.5) - 0.8 * t.blob(29, -16.5, 13, 3)) * ramp(1.5, 5, t.lid_distance)
    temples = -1.8 * bell(t.y, 18, 16) * bell(t.z, -18, 16) * ramp(45, 60, t.across)
    swelling: Array = outside * jowls + pouches + temples
    return swelling


def _sagging(t: Template) -> Array:
    hoods = t.blob(35, 8, 13, 6) * ramp(2.5, 7, t.lid_distance) * t.above_eye
    jowls = t.blob(44, -76, 16, 18) * ramp(4, 7, t.mouth_ring)
    return vectors(0, -2.0 * hoods - 1.6 * jowls, 1.7 * hoods)


def _simplified(skin: Array, t: Template) -> Array:
    """Planes away the small lumps and hollows that read as tiredness."""
    under_eyes = 1.3 * t.blob(27, -17, 22, 11) * ramp(1.5, 5, t.lid_distance) * ramp(6, 14, t.across)
    cheeks = t.blob(42, -55, 16, 36) * ramp(4, 12, t.lip_distance)
    brow_ridge = t.blob(20, 12, 40, 11) * ramp(4, 10, t.lid_distance)
    nose = 0.11 * t.blob(0, -32, 20, 14)
    before_ears = 0.5 * bell(t.z, -36, 18) * bell(t.y, -18, 34) * ramp(45, 58, t.across) * ramp(0.2, 0, t.ears)
    jaw_edge = 0.22 * bell(t.past_jaw, 2, 12) * ramp(-42, -56, t.y) * (t.mouth_ring > 3)
    sinews = ramp(0, 14, t.past_jaw) * ramp(-50, -75, t.y) * ramp(-12, 8, neckline(t.points)) * 0.6
    share = np.minimum(
        under_eyes + cheeks + brow_ridge + nose + sinews + jaw_edge + before_ears + t.blob(0, -113, 16, 9), 1
    )[:, None]
    for _ in range(12):
        # Along the normal alone, so that the paint stays where it is.
        normals = vertex_normals(skin, t.triangles)
        skin = skin + normals * ((relaxed(skin, t.graph, 3) - skin) * normals).sum(axis=1, keepdims=True) * share
    return skin


def _ears_set(skin: Array, t: Template) -> Array:
    """Rounds each ear's outline, and lays its lobe along the jaw, so that it tapers into the head."""
    ears = ramp(0.3, 0.9, t.ears)
    skin = skin + (relaxed(skin, t.graph, 7) - skin) * ears[:, None]
    lobes = bell(t.y, -43, 8) * bell(t.z, -65, 14) * ramp(52, 60, t.across)
    skin = skin + (relaxed(skin, t.graph, 8) - skin) * lobes[:, None]
    root = (t.ears > 0.05) & (t.ears < 0.3)
    terms = np.column_stack([np.ones(len(skin)), skin[:, 1:]])
    skull = terms @ np.linalg.lstsq(terms[root], np.abs(skin[root, 0]))[0]
    low, high = np.quantile(skin[t.ears > 0.7, 1], (0, 1))
    standing = np.maximum(np.abs(skin[:, 0]) - skull, 0) * ramp(0, 0.4, t.ears)
    tucked = np.interp(skin[:, 1], np.linspace(low, high, 5), (0.3, 0.08, -0.05, -0.1, 0.1))
    laid: Array = skin - vectors(t.sign * standing * tucked, 0, 0)
    return laid
