"""How much of which shape makes a unit, where a rig has several for one job or one that goes too far."""

from collections.abc import Collection, Mapping

import numpy as np

from emoticon_app.rig.guessing.feelings import lips_of
from emoticon_app.rig.guessing.likeness import Subject
from emoticon_app.rig.guessing.pictures import COLUMNS, ROWS
from emoticon_app.rig.guessing.sketches import references
from emoticon_app.rig.guessing.survey import Survey

HALF = "half of "
# assets/shapes/arkit.toml takes a little of this for a raised cheek.
SCREWED_SHUT = "eyeScrewedShut"
_COPY, _FAR_ENOUGH = 0.95, 0.6
_OPEN = 0.55
_GOOD, _BETTER = 0.85, 0.01
_NEARLY_SHUT = 0.6  # of a blink


def dosed(survey: Survey, found: Mapping[int, str], free: Collection[int]) -> dict[int, str]:
    """By the survey's rows."""
    return _eased(survey, _shared(survey, _mildest(survey, _with_a_jaw(survey, found, free), free), free))


def _with_a_jaw(survey: Survey, found: Mapping[int, str], free: Collection[int]) -> dict[int, str]:
    """A drawn mouth opens without a jaw, and looks like a lowered lip. A face needs to open it more than that."""
    like_a_vowel = survey.likeness[:, [each.name for each in references()].index("viseme_aa")]
    opening = [row for row in free if like_a_vowel[row] > _OPEN and found.get(row, "AU16") in ("AU16", "lipsPart")]
    if "jawOpen" in found.values():
        return dict(found)
    if not opening:
        # Under a snout it swings back more than down, but is still the longest movement of the mouth.
        upper, lower, corners, _ = lips_of(survey)
        row = int(np.where(lower != 0, survey.subject.travels, 0).argmax())
        gapes = lower[row] < min(upper[row], corners[row], 0) and abs(survey.subject.sides[row]) < 0.3
        if not (gapes and row in free and found.get(row, "mouthRollUpper") == "mouthRollUpper"):
            return dict(found)
        opening = [row]
    return {**found, max(opening, key=lambda row: like_a_vowel[row] * survey.subject.travels[row]): "jawOpen"}


def _mildest(survey: Survey, found: Mapping[int, str], free: Collection[int]) -> dict[int, str]:
    """Of near copies, the one that goes least far and yet far enough, since emotions pile units on each other."""
    subject, result = survey.subject, dict(found)
    # A blink has to shut the eye.
    usual = {each.name: each.travel for each in references() if each.control[:2] == "au" and each.control != "au43"}
    for row, name in found.items():
        far = subject.travels > _FAR_ENOUGH * usual.get(name, np.inf)
        alike = far & (subject.signatures @ subject.signatures[row] > _COPY)
        copies = [row, *(each for each in free if alike[each] and each not in result)]
        del result[row]
        result[min(copies, key=subject.travels.__getitem__)] = name
    return result


def _shared(survey: Survey, found: Mapping[int, str], free: Collection[int]) -> dict[int, str]:
    """Some rigs part a unit between two shapes on each side. Those make it better together than either does alone."""
    known, pictures, result = references(), survey.subject.pictures, dict(found)
    leaders = {name: row for row, name in found.items()}
    for place, left in enumerate(known):
        if left.side != "left" or not left.control.startswith("au") or left.control == "au43":
            continue
        pairs = []
        for at in (place, place + 1):
            alike = (survey.likeness[:, at] > _GOOD) & (survey.likeness.argmax(axis=1) == at)
            spare = [row for row in free if alike[row] and row not in result]
            if spare and (leader := leaders.get(known[at].name)) is not None:
                sums = Subject(pictures[[leader, *spare]] + pictures[leader], survey.subject.cover)
                alone, *together = sums.cosines([known[at]], survey.face)[:, 0]
                if max(together) > alone + _BETTER:
                    pairs.append(dict.fromkeys((leader, spare[int(np.argmax(together))]), HALF + known[at].name))
        if len(pairs) == 2:
            result |= pairs[0] | pairs[1]
    return result


def _eased(survey: Survey, found: Mapping[int, str]) -> dict[int, str]:
    """Joy raises the cheeks all the way, and must leave the eyes open."""
    face = survey.face
    lids = (np.abs(np.abs(COLUMNS) - 0.5) < 0.1) & (np.abs(ROWS[:, None] - face.eye_y) < 0.12 * face.eye_size)
    lifts = survey.subject.pictures[:, 1][:, lids]
    closing = lifts.max(axis=1, initial=0) - lifts.min(axis=1, initial=0)
    blinks, cheeks = (
        [row for row, name in found.items() if name in {each.name for each in references() if each.control == control}]
        for control in ("au43", "au6")
    )
    if not (blinks and cheeks) or closing[cheeks].max() < _NEARLY_SHUT * closing[blinks].max():
        return dict(found)
    sides = {row: found[row].removeprefix("cheekSquint").removeprefix("AU6") for row in cheeks}
    return {**found} | {row: SCREWED_SHUT + side for row, side in sides.items()}
