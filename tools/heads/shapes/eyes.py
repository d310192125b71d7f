"""Lids and gaze. Lids turn about the eyeball's centre, so they cannot cut into it."""

import numpy as np

from tools.heads.head import SIDES, Change, Head, by_side, wrinkling
from tools.heads.mesh import Array, ramp, relaxed, turned, unit

_CLOSING_OVERLAP = 0.035
_LOWER_LID_SHARE = 0.16


class Lids:
    def __init__(self, head: Head) -> None:
        t = head.template
        self._relative = head.from_eye(head.skin)
        elevation = np.arctan2(self._relative[:, 1], self._relative[:, 2])
        across = np.abs(head.skin[:, 0])
        upper, lower = (t.contour(t.lid_edge, t.above_eye, upper=half, side=1) for half in (True, False))
        top, bottom = (np.interp(across, across[half], elevation[half]) for half in (upper, lower))
        # The angle between the lids, straight above or below each vertex.
        self._gap = np.maximum(top - bottom, 0)
        self._arch = self._gap / self._gap.max()
        self._inward = np.clip(-t.sign * self._relative[:, 0] / 10, -1, 1)
        self._upper = t.above_eye * ramp(15, 3, t.lid_distance)
        self._lower = ~t.above_eye * ramp(17, 1, t.lid_distance)
        self._fold = t.above_eye * ramp(3, 9, t.lid_distance)
        self._graph, self._loose = t.graph, ramp(2, 6, t.lid_distance)

    def moved(self, upper: Array | float, lower: Array | float) -> Change:
        """Raises each lid by an angle in radians."""
        angle = upper * self._upper + lower * self._lower
        angle += (relaxed(angle, self._graph, 12) - angle) * self._loose
        offsets = turned(self._relative, 0, -angle) - self._relative
        # A rising lid slides under its fold. The fold must not follow it into the socket.
        offsets[:, 2] -= np.minimum(offsets[:, 2], 0) * self._fold
        return Change(offsets)

    def arched(self, upper: float, lower: float) -> Change:
        return self.moved(upper * self._arch, lower * self._arch)

    def narrowed(self, upper: float, lower: float) -> Change:
        """Each lid covers its share of the opening."""
        return self.moved(-upper * self._gap, lower * self._gap)

    def crescent(self, share: float) -> Change:
        """The cheek bows the lower lid upward. The upper one arches with it, or the eye would look sly."""
        upper = 0.12 * self._arch - 0.07 + 0.11 * self._inward
        return self.moved(self._gap * upper, share * self._gap * self._arch**0.35)

    def eased(self, millimetres: float) -> Change:
        """Lifts the upper lid off the ball. Two opposite turns, added as straight moves, would cut into it."""
        return Change(unit(self._relative) * (millimetres * self._upper * self._arch)[:, None])

    def closed(self, share: float) -> Change:
        overlap = _CLOSING_OVERLAP * np.sqrt(self._arch)
        return self.moved(-share * ((1 - _LOWER_LID_SHARE) * self._gap + overlap), share * _LOWER_LID_SHARE * self._gap)


def rest_lids(head: Head) -> None:
    """Identity targets leave some lids staring and some drooping."""
    t, turns = head.template, []
    for upper, wanted in zip((True, False), head.look.lids, strict=True):
        heights = head.from_eye(head.skin[t.contour(t.lid_edge, t.above_eye, upper=upper, side=1)])[:, 1]
        turns.append((wanted - (heights.max() if upper else heights.min())) / head.eye_radius)
    head.skin = head.skin + Lids(head).arched(*turns).skin


def eye_shapes(head: Head) -> dict[str, Change]:
    t, lids = head.template, Lids(head)
    clear_of_lids = ramp(1.5, 12, t.lid_distance)

    def pushed(where: Array, outward: float, up: float, forward: float) -> Change:
        return Change(
            (where * clear_of_lids)[:, None]
            * np.column_stack([t.sign * outward, *np.full((2, len(t.x)), [[up], [forward]])])
        )

    round_the_eye = t.blob(45, -6, 30, 20)
    tightened = pushed(t.blob(29, -12, 14, 6), -0.8, 1.0, 1.3) + Change(
        wrinkles=wrinkling(a=0.4 * round_the_eye * (t.y < 8))
    )
    cheeks = pushed(t.blob(40, -21, 21, 16), 0.6, 4.6, 2.6) + pushed(t.blob(54, 10, 12, 10), -0.8, -1.4, 0.4)
    # The brows' heads ease upward, which tells a laugh from a leer.
    cheeks += pushed(t.blob(13, 17, 18, 14), 0.3, 1.8, 0)
    cheeks += pushed(t.blob(33, -10, 14, 5), 0, 1.2, 1.4)
    cheeks += Change(wrinkles=wrinkling(a=0.85 * round_the_eye * ramp(20, 10, t.y)))

    shut = lids.closed(1)
    shapes = {
        "eyeBlink*": shut,
        "eyeBlink*_at50": lids.closed(0.5),
        "eyeWide*": lids.arched(0.25, -0.06) + lids.eased(0.7),
        "eyeSquint*": lids.narrowed(0.14, 0.3) + lids.eased(0.25) + tightened,
        "cheekSquint*": lids.crescent(0.41) + cheeks,
        # Closed lids meet on the same line, whatever else has moved them.
        "eyeBlink*_with_eyeWide*": shut,
        "eyeBlink*_with_eyeSquint*": shut + tightened,
        "eyeBlink*_with_cheekSquint*": shut + cheeks,
    }
    sided = {name: half for pattern, change in shapes.items() for name, half in by_side(t, pattern, change, 2).items()}

    looks = {
        "Up": (0.0, 0.38, lids.arched(0.2, 0.08) + lids.eased(0.4)),
        "Down": (0.0, -0.42, lids.arched(-0.27, -0.1) + lids.eased(0.3)),
    }
    looks |= {"In": (-0.5, 0, lids.arched(0, 0)), "Out": (0.5, 0, lids.arched(0, 0))}
    for way, (outward, up, following) in looks.items():
        for eye, (side, sign) in enumerate(SIDES.items()):
            gaze = np.zeros((2, 2))
            gaze[eye] = outward * sign, up
            sided[f"eyeLook{way}{side}"] = following.masked(t.sign == sign) + Change(gaze=gaze)
    return sided
