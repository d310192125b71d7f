"""What the add-on notes on an object or a set of shape keys, to be read in a later session."""

import json
from typing import Any

import bpy

BEFORE, LAST = "emoticon_before", "emoticon_last"  # what an import changed; and its settings and report
# The property in which an animator may name each joint's bone.
CHOSEN_BONES = {each: f"emoticon_{each.replace('.', '_')}" for each in ("head", "neck", "jaw", "eye.left", "eye.right")}


def register() -> None:
    """Declared, since a library override forgets a plain custom property when its file is opened again."""
    for kind, name in _places():
        setattr(kind, name, bpy.props.StringProperty(options={"HIDDEN"}, override={"LIBRARY_OVERRIDABLE"}))


def unregister() -> None:
    for kind, name in _places():
        delattr(kind, name)


def _places() -> list[tuple[Any, str]]:
    return [(bpy.types.Key, BEFORE), *((bpy.types.Object, name) for name in (BEFORE, LAST, *CHOSEN_BONES.values()))]


def write_note(owner: Any, name: str, note: dict[str, Any]) -> None:
    setattr(owner, name, json.dumps(note) if note else "")


def read_note(owner: Any, name: str) -> dict[str, Any]:
    return dict(json.loads(getattr(owner, name) or "{}"))
