"""A portrait camera that orbits the face."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from emoticon_app.performance.staging.settings import MOST_PAN, ZOOMS, Framing
from emoticon_app.rig.structure.model import Rig

# About a 100 mm lens: wider ones swell the nose.
_HALF_VIEW = math.tan(math.radians(8))


@dataclass(frozen=True)
class Camera:
    target: tuple[float, float, float]
    height: float  # of what is in view at the target, before zoom
    yaw: float = 0.0
    pitch: float = 0.0
    zoom: float = 1.0
    pan: tuple[float, float] = (0.0, 0.0)  # right and up, in heights

    @classmethod
    def framing(cls, rig: Rig) -> Self:
        x, y, z = rig.portrait[0].tolist()
        return cls((x, y, z), rig.portrait[1])

    def orbited(self, yaw: float, pitch: float) -> Self:
        return replace(self, yaw=self.yaw + yaw, pitch=min(max(self.pitch + pitch, -1.3), 1.3))

    def zoomed(self, factor: float) -> Self:
        return replace(self, zoom=min(max(self.zoom * factor, ZOOMS[0]), ZOOMS[1]))

    def panned(self, right: float, up: float) -> Self:
        """By shares of the height that is in view."""
        x, y = np.clip(np.add(self.pan, np.divide((right, up), self.zoom)), -MOST_PAN, MOST_PAN).tolist()
        return replace(self, pan=(x, y))

    def at(self, shot: Framing) -> Self:
        yaw, pitch = math.radians(shot.yaw), math.radians(shot.pitch)
        return replace(self, yaw=yaw, pitch=pitch, zoom=shot.zoom, pan=(shot.x, shot.y))

    @property
    def shot(self) -> Framing:
        return Framing(math.degrees(self.yaw), math.degrees(self.pitch), self.zoom, *self.pan)

    @property
    def eye(self) -> NDArray[np.float64]:
        return np.asarray(np.array([*np.multiply(self.pan, self.height), self._distance]) @ self._axes + self.target)

    def matrix(self, aspect: float, breadth: float) -> NDArray[np.float64]:
        """World to clip space."""
        view = np.eye(4)
        view[:3, :3] = self._axes
        view[:3, 3] = -view[:3, :3] @ self.eye
        near, far = self._distance * 0.2, self._distance + self.height * 12
        # A tall, narrow view keeps `breadth`, in heights, rather than its height.
        focal = self.zoom / _HALF_VIEW * min(1, aspect / breadth)
        projection = np.diag([focal / aspect, focal, (far + near) / (near - far), 0])
        projection[2, 3], projection[3, 2] = 2 * far * near / (near - far), -1
        return projection @ view

    @property
    def _distance(self) -> float:
        return self.height / 2 / _HALF_VIEW

    @property
    def _axes(self) -> NDArray[np.float64]:
        """Right, up and backward."""
        across, along, rise, level = math.sin(self.yaw), math.cos(self.yaw), math.sin(self.pitch), math.cos(self.pitch)
        return np.array(
            [[along, 0, -across], [-across * rise, level, -along * rise], [across * level, rise, along * level]]
        )
