"""Runs in Blender's Python: `scenes.py FOLDER` installs the add-on from there, and writes what each scene found."""

import json
import sys
import time
import traceback
from pathlib import Path

import bpy
import numpy as np
from mathutils import Quaternion

FOLDER = Path(sys.argv[1])
SCENES = {}
HEARS = bpy.app.build_options.audaspace  # the bpy 4.2 wheel has no sound


def scene(play):
    SCENES[play.__name__] = play


def empty_scene(fps=24):
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.armatures, *bpy.data.actions])
    now = bpy.context.scene
    now.sequence_editor_clear()
    now.timeline_markers.clear()
    now.render.fps, now.render.fps_base, now.frame_start, now.frame_end = fps, 1, 1, 250
    return now


def select(*chosen):
    bpy.context.view_layer.update()
    for each in bpy.context.view_layer.objects:
        each.select_set(each in chosen)
    bpy.context.view_layer.objects.active = chosen[0] if chosen else None


def perform(name, **options):
    assert bpy.ops.emoticon.import_performance("EXEC_DEFAULT", True, filepath=str(FOLDER / name), **options)
    notes = (each.emoticon_last for each in bpy.context.scene.objects if each.emoticon_last)
    return "\n".join(json.loads(next(notes))["report"])


def refusal(operator, **options):
    try:
        operator(**options)
    except RuntimeError as error:
        assert "Traceback" not in str(error), error
        return str(error)
    raise AssertionError("it was not refused")


def load(path):
    """The character alone, as an animator has it."""
    if path.suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(path), use_anim=False)
    else:
        bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True, import_pack_images=False)
    bpy.context.scene.frame_set(0)  # where a take that it came with is at rest
    for each in (*bpy.data.objects, *bpy.data.shape_keys):
        each.animation_data_clear()
    select(next(each for each in bpy.data.objects if each.type == "MESH" and each.data.shape_keys))


def vertices(frame):
    """In glTF's axes."""
    bpy.context.scene.frame_set(frame)
    graph, found = bpy.context.evaluated_depsgraph_get(), []
    for posed in (each.evaluated_get(graph) for each in bpy.context.scene.objects if each.type == "MESH"):
        posed.data.vertices.foreach_get("co", points := np.zeros(3 * len(posed.data.vertices), np.float32))
        found.append(points.reshape(-1, 3) @ (world := np.array(posed.matrix_world))[:3, :3].T + world[:3, 3])
    return np.concatenate(found)[:, [0, 2, 1]] * (1, 1, -1)


def mesh(name, *shapes, armature=None):
    made = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    made.data.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
    bpy.context.scene.collection.objects.link(made)
    for shape in ("Basis", *shapes):
        made.shape_key_add(name=shape).value = 0
    if armature:
        made.modifiers.new("Armature", "ARMATURE").object = armature
    return made


def puppet(name="Puppet"):
    """It has rolled bones and no neck, and stands turned away."""
    body = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    bpy.context.scene.collection.objects.link(body)
    select(body)
    bpy.ops.object.mode_set(mode="EDIT")
    places = {
        "Spine": (0, 0, 1),
        "mixamorig:Head": (0, 0, 1.5),
        "Eye.L": (0.03, -0.1, 1.6),
        "Eye.R": (-0.03, -0.1, 1.6),
    }
    for number, (title, place) in enumerate(places.items()):
        bone = body.data.edit_bones.new(title)
        bone.head, bone.tail, bone.roll = place, np.add(place, (0, -0.04, 0.1)), 0.7
        bone.parent = body.data.edit_bones[min(number - 1, 1)] if number else None
    bpy.ops.object.mode_set(mode="OBJECT")
    body.rotation_euler.z = 2
    face = mesh(f"{name} face", "Jaw_Open", "mouthSmile_L", "eyeBlink", "Fat", "noseSneer.L", armature=body)
    teeth = mesh(f"{name} teeth", "Teeth.jawOpen", armature=body)
    select(teeth)
    return body, face.data.shape_keys, teeth.data.shape_keys


def value(shapes, name, frame):
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    return round(shapes.key_blocks[name].value, 3)


def head_turn(body, frame):
    """From rest, in the armature's axes."""
    bpy.context.scene.frame_set(frame)
    bone = body.pose.bones["mixamorig:Head"]
    return bone.matrix.to_quaternion() @ bone.bone.matrix_local.to_quaternion().inverted()


def degrees_between(one, other):
    return np.degrees(2 * np.arcsin(min(np.linalg.norm(one.rotation_difference(other)[1:]), 1)))


