"""A portrait camera that orbits the face."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from emoticon_app.rig.model import Rig

# About a 100 mm lens: wider ones swell the nose.
_HALF_VIEW = math.tan(math.radians(8))


@dataclass(frozen=True)
class Camera:
    target: tuple[float, float, float]
    height: float  # of what is in view at the target, before zoom
    yaw: float = 0.0
    pitch: float = 0.0
    zoom: float = 1.0

    @classmethod
    def framing(cls, rig: Rig) -> Self:
        x, y, z = rig.portrait[0].tolist()
        return cls((x, y, z), rig.portrait[1])

    def orbited(self, yaw: float, pitch: float) -> Self:
        return replace(self, yaw=self.yaw + yaw, pitch=min(max(self.pitch + pitch, -1.3), 1.3))

    def zoomed(self, factor: float) -> Self:
        return replace(self, zoom=min(max(self.zoom * factor, 0.1), 6))

    @property
    def eye(self) -> NDArray[np.float64]:
        return np.asarray(self._backward * self._distance + self.target)

    def matrix(self, aspect: float, breadth: float) -> NDArray[np.float64]:
        """World to clip space."""
        right = np.array([math.cos(self.yaw), 0, -math.sin(self.yaw)])
        view = np.eye(4)
        view[:3, :3] = right, np.cross(self._backward, right), self._backward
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
    def _backward(self) -> NDArray[np.float64]:
        level = math.cos(self.pitch)
        return np.array([math.sin(self.yaw) * level, math.sin(self.pitch), math.cos(self.yaw) * level])
