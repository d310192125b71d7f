"""Runs inside the user's Blender, and turns an animated GLB whose times are frame numbers into an FBX."""

import sys
from fractions import Fraction
from pathlib import Path

import bpy
import numpy

vars(numpy).setdefault("bool", bool)  # Debian 12 pairs its Blender with a numpy that lacks it

folder, rate_text, last_frame = sys.argv[sys.argv.index("--") + 1 :]
rate = Fraction(rate_text)

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.name = Path(folder, "title.txt").read_text(encoding="utf-8")  # it names the FBX's one take
scene.render.fps, scene.render.fps_base = 1, 1
# Otherwise newer versions add a sphere to draw the bones with, and export that too.
known = bpy.ops.import_scene.gltf.get_rna_type().properties
bpy.ops.import_scene.gltf(
    filepath=str(Path(folder, "take.glb")), **({"disable_bone_shape": True} if "disable_bone_shape" in known else {})
)
scene.render.fps, scene.render.fps_base = round(rate), float(round(rate) / rate)
scene.frame_start, scene.frame_end = 0, int(last_frame)
scene.frame_set(0)
bpy.ops.export_scene.fbx(
    filepath=str(Path(folder, "take.fbx")),
    use_mesh_modifiers=False,  # applying one would lose every shape
    mesh_smooth_type="FACE",
    add_leaf_bones=False,
    bake_anim_use_all_actions=False,
    bake_anim_use_nla_strips=False,
    bake_anim_simplify_factor=0,
    path_mode="COPY",
    embed_textures=True,
)