def contents():
    now, animated = (
        bpy.context.scene,
        [each for each in (*bpy.data.objects, *bpy.data.shape_keys) if each.animation_data],
    )
    editor = now.sequence_editor
    return {
        "actions": sorted(each.name for each in bpy.data.actions),
        "active": {each.name: each.animation_data.action.name for each in animated if each.animation_data.action},
        "tracks": [track.name for each in animated for track in each.animation_data.nla_tracks],
        "markers": sorted((each.frame, each.name) for each in now.timeline_markers),
        "sounds": [each.frame_start for each in getattr(editor, "strips", None) or getattr(editor, "sequences", ())],
    }


def key_the_body(body):
    bone = body.pose.bones["mixamorig:Head"]
    for frame, angle in ((1, 0), (13, 0.6), (25, 0)):
        bone.rotation_quaternion = Quaternion((1, 0.3, 0), angle)
        bone.keyframe_insert("rotation_quaternion", frame=frame)


def curves_of(action):
    return action.layers[0].strips[0].channelbags[0].fcurves if bpy.app.version >= (4, 4) else action.fcurves


# What the sample does by its first second: the neck and the head turn 30° to the left between them.
TURN = Quaternion((0, 0, 1), np.radians(30))


@scene
def real_rigs():
    for name, path in json.loads((FOLDER / "rigs.json").read_text()).items():
        now = empty_scene()
        load(Path(path))
        now.render.fps = 60
        report = perform(f"{name}.json", start_frame=101)
        assert "No " not in report, report
        np.save(FOLDER / f"{name}.npy", [vertices(101 + 2 * frame) for frame in (0, 7, 16, 29)])


@scene
def shapes_by_tolerant_names_on_every_mesh_at_the_scenes_rate():
    empty_scene(fps=25)
    _, face, teeth = puppet()
    face.key_blocks["Fat"].value = face.key_blocks["noseSneer.L"].value = 0.5
    report = perform("sample.json", start_frame=11)
    assert [value(each, name, 36) for each, name in ((face, "Jaw_Open"), (teeth, "Teeth.jawOpen"))] == [0.8, 0.8]
    # A quarter of the way, an eased move has done 5/32.
    assert [value(face, "Jaw_Open", frame) for frame in (1, 11, 17.25)] == [0, 0, 0.125]
    assert [value(face, name, 36) for name in ("mouthSmile_L", "eyeBlink", "Fat", "noseSneer.L")] == [-0.5, 0.5, 0.5, 0]
    assert "No shape key for: tongueOut" in report and "No bone for: jaw" in report and "export at 25 fps" in report
    assert (contents()["markers"], contents()["sounds"]) == ([(36, "Hé")], [11] * HEARS)
    perform("released.json")
    assert [value(face, "Jaw_Open", frame) for frame in (1, 7.25, 26)] == [0, 0.2, 0.8]
    assert (contents()["markers"], contents()["sounds"]) == ([], [])


@scene
def the_head_adds_to_the_body():
    now, (body, _, _) = empty_scene(), puppet()
    key_the_body(body)
    for fcurve in curves_of(body.animation_data.action):
        fcurve.modifiers.new("CYCLES")
    own = {frame: head_turn(body, frame) for frame in (1, 13, 37, 133)}
    perform("sample.json", start_frame=13)
    for frame, turn in own.items():
        assert degrees_between(head_turn(body, frame), turn @ TURN if frame > 13 else turn) < 0.1, frame
    bpy.ops.emoticon.remove_performance()
    assert degrees_between(head_turn(body, 37), own[37]) < 0.01
    for mode in ("QUATERNION", "ZXY"):
        now, (body, _, _) = empty_scene(), puppet()
        bone = body.pose.bones["mixamorig:Head"]
        bone.rotation_mode, bone.rotation_quaternion = mode, Quaternion((1, 0, 0), 0.4)  # posed, and never keyed
        posed = head_turn(body, now.frame_start)
        for _ in range(2):
            perform("sample.json")
            assert degrees_between(head_turn(body, 25), posed @ TURN) < 0.1, mode


@scene
def a_hinged_head_turns_all_the_way_unless_it_is_left_out():
    _, (body, _, _) = empty_scene(), puppet()
    body.emoticon_neck = "Spine"
    for hinged in (False, True):
        body.data.bones["mixamorig:Head"].use_inherit_rotation = not hinged
        perform("sample.json")
        assert degrees_between(head_turn(body, 25), TURN) < 0.1
        assert abs(np.degrees(body.pose.bones["Spine"].rotation_quaternion.angle) - 12) < 0.1
    perform("sample.json", use_head=False)
    assert degrees_between(head_turn(body, 25), Quaternion()) < 0.01


