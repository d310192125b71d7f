"""Shapes that are a whole emotion, told apart by the slant of the brows, the lids and the curve of the mouth."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.guessing.pictures import COLUMNS, ROWS
from emoticon_app.rig.guessing.survey import Survey
from emoticon_app.rig.structure.armature import Mask

# What speaks for each: brows up, their inner ends above their outer ends, lids up, corners up, corners out, lips apart.
_SIGNS = {
    "happy": (0.1, 0.1, -0.15, 0.8, 0.25, 0.1),
    "relaxed": (0.2, 0.05, 0.0, 0.6, 0.25, -0.05),
    "angry": (-0.5, -0.8, 0.0, -0.2, 0.0, 0.0),
    "sad": (0.0, 0.8, -0.15, -0.6, -0.05, -0.05),
    "surprised": (0.6, 0.0, 0.35, -0.1, -0.2, 0.25),
}
FEELINGS = tuple(_SIGNS)
# The controls that assets/shapes/whole-emotions.toml drives them by.
FEELING_OF = {"joy": "happy", "trust": "relaxed", "anger": "angry", "sadness": "sad", "surprise": "surprised"}
_CLEAR_SMILE = 0.45
_STIRRED = 0.12  # of a shape's longest movement


def lips_of(survey: Survey) -> Floats:
    """(4, shape): how far the upper lip, the lower lip and the corners go up, and the corners out."""
    face, pictures, mouth = survey.face, survey.subject.pictures, _moved_regions(survey)[2]

    def near(across: float, up: float, size: float) -> Floats:
        apart = (np.abs(COLUMNS) - across) ** 2 + (ROWS[:, None] - face.mouth_y - up) ** 2
        return np.asarray(mouth * np.exp(-0.5 * apart / size**2))

    corner, size = near(face.corner_x, 0, 0.35 * face.corner_x), 0.25 * face.corner_x
    ups = [_mean(pictures[:, 1], each) for each in (near(0, size, size), near(0, -size, size), corner)]
    return np.stack([*ups, _mean(pictures[:, 0] * np.sign(COLUMNS), corner)])


def feeling_scores(survey: Survey) -> tuple[Floats, Floats]:
    """(shape, feeling), and for each shape how surely it is a whole face rather than a part of one."""
    pictures, lengths, x = survey.subject.pictures, _lengths(survey), np.abs(COLUMNS)
    brows, eyes, mouth = _moved_regions(survey)
    peaks = np.array([(lengths * region).max(axis=(1, 2)) for region in (brows, eyes, mouth)])
    # Against each region's longest movement, since a slight frown counts as much as a wide mouth.
    scales = survey.subject.travels * np.maximum(peaks, 0.25) + 1e-6

    # Drawn brows are thin strips, on skin that other shapes may move.
    strips = brows * np.square(lengths).max(axis=0)
    middle = float((strips * x).sum() / max(strips.sum(), 1e-6))
    inner, outer = (_mean(pictures[:, 1], strips * each.clip(0)) / scales[0] for each in (middle - x, x - middle))
    lids = _mean(pictures[:, 1] * np.sign(ROWS[:, None] - survey.face.eye_y), eyes) / scales[1]
    upper, lower, up, out = lips_of(survey) / scales[2]
    signs = [(inner + outer) / 2, inner - outer, lids, up - (upper + lower) / 4, out, upper - lower]
    scores = np.tanh(2.5 * np.column_stack(signs)) @ np.array(list(_SIGNS.values())).T

    stirred = peaks > _STIRRED
    # A vowel may tug the skin near the eyes, but far less than the rig's other shapes do.
    for region, weights in enumerate((strips, eyes)):
        amounts = np.sqrt((np.square(pictures).sum(axis=1) * weights).sum(axis=(1, 2)))
        stirred[region] &= amounts > (0.2, 0.5)[region] * amounts.max()
    # Only a smile is an emotion without the rest of the face.
    smiling = scores[:, 0] > _CLEAR_SMILE
    whole = np.where(stirred[2], stirred[0] + 0.3 * stirred[1] + 0.1 * smiling, 0.3 * stirred[0])
    if not mouth.any():
        whole, scores[:, :2] = stirred[0] + 0.3 * stirred[1], 0
    scores[:, 2:] *= (stirred[0] | stirred[1])[:, None]
    return scores.astype(np.float32), np.asarray(whole * (np.abs(survey.subject.sides) < 0.5), np.float32)


def _lengths(survey: Survey) -> Floats:
    subject = survey.subject
    return np.asarray(np.linalg.norm(subject.pictures, axis=1) / np.maximum(subject.travels, 1e-6)[:, None, None])


def _moved_regions(survey: Survey) -> tuple[Mask, Mask, Mask]:
    """The brows, the eyes and the mouth, as (row, column)."""
    face, moved = survey.face, (_lengths(survey) > _STIRRED).any(axis=0)
    x, y = np.meshgrid(np.abs(COLUMNS), ROWS)
    brows = moved & (y > face.eye_y + max(0.12 * face.eye_size, 0.55 * (face.brow_y - face.eye_y)))
    eyes = moved & ~brows & (np.hypot(x - 0.5, y - face.eye_y) < 0.2 * face.eye_size**0.5)
    mouth = moved & (y < face.mouth_top)
    # A mouth crosses the midline. The bottoms of two large eyes do not.
    return brows, eyes, mouth & (mouth & (x < 0.1)).any()


def _mean(values: Floats, weights: Floats | Mask) -> Floats:
    return np.asarray((values * weights).sum(axis=(1, 2)) / max(float(weights.sum()), 1e-6), np.float32)
