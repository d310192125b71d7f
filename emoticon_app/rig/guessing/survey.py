"""Finds the face on which a rig's shapes look most like the references."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.guessing.frames import Movement, likely_frames, movements_of, surface_of, within
from emoticon_app.rig.guessing.likeness import Subject, signatures
from emoticon_app.rig.guessing.pictures import Frame, mirrored, photographed
from emoticon_app.rig.guessing.sketches import Proportions, references
from emoticon_app.rig.structure.model import Indices, Rig

# The controls whose shapes show where each feature is. The blink counts thrice, since brows can pass for the others.
_EYE, _BROW = ("au43", "au43", "au43", "au5", "au7", "look.down"), ("au1", "au2", "au4")
_MOUTH = ("au10", "au12", "au15", "au16", "au18", "au20", "au27", "au28", "au25")
_TWINS = 0.9
_BENEFIT = 6  # a rig of whole emotions has few shapes that fit one reference
_CLEAR_EYES, _CLEAR_MOUTH = 4, 3
_ODD_EYES = 1.2  # without lids to go by, cheeks would pass for very large ones


@dataclass(frozen=True, eq=False)
class Survey:
    frame: Frame
    face: Proportions
    shapes: Indices  # those that move the face; the rows of what follows
    movements: list[Movement]
    subject: Subject
    likeness: Floats  # (shape, reference)


_SURVEYS: WeakKeyDictionary[Rig, Survey | None] = WeakKeyDictionary()


def survey_of(rig: Rig) -> Survey | None:
    """None where nothing moves as a face might. Kept, since the Rig panel asks for one control after another."""
    if rig not in _SURVEYS:
        _SURVEYS[rig] = _surveyed(rig)
    return _SURVEYS[rig]


def _surveyed(rig: Rig) -> Survey | None:
    movements = movements_of(rig)
    tried: list[tuple[float, Frame, Proportions, Indices, Subject]] = []
    for frame, trust in likely_frames(rig, movements) if movements else ():
        shapes = np.array([each.shape for each in within(frame, movements)], np.intp)
        if len(shapes):
            subject = Subject(*photographed(rig, frame, shapes, surface_of(rig, shapes)))
            face = Proportions()
            face, eyes = _best(subject, _EYE, (replace(face, eye_size=size) for size in (1, 1.6, 2.5)))
            face, brows = _best(subject, _BROW, (replace(face, brow_y=y) for y in (0.3, 0.5)))
            face, mouth = _best(subject, _MOUTH, (replace(face, mouth_y=-0.3 - 0.16 * step) for step in range(9)))
            # Some shape fits each reference on almost any face, but only the true one makes sense of them all.
            explained = float(subject.explained(references(), face).sum()) / len(movements)
            tried.append((trust * explained * (_BENEFIT + 2 * eyes + brows + mouth), frame, face, shapes, subject))
            if eyes > _CLEAR_EYES and mouth > _CLEAR_MOUTH and len(shapes) == len(movements) and len(tried) == 1:
                break
    if not tried:
        return None
    _, frame, face, shapes, subject = max(tried, key=lambda each: each[0])
    for scale in (1, 0.5):
        for controls, name, step in (
            (_MOUTH, "corner_x", 0.06),
            (_MOUTH, "mouth_y", 0.04),
            (_EYE, "eye_y", 0.025),
            (_EYE, "eye_size", 0.15),
            (_BROW, "brow_y", 0.04),
        ):
            values = getattr(face, name) + scale * step * np.array([0, -1, 1, -2, 2])
            face, _ = _best(subject, controls, (replace(face, **{name: float(value)}) for value in values))
    return Survey(
        frame, face, shapes, within(frame, movements), subject, _evened(subject, subject.likeness(references(), face))
    )


def _best(subject: Subject, controls: tuple[str, ...], faces: Iterable[Proportions]) -> tuple[Proportions, float]:
    chosen = [each for each in references() if each.control in controls and each.side != "right"]
    groups = [[each.control == control for each in chosen] for control in controls]

    def fit(face: Proportions) -> float:
        best = subject.likeness(chosen, face).max(axis=0).clip(0)
        odd = _ODD_EYES * np.log(face.eye_size) ** 2 if controls == _EYE else 0
        return float(((best * groups).max(axis=1) ** 3).sum() - odd)

    return max(((face, fit(face)) for face in faces), key=lambda each: each[1])


def _evened(subject: Subject, likeness: Floats) -> Floats:
    """A shape and its mirror image share their evidence, so that both sides get the same answer."""
    twinning = subject.signatures @ signatures(mirrored(subject.pictures)).T
    sizes = np.log(np.maximum(subject.travels, 1e-6))
    twinning -= 0.1 * np.abs(sizes[:, None] - sizes)
    all_of_them, twins = references(), twinning.argmax(axis=1)
    other = [place + {"left": 1, "right": -1, "both": 0}[each.side] for place, each in enumerate(all_of_them)]
    paired = twinning.max(axis=1, keepdims=True) > _TWINS
    return np.where(paired, (likeness + likeness[twins][:, other]) / 2, likeness)
