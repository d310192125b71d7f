"""A frame's cost at 1280 x 720 and the lowest quality, with the picture read back."""

import copy
import itertools
import statistics
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from emoticon_app.channels.layout import LEAD, STANDARD, column_of
from emoticon_app.channels.names import UNITS, Floats
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.character import Character, open_character
from emoticon_app.formats.rigs.gltf.writer import self_contained
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.render.headless import Studio
from emoticon_app.render.quality import QUALITIES
from emoticon_app.render.scene import CLEAR
from emoticon_app.rig.retarget import retarget, rig_pose_of
from tools.benchmark.apart import run_apart

SIZE, SHAPES = (1280, 720), 30
RECIPE = default_recipe()


def interleaved(runs: Mapping[str, Callable[[], object]], rounds: int, each: int = 4) -> dict[str, float]:
    """Median milliseconds. The first of every batch is left out, since it pays for the change of task."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _, (name, run) in itertools.product(range(rounds), runs.items()):
        run()
        for _ in range(each):
            began = time.perf_counter()
            run()
            times[name].append(1000 * (time.perf_counter() - began))
    return {name: statistics.median(each) for name, each in times.items()}


def changing_rows(character: Character) -> Floats:
    """Channels that keep at least 30 shapes changing, or all that the rig has."""
    random, rows = np.random.default_rng(0), np.tile(STANDARD.rest[LEAD], (16, 1))
    for unit in UNITS:
        rows[:, column_of(unit)] = random.uniform(0.05, 0.3, len(rows))
        if retarget(evaluate(rows, RECIPE), character.mapping).all(axis=0).sum() >= SHAPES:
            break
    return rows


def _pygfx_frame(character: Character, studio: Studio, weights: Floats | None) -> Callable[[], Any]:
    """Without weights, its meshes have no shapes."""
    import pygfx
    from rendercanvas.offscreen import RenderCanvas

    warnings.filterwarnings("ignore", module="dataclasses_json")  # about optional glTF fields
    canvas, scene = RenderCanvas(size=SIZE, pixel_ratio=1), pygfx.Scene()
    renderer = pygfx.WgpuRenderer(canvas, pixel_scale=1, ppaa="none", pixel_filter="nearest")
    scene.add(
        pygfx.load_gltf(str(character.document.path), quiet=True).scene, pygfx.AmbientLight(), pygfx.DirectionalLight()
    )
    meshes, rows = (
        list(scene.iter(lambda each: isinstance(each, pygfx.Mesh))),
        itertools.cycle(() if weights is None else weights),
    )
    for mesh in meshes if weights is None else ():
        mesh.geometry = pygfx.Geometry(
            **{name: each for name, each in mesh.geometry.items() if not name.startswith(("morph", "_"))}
        )
    camera = pygfx.PerspectiveCamera(16 * (SIZE[0] + SIZE[1]) / (2 * SIZE[1]), SIZE[0] / SIZE[1])
    camera.depth_range = 0.2 * studio.camera.height, 20 * studio.camera.height
    camera.local.position = studio.camera.eye
    camera.look_at(studio.camera.target)
    canvas.request_draw(lambda: renderer.render(scene, camera))

    def draw() -> object:
        row = next(rows, None)
        for mesh in () if row is None else meshes:
            mesh.morph_target_influences = row
        return np.asarray(canvas.draw())

    return draw


def our_frames(character: Character, studio: Studio, rows: Floats) -> tuple[Callable[[], Any], Callable[[], Any]]:
    playing, still = itertools.cycle(rows), [rig_pose_of(evaluate(rows[0], RECIPE), character.mapping)]
    return lambda: studio.pixels(
        [rig_pose_of(evaluate(next(playing), RECIPE), character.mapping)]
    ), lambda: studio.pixels(still)


def frame(rig: str | None) -> dict[str, float]:
    character = open_character(rig)
    rows = changing_rows(character)
    weights = retarget(evaluate(rows, RECIPE), character.mapping)
    with Studio([character.rig], SIZE, QUALITIES["low"]) as studio:
        moving, static = our_frames(character, studio, rows)
        theirs = _pygfx_frame(character, studio, weights)
        alone = studio.pixels([rig_pose_of(evaluate(rows[0], RECIPE), character.mapping)], CLEAR)
        covered = [
            (each != each[0]).mean() for each in (np.frombuffer(drawn, np.uint32) for drawn in (alone, theirs()))
        ]
        # The first ratio is near 1, so it needs the more rounds.
        times = interleaved({"frame_ms": moving, "static_ms": static}, 40)
        beside_pygfx = interleaved(
            {"ours": moving, "theirs": theirs, "bare": _pygfx_frame(character, studio, None)}, 10
        )
    ratios = {
        "frame_vs_static": times["frame_ms"] / times["static_ms"],
        "pygfx_vs_frame": beside_pygfx["theirs"] / beside_pygfx["ours"],
        "pygfx_ms": beside_pygfx["theirs"],
        # The two shade differently, so only this much is a comparison of morphing.
        "shapes_add_ms": times["frame_ms"] - times["static_ms"],
        "pygfx_shapes_add_ms": beside_pygfx["theirs"] - beside_pygfx["bare"],
    }
    return (
        ratios
        | times
        | {
            "changing_shapes": weights.all(axis=0).sum(),
            "picture_covered": covered[0],
            "pygfx_picture_covered": covered[1],
        }
    )


def large_rig(rig: str | None) -> dict[str, float]:
    """The same rig ten times over, each copy a hair's breadth behind the last."""
    character, figures = open_character(rig), dict[str, float]()
    writer = self_contained(character.document)
    mesh, scene = next(each for each in writer.json["nodes"] if "mesh" in each), writer.json["scenes"][0]
    scene["nodes"] += [
        writer.add("nodes", copy.deepcopy(mesh) | {"translation": [0, 0, -1e-4 * step]}) for step in range(1, 10)
    ]
    with tempfile.TemporaryDirectory() as folder:
        with (large := Path(folder, "large.glb")).open("wb") as file:
            writer.write(file)
        for name, source in (("rig", character.source), ("tenfold_rig", str(large))):
            runs = [
                run_apart("from emoticon_app.offline.actor import open_actor", f"open_actor({source!r})")
                for _ in range(3)
            ]
            figures[f"{name}_load_s"], figures[f"{name}_load_mb"] = np.median(runs, axis=0)
            opened = open_character(source)
            with Studio([opened.rig], SIZE, QUALITIES["low"]) as studio:
                figures |= interleaved({f"{name}_frame_ms": our_frames(opened, studio, changing_rows(opened))[0]}, 4)
    return figures