@scene
def importing_again_replaces_only_its_own_work():
    now, (body, face, teeth) = empty_scene(), puppet()
    key_the_body(body)
    now.timeline_markers.new("Mine", frame=3)
    for frame, amount in ((1, 0.3), (200, 0.3)):
        face.key_blocks["Jaw_Open"].value = face.key_blocks["Fat"].value = amount
        for name in ("Jaw_Open", "Fat"):
            face.key_blocks[name].keyframe_insert("value", frame=frame)
    before = contents()
    assert "covers your keys on: Jaw_Open" in perform("sample.json", start_frame=50)
    once = contents()
    perform("sample.json", start_frame=50)
    assert contents() == once != before
    assert [value(face, "Jaw_Open", frame) for frame in (10, 74, 150)] == [0.3, 0.8, 0.3]
    assert (value(face, "Fat", 74), value(face, "mouthSmile_L", 10)) == (0.3, 0)
    bpy.ops.emoticon.remove_performance()
    assert contents() == before and face.key_blocks["mouthSmile_L"].slider_min == 0
    assert (value(teeth, "Teeth.jawOpen", 74), value(face, "Jaw_Open", 74)) == (0, 0.3)


@scene
def hand_work_on_our_curves_survives():
    _, (_, face, _) = empty_scene(), puppet()
    perform("sample.json")
    face.key_blocks["Fat"].value = face.key_blocks["Jaw_Open"].value = 0.7
    for name in ("Fat", "Jaw_Open"):
        face.key_blocks[name].keyframe_insert("value", frame=5)
    assert "kept in the action: sample Puppet face (edited)" in perform("sample.json")
    face.key_blocks["Fat"].value = 0
    assert (value(face, "Fat", 1), value(face, "Jaw_Open", 7)) == (0.7, 0.125)
    assert bpy.data.actions["sample Puppet face (edited)"].use_fake_user


@scene
def two_characters_keep_their_own():
    empty_scene()
    (one, first, _), (other, second, _) = puppet("One"), puppet("Other")
    for body, start in ((one, 1), (other, 1), (other, 100), (other, 100)):
        select(body)
        perform("sample.json", start_frame=start)
        assert len(contents()["markers"]) == 1 + (start == 100)
        assert contents()["sounds"] == sorted({1, start}) * HEARS
    assert (value(first, "Jaw_Open", 25), value(second, "Jaw_Open", 25)) == (0.8, 0)


@scene
def drivers_are_reported_and_muted_on_request():
    _, (_, face, _) = empty_scene(), puppet()
    (driver := face.key_blocks["Jaw_Open"].driver_add("value")).driver.expression = "0.25"
    assert "Mute Drivers) of: Jaw_Open" in perform("sample.json") and value(face, "Jaw_Open", 25) == 0.25
    assert "Drivers" not in perform("sample.json", mute_drivers=True) and value(face, "Jaw_Open", 25) == 0.8
    bpy.ops.emoticon.remove_performance()
    assert not driver.mute


@scene
def it_is_one_step_to_undo():
    empty_scene()
    key_the_body(puppet()[0])
    bpy.ops.ed.undo_push()
    before = contents()
    perform("sample.json")
    assert contents() != before
    bpy.ops.ed.undo()
    assert contents() == before


@scene
def a_refusal_changes_nothing():
    _, (_, face, _) = empty_scene(), puppet()
    perform("sample.json")
    before, importing, sample = contents(), bpy.ops.emoticon.import_performance, str(FOLDER / "sample.json")
    (bad := FOLDER / "bad.json").write_text(Path(sample).read_text()[:-40])
    assert "bad.json: damaged" in refusal(importing, filepath=str(bad))
    select(mesh("Cape", "Wind"))
    assert "nothing in it fits Cape" in refusal(importing, filepath=sample)
    select()
    assert "Select the character" in refusal(importing, filepath=sample)
    assert contents() == before and value(face, "Jaw_Open", 25) == 0.8


