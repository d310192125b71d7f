"""Which shapes move only one half of the face, and which other shape is each one's mirror image."""

import numpy as np

from emoticon_app.rig.anatomy.face import clearly_moved, expressions_of, find_face
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.structure.model import Rig

_ONE_SIDED = 0.72  # of a shape's motion
_MIRROR = np.array([-1, 1, 1])
_MOST_UNLIKE = 0.6


def halves(rig: Rig, mapping: RigMapping) -> dict[str, dict[str, str]]:
    """For each shape: itself and its mirror image, if it has one, with their sides. Both sides are ""."""
    face = find_face(rig, mapping, clearly_moved(rig, expressions_of(rig, mapping)))
    middle, size = face.middle, face.size
    found: dict[str, dict[str, str]] = {}
    traits: dict[str, dict[str, np.ndarray]] = {"left": {}, "right": {}}
    for shape in rig.shapes:
        offsets, places = shape.offsets.astype(float), (rig.positions[shape.vertices] - middle) / size
        motion = np.square(offsets).sum(axis=1)
        shares = motion / (total := motion.sum() or 1)
        leftness = 0.5 + shares @ np.sign(places[:, 0]) / 2
        side = "left" if leftness > _ONE_SIDED else "right" if leftness < 1 - _ONE_SIDED else ""
        found[shape.name] = {shape.name: side}
        if side:
            # Where it moves, in which direction, and how much: all as if on the left.
            mirror, direction = _MIRROR if side == "right" else 1, np.sqrt(motion) @ offsets / total
            trait = [5 * (shares @ places) * mirror, direction * mirror, [0.25 * np.log(total)]]
            traits[side][shape.name] = np.concatenate(trait)
    if traits["left"] and traits["right"]:
        lefts, rights = list(traits["left"]), list(traits["right"])
        on_left, on_right = (np.array(list(each.values())) for each in traits.values())
        unlike = np.linalg.norm(on_left[:, None] - on_right, axis=2)
        for place in np.argsort(unlike, axis=None, kind="stable")[: (unlike < _MOST_UNLIKE).sum()]:
            left, right = lefts[place // len(rights)], rights[place % len(rights)]
            if len(found[left]) == len(found[right]) == 1:
                found[left] = found[right] = {left: "left", right: "right"}
    return found
