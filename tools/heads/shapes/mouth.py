"""Lips, cheeks and chin. Each shape warps space, so the inside of a lip keeps up with its outside."""

import numpy as np

from tools.heads.head import Change, Head, by_side, wrinkling
from tools.heads.mesh import Array, bell, ramp, relaxed, vectors
from tools.heads.template import MOUTH_CORNER, MOUTH_LINE

_RESTING_GAP = 0.33
_LAUGHING_JAW = 0.13
# Parted lips over clenched teeth are a grimace.
_TEETH_APART = Change(jaw=np.array([[0, 0, 0, 0], [0, 0, 0, -3.0], [0, 0, 0, -0.6]]))


class Mouth:
    def __init__(self, head: Head) -> None:
        t = self.t = head.template
        # A wide mouth must move further to say as much.
        self._size = float(np.clip(head.skin[t.lip_edge, 0].max() / MOUTH_CORNER, 1, 1.2))
        self.along = np.minimum(t.across / MOUTH_CORNER, 1)
        self.height = t.y - MOUTH_LINE
        # Levels off past the corner without a kink.
        self.outward = 1.08 * np.tanh((t.across / MOUTH_CORNER / 1.08) ** 2.5) ** 0.4
        parted = np.maximum(np.sqrt(1 - self.along**2), np.abs(self.height) / 9).clip(0, 1)
        side = np.where(t.above_mouth, parted, -parted)
        side += (relaxed(side, t.graph, 20) - side) * ramp(20, 27, t.across)
        self.upper = (1 + side) / 2
        self.lower = 1 - self.upper
        self.nose = bell(t.across, 0, 17) * ramp(-54, -42, t.y)
        self.free = ramp(3, 20, t.lid_distance) * ramp(-45, -5, t.z) * (1 - 0.85 * self.nose)

    def around(self, up: float, down: float, sideways: float) -> Array:
        """1 along the line where the lips meet, fading over the given distances."""
        vertical = bell(self.height, 0, np.where(self.height > 0, up, down))
        share: Array = vertical * bell(np.maximum(self.t.across - MOUTH_CORNER, 0), 0, sideways) * self.free
        return share

    def push(self, where: Array, outward: Array | float, up: Array | float, forward: Array | float) -> Change:
        return Change(self._size * where[:, None] * vectors(self.t.sign * outward, up, forward))

    def opened(self, up: float, down: float, squareness: float) -> Change:
        """Lifts the upper lip and drops the lower, leaving the corners. Higher squareness opens further out."""
        span = np.maximum(1 - self.along**squareness, 0) ** 0.8
        span += (bell(self.t.across, 0, 24) - span) * ramp(3, 14, np.abs(self.height))
        return self.push(span * self.around(17, 24, 12), 0, up * self.upper - down * self.lower, 0)

    def rounded(self, up: float, down: float) -> Change:
        """Parts the lips right into their corners, which turn from points into curves."""
        t = self.t
        along = t.across[t.nearest_lip] / t.across[t.lip_edge].max()
        parting = np.where(t.above_mouth, up, -down) * np.sqrt(1 - along**8) * (0.25 + 0.75 * along**2)
        offsets = vectors(-0.4 * (up + down) * t.sign * along**14, parting, 0)
        loose = ramp(0, 4, t.lip_distance)[:, None]
        for _ in range(25):
            offsets += (relaxed(offsets, t.graph, 1) - offsets) * loose
        return Change(relaxed(offsets, t.graph, 1) * bell(t.lip_distance, 0, 13)[:, None])

    def thinned(self, share: float) -> Change:
        lips = self.around(13, 15, 5) * ramp(-1, 4, self.t.mouth_ring)
        return self.push(lips * (1 - 0.6 * self.along**2), 0, -share * self.height, -3.6 * share)

    def taut(self) -> Change:
        """A stretched lip lies flat against the teeth, so its red faces forward rather than rolling under."""
        rim = bell(self.t.mouth_ring, 6, 3) * self.around(16, 16, 3) * (1 - self.along**2)
        return self.push(rim, 0, 0.5, -0.9) + self.opened(0.2, 0.2, 6)

    def fold(self, depth: float, y: float, length: float) -> Change:
        """The cheek rolls over the nasolabial fold."""
        past = self.t.past_fold
        roll = ramp(-2.5, 7, past) * bell(past, 5, 17) - 0.35 * bell(past, -1, 4)
        return self.push(roll * bell(self.t.y, y, length) * self.free * (self.t.mouth_ring > 5), 0.35 * depth, 0, depth)

    def smile(self) -> Change:
        t, out = self.t, self.outward
        corners = self.push(self.around(26, 25, 33), 8.4 * out, 0.2 + 9.8 * out**2.3, -1.6 - 5.2 * out**2)
        cheeks = self.push(t.blob(40, -37, 22, 23) * self.free * ramp(8, 26, t.across), 2.4, 3.6, 3.2)
        nostrils = self.push(t.blob(16, -41, 8, 9), 0.5, 0.1, -0.3)
        lines = wrinkling(
            a=0.7 * t.blob(27, -50, 20, 28) * ramp(-20, -28, t.y) * ramp(14, 22, t.across + 10 * (t.y > -60))
        )
        return (
            corners
            + cheeks
            + nostrils
            + self.fold(1.3, -52, 20)
            + self.thinned(0.22)
            + self.taut()
            + Change(wrinkles=lines)
        )

    def upper_lip_raised(self) -> Change:
        t = self.t
        span = (0.8 + 0.2 * bell(t.across, 11, 8)) * ramp(34, 13, t.across)
        lip = self.push(span * self.around(24, 8, 14) * self.upper, 0, 6.2, 1.3)
        cheek = self.push(t.blob(25, -38, 13, 14) * self.free, 0, 2.2, 1.2)
        lines = wrinkling(b=1.5 * t.blob(24, -48, 22, 24) * ramp(-24, -32, t.y))
        return lip + cheek + self.fold(2.3, -46, 17) + Change(wrinkles=lines)

    def frown(self) -> Change:
        t, out = self.t, self.outward
        corners = self.push(self.around(17, 24, 14), 1.2 * out, 0.7 - 8.2 * out**2.6, -1.2 * out**2)
        pouches = self.push(t.blob(31, -83, 8, 9) * self.free, 0.5, 0, 1.6)
        return corners + pouches + Change(wrinkles=wrinkling(b=0.85 * t.blob(30, -76, 16, 14)))

    def stretch(self) -> Change:
        t, out = self.t, self.outward
        corners = self.push(self.around(18, 27, 23), 7.6 * out, -0.8 * self.lower - 5.0 * out**2, -0.6 - 6.0 * out**2)
        return corners + self.thinned(0.18) + Change(wrinkles=wrinkling(b=0.8 * t.blob(30, -68, 16, 28)))

    def widened(self, millimetres: float) -> Change:
        out = self.outward
        return self.push(self.around(20, 24, 23), millimetres * out, 0, -0.7 * millimetres * out**2)

    def chin_boss(self) -> Change:
        chin = self.t.blob(0, -97, 21, 13)
        return self.push(chin, 0, 3.8, 2.2) + Change(
            wrinkles=wrinkling(a=1.1 * self.t.blob(0, -95, 24, 18) * ramp(26, 18, self.t.across))
        )

    def pout(self) -> Change:
        middle = self.around(11, 17, 6) * (1 - 0.85 * self.along**2)
        return self.push(middle, 0, 2.6, 0.7 + 2.0 * self.lower)


