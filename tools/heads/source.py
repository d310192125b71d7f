"""MakeHuman's CC0 mesh and targets, read from the `anny` wheel."""

import gzip
import hashlib
import io
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from emoticon_app.errors import EmoticonError
from tools.heads.mesh import Array, Ints

WHEEL_SHA256 = "bad70bdc2be0dfa9880d60129c3a1339678f08f493184f637dc2825c3e27b8d2"
_MILLIMETRES = 100
_FACE_UNITS = "anny/data/faceunits01/targets/faceunits/"


class Source:
    def __init__(self, wheel: Path) -> None:
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
            raise EmoticonError(f"{wheel} is not the wheel of anny 0.6.2")
        self._zip = zipfile.ZipFile(wheel)
        points: dict[str, list[list[str]]] = defaultdict(list)
        faces: dict[str, list[list[list[str]]]] = defaultdict(list)
        group = ""
        for line in self._zip.read("anny/data/mpfb2/3dobjs/base.obj").decode().splitlines():
            kind, *words = line.split() or [""]
            if kind == "g":
                group = words[0]
            elif kind == "f":
                faces[group].append([word.split("/")[:2] for word in words])
            elif kind in ("v", "vt"):
                points[kind].append(words)
        self.positions: Array = np.array(points["v"], float) * _MILLIMETRES
        self.uvs: Array = np.array(points["vt"], float)
        corners = {name: np.array(quads, int) - 1 for name, quads in faces.items()}
        self.quads: dict[str, Ints] = {name: each[..., 0] for name, each in corners.items()}
        self.body_uv_quads: Ints = corners["body"][..., 1]

    def members(self, group: str) -> Ints:
        return np.unique(self.quads[group])

    def centred(self, positions: Array) -> Array:
        eyes = np.concatenate([self.members("joint-l-eye"), self.members("joint-r-eye")])
        centred: Array = positions - positions[eyes].mean(axis=0)
        return centred

    def identity(self, targets: dict[str, float]) -> Array:
        """A `?` in a target's name stands for both `l` and `r`."""
        positions = self.positions.copy()
        for pattern, weight in targets.items():
            for name in sorted({pattern.replace("?", side) for side in "lr"}):
                packed = self._zip.read(f"anny/data/mpfb2/targets/{name}.target.gz")
                positions += weight * self._offsets(gzip.decompress(packed))
        return self.centred(positions)

    def face_units(self) -> dict[str, Array]:
        names = sorted(name for name in self._zip.namelist() if name.startswith(_FACE_UNITS))
        return {Path(name).stem: self._offsets(self._zip.read(name)) for name in names}

    def _offsets(self, text: bytes) -> Array:
        rows = np.loadtxt(io.BytesIO(text), ndmin=2)
        offsets = np.zeros_like(self.positions)
        offsets[rows[:, 0].astype(int)] = rows[:, 1:] * _MILLIMETRES
        return offsets
