"""How fast and how well shapes are recognised without their names."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.guessing import guesses_for, with_guesses
from emoticon_app.rig.mapping import OwnMapping, RigMapping, map_shapes
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import ShapeTable
from emoticon_app.rig.retarget import retarget
from emoticon_app.rig.structure.model import Rig

_VERTICES, _SHAPES = 50_000, 100
_ALIKE = 0.95


def guessing(rig: str | None) -> dict[str, float]:
    """The rig is copied up to 50,000 vertices and 100 shapes. The first guess includes importing SciPy."""
    character = open_character(rig)
    large, _ = scrambled(_enlarged(character.rig), 0)
    began = time.perf_counter()
    guesses_for(large, map_shapes(large.shape_names, character.table), character.table, ())
    spent = time.perf_counter() - began
    true, guessed = emotion_weights(character.rig, character.table, 0, character.presets)
    mapping = map_shapes(character.rig.shape_names, character.table)
    helpers = [each.shape for each in mapping.in_betweens] + [each.shape for each in mapping.correctives]
    merged = _merging(character.rig, true)
    return {
        "guessing_s": spent,
        "guessing_vertices": len(large.positions),
        "guessed_weight_kept": weight_kept(true, guessed),
        "guessed_weight_kept_no_helpers": weight_kept(*(np.delete(each, helpers, axis=1) for each in (true, guessed))),
        "guessed_weight_kept_near_copies": weight_kept(true @ merged, guessed @ merged),
    }


def scrambled(rig: Rig, seed: int) -> tuple[Rig, list[int]]:
    """With numbered shapes in another order, at another scale and place; and where each shape was before."""
    random = np.random.default_rng(seed)
    order, scale = random.permutation(len(rig.shapes)).tolist(), np.float32(10 ** random.uniform(-2, 2))
    shapes = (
        replace(rig.shapes[was], name=f"Key {now + 1}", offsets=rig.shapes[was].offsets * scale)
        for now, was in enumerate(order)
    )
    positions = scale * (rig.positions + random.uniform(-2, 2, 3).astype(np.float32))
    return replace(rig, positions=positions, shapes=tuple(shapes), eyes=None), order


def emotion_weights(rig: Rig, table: ShapeTable, seed: int, presets: Sequence[Preset] = ()) -> tuple[Floats, Floats]:
    """(emotion and strength, shape): by the true names and a VRM's `presets`, and by guesses without either."""
    nameless, order = scrambled(rig, seed)
    names, recipe = nameless.shape_names, default_recipe()
    guessed = guesses_for(nameless, map_shapes(names, table), table, ())
    poses = [pose_of({emotion: third / 3}, recipe) for emotion in EMOTIONS for third in (1, 2, 3)]

    def weights(mapping: RigMapping) -> Floats:
        return np.array([retarget(pose, mapping) for pose in poses])

    standing_in = with_guesses((), names, guessed, OwnMapping())
    by_guesses = weights(map_shapes(names, table, presets=standing_in, shapes=nameless.shapes))
    by_names = weights(map_shapes(rig.shape_names, table, presets=presets, shapes=rig.shapes))
    return by_names, by_guesses[:, np.argsort(order)]


def weight_kept(true: Floats, guessed: Floats) -> float:
    return float(np.minimum(true, guessed).sum() / (true.sum() or 1))


def _merging(rig: Rig, true: Floats) -> Floats:
    """(shape, shape): counts an unused shape as the used one that moves the same way, if there is one."""
    moves = np.array([(rig.posed(each) - rig.positions).ravel() for each in np.eye(len(rig.shapes), dtype=np.float32)])
    moves /= np.linalg.norm(moves, axis=1, keepdims=True)
    cosines = moves @ moves.T * true.any(axis=0)
    places = np.where(cosines.max(axis=1) > _ALIKE, cosines.argmax(axis=1), np.arange(len(moves)))
    return np.asarray(np.eye(len(moves), dtype=np.float32)[places])


def _enlarged(rig: Rig) -> Rig:
    count = len(rig.positions)
    starts = count * np.arange(-(-_VERTICES // count))
    shapes = (rig.shapes[place % len(rig.shapes)] for place in range(_SHAPES))
    return replace(
        rig,
        positions=np.tile(rig.positions, (len(starts), 1)),
        parts=tuple(replace(part, triangles=part.triangles + start) for part in rig.parts for start in starts),
        shapes=tuple(
            replace(
                each,
                vertices=(starts[:, None] + each.vertices).ravel(),
                offsets=np.tile(each.offsets, (len(starts), 1)),
            )
            for each in shapes
        ),
    )
