"""Opens a rig, by bundled name or by path, ready to perform."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled, settings_folder
from emoticon_app.formats.gltf.compression import uncompressed
from emoticon_app.formats.gltf.document import Document, read_document, reading
from emoticon_app.formats.gltf.reader import read_rig
from emoticon_app.formats.gltf.vrm import conventional_turn, licence_of, read_presets
from emoticon_app.formats.mesh_folder import MESH_SUFFIXES, read_mesh_folder
from emoticon_app.rig import anatomy
from emoticon_app.rig.mapping import OwnMapping, RigMapping, map_shapes
from emoticon_app.rig.model import Rig
from emoticon_app.rig.presets import Preset
from emoticon_app.rig.shape_names import ShapeTable, load_shape_table
from emoticon_app.tables import read_table

DEFAULT_RIG = "ada"
_MIRRORS = (("Left", "Right"), ("Right", "Left"), ("_L", "_R"), ("_R", "_L"))
RIG_SUFFIXES = (".glb", ".gltf", ".vrm", ".fbx", *MESH_SUFFIXES)


@dataclass(frozen=True, eq=False, repr=False)
class Character:
    source: str  # a bundled name or an absolute path: what opens it again
    rig: Rig
    mapping: RigMapping
    document: Document
    licence: str | None  # a VRM's
    own: OwnMapping
    table: ShapeTable
    presets: tuple[Preset, ...]
    bones: tuple[str, ...]

    @property
    def name(self) -> str:
        return character_name(self.source)

    @property
    def mapping_path(self) -> Path:
        """Beside the rig, so that it travels with it, unless nothing can be written there."""
        path = Path(self.source)
        beside = path.with_name(f"{path.name}.mapping.toml")
        if path.is_absolute() and (beside.exists() or os.access(path.parent, os.W_OK)):
            return beside
        return settings_folder() / "mappings" / beside.name

    def mapped(self, own: OwnMapping) -> Self:
        resting = [shape.resting_weight for shape in self.rig.shapes]
        mapping = map_shapes(self.rig.shape_names, self.table, resting, self.presets, self.bones, own)
        return replace(self, own=own, mapping=mapping)


def bundled_rigs() -> list[str]:
    return sorted(path.stem for path in bundled("rigs").glob("*.glb"))


def character_name(name_or_path: str | None) -> str:
    """The same as the opened character's `name`."""
    return _whole(Path(name_or_path or DEFAULT_RIG)).stem


def open_character(name_or_path: str | None = None) -> Character:
    source, table = name_or_path or DEFAULT_RIG, load_shape_table()
    if source.lower() in bundled_rigs():
        source = source.lower()
        path = bundled(f"rigs/{source}.glb")
    elif (path := Path(source)).exists():
        source = str((path := _whole(path)).resolve())
    else:
        raise EmoticonError(f"{source}: no such file, and not a bundled rig ({', '.join(bundled_rigs())})")
    document = _read(path, table)
    with reading(path), np.errstate(over="raise", invalid="raise"):
        document = uncompressed(document)
        rig = read_rig(document)
        names = set(rig.shape_names)
        presets = tuple(each for each in read_presets(document) if any(each.shapes.get(name) for name in names))
        mapping = map_shapes(rig.shape_names, table, presets=presets)
        bones = anatomy.bones_to_turn(rig, mapping)
        character = Character(source, rig, mapping, document, licence_of(document), OwnMapping(), table, presets, bones)
    own = character.mapping_path
    character = character.mapped(read_table(OwnMapping, own) if own.exists() else OwnMapping())
    with reading(path):
        rig = anatomy.facing_front(rig, character.mapping, conventional_turn(document))
        return replace(character, rig=anatomy.with_face_found(rig, character.mapping))


def _whole(path: Path) -> Path:
    """One mesh of a folder stands for the folder."""
    return path.resolve().parent if path.suffix.lower() in MESH_SUFFIXES else path


def _read(path: Path, table: ShapeTable) -> Document:
    def is_control(name: str) -> bool:
        spellings = [name, *(f"{name}{side}" for side in ("_L", "_R"))] + [name.replace(a, b) for a, b in _MIRRORS]
        return bool(map_shapes(spellings, table).gains.any())

    if path.is_dir():
        return read_mesh_folder(path, is_control)
    if path.suffix.lower() == ".fbx":
        from emoticon_app.formats.fbx import read_fbx

        return read_fbx(path)
    return read_document(path)
