"""Opens a rig, by bundled name or by path, ready to perform."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled, settings_folder
from emoticon_app.formats.rigs.gltf.compression import uncompressed
from emoticon_app.formats.rigs.gltf.document import Document, read_document, reading
from emoticon_app.formats.rigs.gltf.joining import ROLES
from emoticon_app.formats.rigs.gltf.reader import read_rig
from emoticon_app.formats.rigs.gltf.vrm import conventional_turn, eye_reach, licence_of, read_avatar, read_presets
from emoticon_app.formats.rigs.mesh_folder import MESH_SUFFIXES, read_mesh_folder
from emoticon_app.formats.rigs.names import DEFAULT_RIG, bundled_rigs, is_bundled
from emoticon_app.rig.anatomy.framing import reframed
from emoticon_app.rig.anatomy.joints import eye_limit, joints_to_turn
from emoticon_app.rig.anatomy.survey import facing_front, with_joints
from emoticon_app.rig.avatar import Avatar
from emoticon_app.rig.eyes import FULL_REACH, EyeReach
from emoticon_app.rig.guessing import brows_cancel, guesses_for, with_guesses
from emoticon_app.rig.mapping import OwnMapping, RigMapping, map_shapes
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import ShapeTable, load_shape_table
from emoticon_app.rig.structure.model import Rig
from emoticon_app.tables import read_table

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
    bones: tuple[str, ...]  # the joints that a performance turns
    as_read: Rig  # before its anatomy was found
    guessed: dict[str, str] = field(default_factory=dict)  # shapes known by how they move, and the names they go by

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

    @property
    def bone_names(self) -> list[str]:
        """Whatever could be chosen as the head."""
        armature = self.rig.armature
        carries = armature.carried(np.ones(len(self.rig.positions), bool))[0] > 0
        usable = carries & armature.is_bone if armature.is_bone.any() else carries
        return list(dict.fromkeys(armature.names[at] for at in armature.top_down if usable[at] and armature.names[at]))

    @property
    def found_bones(self) -> dict[str, str]:
        """By joint. One that EmotiCon supplied has no name."""
        skeleton, names = self.rig.skeleton, self.rig.armature.names
        return {joint: names[skeleton.nodes[joint]] if joint in skeleton.nodes else "" for joint in skeleton.joints}

    def needs_survey(self, own: OwnMapping) -> bool:
        """Whether `mapped` would be slow."""
        before, said = self.own.anatomy, own.anatomy
        return (said.front, said.up, said.head) != (before.front, before.up, before.head)

    def mapped(self, own: OwnMapping) -> Self:
        before, said = self.own.anatomy, own.anatomy
        if self.needs_survey(own):
            return self.surveyed(own)
        rig = self.rig if said == before else reframed(self.rig, said)
        return replace(self, rig=rig, own=own, mapping=replace(self._mapping(own), eye_reach=self.mapping.eye_reach))

    def surveyed(self, own: OwnMapping) -> Self:
        """With its anatomy found afresh."""
        boneless = replace(self, bones=(), guessed={})
        mapping, said = boneless._mapping(own), own.anatomy
        if not (said.front or said.up) and set(ROLES).issubset(self.as_read.armature.names):
            # A duet was exported upright, and its two faces taken for one could point anywhere.
            said = said.changed(front="+z", up="+y")
        with reading(self.document.path):
            rig = facing_front(self.as_read, mapping, conventional_turn(self.document), said)
            by_name = boneless._mapping(OwnMapping()) if own.shapes else mapping
            if guessed := guesses_for(rig, by_name, self.table, self.presets):
                boneless = replace(boneless, guessed=guessed)
                mapping = boneless._mapping(own)
            rig = with_joints(rig, mapping, said)
            stated, limit = eye_reach(self.document), eye_limit(rig)
        reach = stated if stated != FULL_REACH else EyeReach(*(min(each, limit) for each in stated))
        found = replace(boneless, rig=rig, own=own, bones=joints_to_turn(rig, mapping))
        if {"jaw", "eye.left"}.intersection(found.bones):
            mapping = found._mapping(own)
        return replace(found, mapping=replace(mapping, eye_reach=reach))

    def _mapping(self, own: OwnMapping) -> RigMapping:
        resting = [shape.resting_weight for shape in self.rig.shapes]
        presets = with_guesses(self.presets, self.rig.shape_names, self.guessed, own)
        mapping = map_shapes(self.rig.shape_names, self.table, resting, presets, self.bones, own, self.rig.shapes)
        return replace(mapping, brows_cancel=brows_cancel(mapping, self.rig.shapes, self.guessed))


def character_name(name_or_path: str | None) -> str:
    """The same as the opened character's `name`."""
    return _whole(Path(name_or_path or DEFAULT_RIG)).stem


def source_of(name_or_path: str | None) -> str:
    """The same as the opened character's `source`."""
    if is_bundled(name := name_or_path or DEFAULT_RIG):
        return name.lower()
    if not Path(name).exists():
        raise EmoticonError(f"{name}: no such file, and not a bundled rig ({', '.join(bundled_rigs())})")
    return str(_whole(Path(name)).resolve())


def open_character(name_or_path: str | None = None) -> Character:
    source, table = source_of(name_or_path), load_shape_table()
    path = bundled(f"rigs/{source}.glb") if is_bundled(source) else _whole(Path(name_or_path or source))
    document = _read(path, table)
    with reading(path), np.errstate(over="raise", invalid="raise"):
        document = uncompressed(document)
        rig = read_rig(document)
        names = set(rig.shape_names)
        presets = tuple(each for each in read_presets(document) if any(each.shapes.get(name) for name in names))
        mapping, licence = map_shapes(rig.shape_names, table, presets=presets), licence_of(document)
    character = Character(source, rig, mapping, document, licence, OwnMapping(), table, presets, (), rig)
    own = character.mapping_path
    return character.surveyed(
        read_table(OwnMapping, own).spread_over(rig.shape_names) if own.exists() else OwnMapping()
    )


def avatar_of(name_or_path: str | None) -> Avatar:
    """A VRM's own bones, and otherwise the usual ones. Whatever is wrong with a file is said when its rig is opened."""
    if name_or_path and (path := Path(name_or_path)).suffix.lower() == ".vrm":
        with suppress(EmoticonError), reading(path), np.errstate(all="raise", under="ignore"):
            return read_avatar(read_document(path))
    return Avatar()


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
        from emoticon_app.formats.rigs.fbx import read_fbx

        return read_fbx(path)
    return read_document(path)
