"""The paper's facial space of angle, extent and dental show, measured on a rig's own mouth, and its solver."""

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import Expressions
from emoticon_app.facs.pose import sided_units
from emoticon_app.rig.anatomy.face import centres, motion_of
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.retarget import unit_weights
from emoticon_app.rig.structure.model import Rig
from emoticon_app.variety.pvl import Points

FEATURES = ("angle", "extent", "dental_show")
CLASSES = ("none", "slight", "partial", "full")
# Degrees, then shares of the pupil distance. PVL sees each range as -1 to 1.
RANGES = np.array([[-5, 0.38, 0], [30, 0.62, 0.2]])
_MOUTH_UNITS = ("au12", "au25", "au26", "au20", "au14", "au15", "au18", "au10", "au16", "au17", "au24")
# What counts as one unit of error, and how much the solver would rather not use each action unit.
_TOLERANCES = np.array([1, 0.02, 0.02])
_RELUCTANCE = 0.05 * np.array([0.1, 0.3, 1, 2, 1, 3, 3, 2, 2, 2, 2])


class Mouth:
    def __init__(self, rig: Rig, mapping: RigMapping, expressions: Expressions) -> None:
        self._mapping, self._expressions = mapping, expressions
        eyes = centres(rig, mapping, ("au43",))
        self.pupil_distance = 0.0 if eyes is None else float(np.linalg.norm(eyes[0] - eyes[1]))
        if eyes is None or not self.pupil_distance:
            raise EmoticonError("measuring a smile needs a rig with a blink for each eye")
        self.vertices = _landmarks(rig, mapping, float(eyes[:, 0].mean()), self.pupil_distance)
        self._resting = rig.positions[self.vertices]
        self._offsets = np.stack(
            [(rig.posed(row) - rig.positions)[self.vertices] for row in np.eye(len(rig.shapes), dtype=np.float32)]
        )
        # Resting mouths differ by ten degrees and more, so the angle and the gap count from this rig's own rest.
        self._zero = np.zeros(len(FEATURES))
        self._zero = self.measure(np.zeros(len(rig.shapes), np.float32)) * (1, 0, 1)

    def measure(self, weights: Floats) -> Points:
        """From the middle of the lower lip to the corners: their angle and distance. Then the gap between the lips."""
        upper, lower, *corners = (self._resting + np.tensordot(weights.astype(float), self._offsets, 1))[:, :2]
        across, up = np.mean([(abs(corner[0] - lower[0]), corner[1] - lower[1]) for corner in corners], axis=0)
        gap = upper[1] - lower[1]
        return np.asarray(
            np.array(
                [
                    np.degrees(np.arctan2(up, across)),
                    np.hypot(across, up) / self.pupil_distance,
                    gap / self.pupil_distance,
                ]
            )
            - self._zero
        )

    def made_by(self, units: dict[str, float]) -> Points:
        return self.measure(unit_weights(self._expressions.limited(sided_units(units)), self._mapping))

    def solve(self, target: Points) -> dict[str, float]:
        """The mouth's action units that come nearest, each between 0 and 1."""
        from scipy.optimize import least_squares  # slow to import

        def misses(values: Points) -> Points:
            made = self.made_by(dict(zip(_MOUTH_UNITS, values.tolist(), strict=True)))
            return np.concatenate([(made - target) / _TOLERANCES, values * _RELUCTANCE])

        starts = (np.r_[smile, 0.3, np.full(len(_MOUTH_UNITS) - 2, 0.05)] for smile in (0.3, 0.8))
        fits = (least_squares(misses, start, bounds=(0, 1), diff_step=0.02, max_nfev=60) for start in starts)
        best = min(fits, key=lambda fit: fit.cost).x.round(3).tolist()
        return {unit: value for unit, value in zip(_MOUTH_UNITS, best, strict=True) if value}


def _landmarks(rig: Rig, mapping: RigMapping, middle: float, scale: float) -> NDArray[np.intp]:
    """The upper and lower lips' middles, and the corners. The lips meet where the jaw parts close neighbours."""
    from scipy.spatial import KDTree

    smile, jaw = (motion_of(rig, unit_weights(sided_units({unit: 1}), mapping)) for unit in ("au12", "au27"))
    skin = max(rig.parts, key=lambda part: smile[part.triangles].sum())
    if not smile.any() or not jaw.any():
        raise EmoticonError("measuring a smile needs a rig with shapes for AU12 and the jaw")
    x, y, z = ((rig.positions - (middle, *rig.positions[smile.argmax(), 1:])) / scale).T
    near = np.intersect1d(skin.triangles, np.flatnonzero((np.abs(x) < 0.6) & (np.abs(y) < 0.45)))
    near = near[z[near] > z[near[y[near] < 0.1]].max(initial=0) - 0.36]
    pairs = near[KDTree(np.column_stack([x, y, z])[near]).query_pairs(0.06, output_type="ndarray")]
    parting = jaw[pairs[:, 1]] - jaw[pairs[:, 0]]
    pairs, parting = np.where(parting[:, None] < 0, pairs[:, ::-1], pairs), np.abs(parting)
    if not (seam := parting > 0.2 * parting.max(initial=0)).any():
        raise EmoticonError("the lips of this rig cannot be found")
    upper, lower = pairs[seam].T
    central = np.argmin(
        4 * (np.abs(x[upper]) + np.abs(x[lower])) + 2 * np.abs(y[upper] - y[lower]) - (z[upper] + z[lower]) / 2
    )
    corners = [upper[np.argmax(side * x[upper] + 0.3 * z[upper])] for side in (1, -1)]
    return np.array([upper[central], lower[central], *corners])
