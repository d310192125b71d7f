"""Opens a rig, by bundled name or by path, ready to perform."""

from dataclasses import dataclass
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.formats.gltf.document import Document, read_document
from emoticon_app.formats.gltf.reader import read_rig
from emoticon_app.rig.mapping import RigMapping, load_shape_table, map_shapes
from emoticon_app.rig.model import Rig

DEFAULT_RIG = "ada"


@dataclass(frozen=True, eq=False, repr=False)
class Character:
    source: str  # a bundled name or an absolute path: what opens it again
    rig: Rig
    mapping: RigMapping
    document: Document

    @property
    def name(self) -> str:
        return self.document.path.stem


def bundled_rigs() -> list[str]:
    return sorted(path.stem for path in bundled("rigs").glob("*.glb"))


def character_name(name_or_path: str | None) -> str:
    """The same as the opened character's `name`."""
    return Path(name_or_path or DEFAULT_RIG).stem


def open_character(name_or_path: str | None = None) -> Character:
    source = name_or_path or DEFAULT_RIG
    if source.lower() in bundled_rigs():
        source = source.lower()
        path = bundled(f"rigs/{source}.glb")
    elif (path := Path(source)).exists():
        source = str(path.resolve())
    else:
        raise EmoticonError(f"{source}: no such file, and not a bundled rig ({', '.join(bundled_rigs())})")
    document = read_document(path)
    rig = read_rig(document)
    resting = [shape.resting_weight for shape in rig.shapes]
    return Character(source, rig, map_shapes(rig.shape_names, load_shape_table(), resting), document)