def rest_lips(head: Head) -> None:
    """Identity targets leave lips gaping in one place and crossed in another; this makes them just meet."""
    t, mouth = head.template, Mouth(head)
    upper, lower = (head.skin[t.contour(t.lip_edge, t.above_mouth, upper=half)] for half in (True, False))
    gap = np.interp(head.skin[:, 0], *upper[:, :2].T) - np.interp(head.skin[:, 0], *lower[:, :2].T)
    closing = (gap - _RESTING_GAP * (1 - mouth.along**4)) * bell(t.lip_distance, 0, 6) * ramp(25, 22, t.across)
    head.skin = head.skin + vectors(0, closing * np.where(t.above_mouth, -0.5, 0.5), 0)


def mouth_shapes(head: Head, jaw_open: Change) -> dict[str, Change]:
    t, mouth = head.template, Mouth(head)
    smile, parted, raised = mouth.smile(), mouth.opened(1.7, 4.4, 2.4), mouth.upper_lip_raised()
    lower_down = mouth.opened(0, 5.6, 4) + mouth.push(
        mouth.around(4, 14, 4) * mouth.lower * (1 - mouth.along**2), 0, 0, 1.2
    )
    bulge = mouth.push(t.blob(0, -84, 20, 7) + t.blob(0, -55, 20, 6), 0, 0, 0.9)
    shapes = {
        "mouthSmile*": smile,
        # A laugh bares the upper teeth out to the corners, while the lower lip stays over the lower ones.
        "lipsPart_with_mouthSmile*": mouth.opened(3.2, 0, 2.6) + mouth.opened(0, -2.2, 1.8) + mouth.rounded(1.4, 3.0),
        "mouthUpperUp*": raised,
        "mouthLowerDown*": lower_down,
        # Both lips drawn back make a wide, square snarl.
        "mouthUpperUp*_with_mouthLowerDown*": raised + lower_down + mouth.widened(10) + mouth.rounded(3.0, 3.6),
        "mouthFrown*": mouth.frown(),
        "mouthStretch*": mouth.stretch(),
        "mouthPress*": mouth.thinned(0.42)
        + bulge
        + mouth.push(mouth.around(12, 12, 10), 0.8 * mouth.outward, -0.7 * mouth.outward**2, 0),
        "nasolabialDeepen*": mouth.fold(2.0, -44, 14)
        + mouth.push(t.blob(20, -53, 11, 11) * mouth.free * mouth.upper, 1.0, 1.5, 0)
        + Change(wrinkles=wrinkling(b=0.8 * t.blob(24, -46, 20, 18))),
    }
    sided = {name: half for pattern, change in shapes.items() for name, half in by_side(t, pattern, change, 16).items()}
    for side in ("Left", "Right"):
        dropped = jaw_open * (_LAUGHING_JAW / 2) + _TEETH_APART * 0.6
        sided[f"lipsPart_with_mouthSmile{side}"] += parted + sided[f"mouthSmile{side}"] + dropped
    way_out = jaw_open * 0.19 + mouth.opened(0, 0.8, 4) + mouth.rounded(1.2, 1.6) + _TEETH_APART * 0.5
    return sided | {
        "lipsPart": parted + _TEETH_APART,
        "tongueOut": way_out + Change(tongue=np.ones(1)),
        # The teeth and the lips have made way before the tongue reaches them.
        "tongueOut_at25": way_out + Change(tongue=np.full(1, 0.25)),
        "lipsTighten": mouth.thinned(0.36)
        + mouth.push(mouth.around(15, 15, 14), -1.2 * mouth.outward, 0, 0.6 * mouth.outward**2),
        "chinRaise": mouth.chin_boss() + mouth.pout(),
        # The chin bunches first, and only then lifts the lip.
        "chinRaise_at50": mouth.chin_boss() * 0.68 + mouth.pout() * 0.3,
    }
