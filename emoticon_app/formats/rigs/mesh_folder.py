"""A folder with a neutral mesh and one OBJ or PLY for each shape, all with the same vertices in the same order."""

import io
import logging
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_size
from emoticon_app.formats.rigs.gltf.builder import Array, Builder, Sparse, sparse
from emoticon_app.formats.rigs.gltf.document import MOST_FILE_BYTES, Document
from emoticon_app.formats.rigs.gltf.reader import check_rig_size

log = logging.getLogger(__name__)

MESH_SUFFIXES = (".obj", ".ply")
# How far a scan may lie from its in-betweens, as a share of the mesh's height: about 0.3 mm on a head.
SCAN_TOLERANCE = 0.001
_UNITS_TO_METRES = (1, 0.1, 0.01, 0.001)
_SKIN = [0.62, 0.45, 0.36, 1.0]
# Thin shells over the eyes that only make sense with a shader of their own.
_OVERLAYS = re.compile(r"occlusion|lacrimal|tearline|eyeblend|lashes|sclera|cornea", re.IGNORECASE)


def read_mesh_folder(folder: Path, is_control: Callable[[str], bool]) -> Document:
    """`is_control` tells whether a name is a known unit's, whose numbered files are then a sequence of scans."""
    with blaming(folder):
        files = sorted(
            each for each in folder.iterdir() if each.suffix.lower() in MESH_SUFFIXES and each.name[0] != "."
        )
        neutrals = [
            each for each in files if re.search(r"neutral|^(basis|base|rest|default)$", each.stem, re.IGNORECASE)
        ]
        if len(neutrals) != 1:
            raise EmoticonError(f"it needs one OBJ or PLY with `neutral` in its name, and has {len(neutrals)}")
    files.remove(neutrals[0])
    pieces = _load(neutrals[0], with_materials=True)
    neutral = _vertices(pieces)
    with blaming(folder):
        check_rig_size([(len(neutral), len(files))])
    height = float(np.ptp(neutral, axis=0).max()) or 1.0
    scale = min(_UNITS_TO_METRES, key=lambda each: abs(np.log(each * height / 0.4)))

    def offsets(path: Path) -> Array:
        if len(vertices := _vertices(_load(path))) != len(neutral):
            raise EmoticonError(
                f"{path}: it has {len(vertices):,} vertices, but {neutrals[0].name} has {len(neutral):,}"
            )
        return np.asarray((vertices - neutral) * scale, np.float32)

    shapes: dict[str, Sparse] = {}
    for name, paths in _sequences(files, is_control).items():
        shapes |= in_betweens(name, [offsets(path) for path in paths], SCAN_TOLERANCE * height * scale)
    return _document(folder, pieces, (neutral * scale).astype(np.float32), shapes)


def in_betweens(name: str, scans: list[Array], tolerance: float) -> dict[str, Sparse]:
    """The last scan is the shape. Stops are added where the path strays most, until every scan is within tolerance."""
    if len(scans) == 1 or np.abs(scans[0]).max() > tolerance:
        scans = [np.zeros_like(scans[0]), *scans]
    percents = np.linspace(0, 100, len(scans)).round(2).tolist()
    stops = {0.0: np.zeros_like(scans[0]), 100.0: scans[-1]}
    while True:
        known, errors = sorted(stops), []
        for percent, scan in zip(percents, scans, strict=True):
            after = max(int(np.searchsorted(known, percent)), 1)
            low, high = known[after - 1], known[after]
            between = stops[low] + (stops[high] - stops[low]) * np.float32((percent - low) / (high - low))
            errors.append(0 if percent in stops else np.linalg.norm(scan - between, axis=1).max())
        if max(errors) <= tolerance:
            break
        stops[percents[int(np.argmax(errors))]] = scans[int(np.argmax(errors))]
    helpers = {
        f"{name}_at" + f"{percent:g}".replace(".", "p"): sparse(stops[percent] - scans[-1] * percent / 100)
        for percent in known[1:-1]
    }
    return {name: sparse(scans[-1])} | helpers


def _sequences(files: list[Path], is_control: Callable[[str], bool]) -> dict[str, list[Path]]:
    numbered: dict[str, list[tuple[int, Path]]] = {}
    for path in files:
        match = re.fullmatch(r"(.+?)[._ -](\d{1,6})", path.stem)
        name, number = (match[1], int(match[2])) if match and is_control(match[1]) else (path.stem, 1 << 30)
        numbered.setdefault(name, []).append((number, path))
    return {name: [path for _, path in sorted(paths)] for name, paths in numbered.items()}


def _load(path: Path, *, with_materials: bool = False) -> list[Any]:
    import trimesh  # slow to import

    with blaming(path), warnings.catch_warnings():
        check_size(path, MOST_FILE_BYTES)
        warnings.simplefilter("ignore")
        data, kind = path.read_bytes(), path.suffix.lower()[1:]
        if kind == "obj" and not with_materials:
            # trimesh drops the vertices past the last that a face uses, and spends most of its time on faces.
            data = b"\n".join(re.findall(rb"^v[ \t].*", data, re.MULTILINE))
        resolver = trimesh.resolvers.ZipResolver(
            {each.name: io.BytesIO(each.read_bytes()) for each in path.parent.glob("*.mtl")}
        )
        try:
            scene = trimesh.load_scene(
                io.BytesIO(data), kind, resolver, process=False, maintain_order=True, fix_texture=False
            )
        except Exception as error:  # trimesh raises whatever its parsers trip over
            raise EmoticonError(f"damaged, or not a mesh ({error})") from error
        pieces = list(scene.geometry.values())
        if not pieces or not all(np.isfinite(piece.vertices).all() for piece in pieces):
            raise EmoticonError("it holds no vertices, or NaN")
        if with_materials and not all(
            len(getattr(each, "faces", ())) and 0 <= each.faces.min() <= each.faces.max() < len(each.vertices)
            for each in pieces
        ):
            raise EmoticonError("it has no faces, or a face refers to a vertex that does not exist")
        return pieces + (_load(path) if kind == "obj" and with_materials else [])


def _vertices(pieces: list[Any]) -> Array:
    return np.asarray(max((piece.vertices for piece in pieces), key=len))


def _document(folder: Path, pieces: list[Any], positions: Array, shapes: dict[str, Sparse]) -> Document:
    builder, parts, attributes = Builder(), {}, {"POSITION": positions}
    for piece in (each for each in pieces if len(getattr(each, "faces", ()))):
        material = getattr(piece.visual, "material", None)
        name = str(getattr(material, "name", None) or "Skin")
        known = getattr(material, "diffuse", None) is not None and not name.startswith("material_")
        colour = [*(np.asarray(material.diffuse[:3]) / 255).tolist(), 1.0] if material and known else _SKIN
        if piece.visual.kind == "vertex" and len(piece.vertices) == len(positions):
            colour, attributes["COLOR_0"] = (
                [1.0] * 4,
                (piece.visual.vertex_colors[:, :3] / np.float32(255)) ** np.float32(2.2),
            )
        if overlay := bool(_OVERLAYS.search(name)):
            colour = [*colour[:3], 0.35 if "sclera" in name.lower() else 0.0]
        parts[builder.add_material(name, colour, alpha="BLEND" if overlay else "OPAQUE")] = np.asarray(piece.faces)
    builder.add_root({"name": folder.name, "mesh": builder.add_mesh(folder.name, attributes, parts, shapes)})
    return builder.document(folder)
