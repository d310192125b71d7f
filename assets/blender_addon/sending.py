"""Exports a character for EmotiCon, and starts the app on it."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy

from .character import Character
from .errors import RefusedError

# Written when the add-on is saved: the command of the EmotiCon that saved it.
_LAUNCHER = Path(__file__).with_name("launcher.json")


def export_character(context: Any, character: Character, path: Path) -> list[str]:
    """At rest, and without modifiers, which would lose the shape keys. Returns the names of the meshes sent."""
    if not character.shape_sets:
        raise RefusedError(f"{character.root.name} has no shape keys, so there is no face to perform")
    objects = context.view_layer.objects
    selected, active, mode = list(objects.selected), objects.active, getattr(objects.active, "mode", "OBJECT")
    try:
        for each in objects:
            each.select_set(each in character.objects)
        if not any(each.select_get() for each in objects if getattr(each.data, "shape_keys", None)):
            raise RefusedError(f"Unhide the face of {character.root.name}, and let it be selected")
        sent = list(objects.selected)
        with tempfile.TemporaryDirectory(prefix=".emoticon-", dir=path.parent) as folder:
            bpy.ops.export_scene.gltf(
                filepath=str(waiting := Path(folder, "character.glb")),
                export_format="GLB",
                use_selection=True,
                use_active_scene=True,
                export_apply=False,
                export_animations=False,
                export_rest_position_armature=True,
                export_morph=True,
                export_morph_normal=False,
            )
            waiting.replace(path)
        return [each.name for each in character.objects if each.type == "MESH" and each in sent]
    except OSError as error:
        raise RefusedError(f"{path}: {error.strerror or error}") from error
    except RuntimeError as error:
        raise RefusedError(f"{path}: Blender's glTF export failed ({str(error).strip().splitlines()[-1]})") from error
    finally:
        for each in objects:
            each.select_set(each in selected)
        objects.active = active
        if active and active.mode != mode:
            bpy.ops.object.mode_set(mode=mode)


def start_app(program: str, rig: Path) -> bool:
    """`program` is the animator's choice, if they made one. False if there is no EmotiCon to start."""
    if program:
        chosen = Path(bpy.path.abspath(program))
        commands = [[str(chosen / "Contents/MacOS/EmotiCon" if chosen.suffix == ".app" else chosen)]]
    else:
        commands = [*([json.loads(_LAUNCHER.read_bytes())] if _LAUNCHER.is_file() else []), ["emoticon"]]
    if not (command := next((each for each in commands if shutil.which(each[0])), None)):
        return False
    # Blender's Python is not the app's.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONHOME"}
    try:
        subprocess.Popen(
            [*command, "--rig", str(rig)], stdin=subprocess.DEVNULL, env=environment, start_new_session=True
        )
    except OSError:
        return False
    return True