@scene
def sending_exports_the_character_and_starts_the_app():
    empty_scene()
    load(Path(json.loads((FOLDER / "rigs.json").read_text())["rocketbox"]))
    perform("rocketbox.json")
    bpy.context.scene.frame_set(15)
    selected, sent = list(bpy.context.view_layer.objects.selected), FOLDER / "sent one.glb"
    mesh("Bystander", "jawOpen")
    preferences = bpy.context.preferences.addons["bl_ext.user_default.emoticon"].preferences
    preferences.program = str(FOLDER / "absent")
    assert "drop that file on its window" in refusal(bpy.ops.emoticon.send_character, filepath=str(sent))
    assert sent.exists() and list(bpy.context.view_layer.objects.selected) == selected
    (program := FOLDER / "app").write_text(
        f'#!/bin/sh\nprintf "%s|" "$@" > "{FOLDER}/part"; mv "{FOLDER}/part" "$0.ran"'
    )
    program.chmod(0o755)
    preferences.program = str(program)
    bpy.ops.emoticon.send_character(filepath=str(sent))
    deadline = time.monotonic() + 10
    while not (FOLDER / "app.ran").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (FOLDER / "app.ran").read_text() == f"--rig|{sent}|"


@scene
def a_linked_character_is_imported_onto_again_in_a_later_session():
    empty_scene()
    puppet()
    cast, library, shot = bpy.data.collections.new("Cast"), str(FOLDER / "cast.blend"), str(FOLDER / "shot.blend")
    for each in bpy.data.objects:
        cast.objects.link(each)
    bpy.data.libraries.write(library, {cast})
    now = empty_scene()
    with bpy.data.libraries.load(library, link=True) as (_, linked):
        linked.collections = ["Cast"]
    linked.collections[0].override_hierarchy_create(now, bpy.context.view_layer, do_fully_editable=True)
    now.objects["Puppet face"].data.override_create(remap_local_usages=True)
    select(now.objects["Puppet"])
    assert "make an override of: Puppet teeth" in perform("sample.json")
    now.frame_set(20)
    before = contents()
    bpy.ops.wm.save_as_mainfile(filepath=shot)
    bpy.ops.wm.open_mainfile(filepath=shot)
    objects = bpy.context.scene.objects
    perform("sample.json")
    assert contents() == before and degrees_between(head_turn(objects["Puppet"], 25), TURN) < 0.1
    assert value(objects["Puppet face"].data.shape_keys, "Jaw_Open", 25) == 0.8
    bpy.ops.emoticon.remove_performance()
    assert value(objects["Puppet face"].data.shape_keys, "Jaw_Open", 25) == 0


@scene
def a_mascot_in_loose_objects_is_sent_and_played_whole():
    def box(name, place, radii, *shapes):
        bpy.ops.mesh.primitive_cube_add(location=place)
        made = bpy.context.object
        made.name, made.scale = name, radii
        for shape in ("Basis", *shapes) if shapes else ():
            made.shape_key_add(name=shape).value = 0
        return made

    empty_scene()
    box("Floor", (0, 0, 0), (3, 3, 0.01))
    box("Body", (0, 0, 1), (0.7, 0.6, 1))
    box("Skull", (0, 0, 2.8), (1, 0.9, 0.9))
    box("Friend", (1.5, 0, 1), (0.8, 0.8, 1), "Key 1")
    eyes = box("Eyes", (0, -0.9, 3), (0.5, 0.1, 0.2), "Key 1")
    select(mouth := box("Mouth", (0, -0.9, 2.3), (0.3, 0.1, 0.05), "Key 1"))
    bpy.ops.emoticon.send_character(filepath=str(sent := FOLDER / "mascot.glb"), start=False)
    content = json.JSONDecoder().raw_decode(sent.read_bytes()[20:].decode(errors="replace"))[0]
    assert {each["name"] for each in content["nodes"]} == {"Body", "Skull", "Eyes", "Mouth"}
    shot = json.loads((FOLDER / "sample.json").read_text(encoding="utf-8"))
    shot |= {"shapes": {"Eyes: Key 1": shot["shapes"]["jawOpen"]}, "still": ["Mouth: Key 1"]}
    (FOLDER / "mascot.json").write_text(json.dumps(shot))
    assert "No armature, so the head stays still. Export a .glb" in perform("mascot.json")
    assert [value(each.data.shape_keys, "Key 1", 25) for each in (eyes, mouth)] == [0.8, 0]


def main():
    bpy.ops.extensions.package_install_files(
        filepath=str(FOLDER / "addon.zip"), repo="user_default", enable_on_install=True
    )
    failures = {}
    for name, play in SCENES.items():
        try:
            play()
            failures[name] = None
        except Exception:
            failures[name] = traceback.format_exc()
    bpy.ops.preferences.addon_disable(module="bl_ext.user_default.emoticon")
    (FOLDER / "failures.json").write_text(json.dumps(failures))


main()
