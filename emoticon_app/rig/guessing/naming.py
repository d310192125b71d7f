"""From likenesses to names."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.guessing.doses import dosed
from emoticon_app.rig.guessing.feelings import FEELINGS, feeling_scores
from emoticon_app.rig.guessing.followers import followers
from emoticon_app.rig.guessing.parts import PART_OF, in_parts
from emoticon_app.rig.guessing.sketches import references
from emoticon_app.rig.guessing.survey import Survey, survey_of
from emoticon_app.rig.guessing.vowels import VOWELS, vowel_scores
from emoticon_app.rig.structure.model import Rig

# A rig that has a few of these for each side is built of action units.
_SIDED_UNITS, _ENOUGH_SIDED = ("au1", "au2", "au4", "au10", "au12", "au15", "au20"), 6
_OPPOSITES = (("Left", "Right"), ("LookUp", "LookDown"), ("LookIn", "LookOut"))
_SIGNS_OF_A_FACE = ("au43", "au1", "au2", "au4"), ("au12", "au27", "au18", "au15")
_LEAD, _UNSIDED = 0.25, 0.72
_LEAST_FEELING, _CLEAR_BLINK = 0.1, 0.8
_BROADER = 1.4  # of two smiles, one that is this much larger is the happy one


def guess_names(rig: Rig, unknown: Collection[str]) -> dict[str, str]:
    """For each of the `unknown` shapes that is recognised, the name that it would have in a family that we know."""
    if not unknown or (survey := survey_of(rig)) is None:
        return {}
    names, unknown = [rig.shapes[place].name for place in survey.shapes], set(unknown)
    free = np.array([name in unknown for name in names])
    found = _named(rig, survey, free)
    if not _is_a_face(survey, _named(rig, survey, np.ones_like(free)) if not free.all() else found):
        return {}
    # Lashes that blink would otherwise take some other name, and its owner would go without.
    led = followers(rig, survey, found, np.flatnonzero(free).tolist())
    if led.keys() & found.keys():
        free[list(led)] = False
        found = _named(rig, survey, free)
    found |= {row: found[leader] for row, leader in led.items() if leader in found}
    return {names[row]: name for row, name in found.items()}


def _named(rig: Rig, survey: Survey, free: NDArray[np.bool_]) -> dict[int, str]:
    """By the survey's rows."""
    units = np.array([not each.control.startswith("viseme.") for each in references()])
    found = _parts(survey, free.astype(np.float32), units)
    sided = {each.name for each in references() if each.control in _SIDED_UNITS and each.side != "both"}
    if len(sided & {*found.values()}) >= _ENOUGH_SIDED:
        # Such a rig's spare symmetrical shapes are mostly visemes, each a little like some unit.
        spoken = np.array([each.of_a_pair and each.landmark != "brow" for each in references()])
        doubtful = spoken & (survey.likeness < _UNSIDED)
        found = _parts(survey, free.astype(np.float32), units & ~doubtful)
    elif feelings := _feelings(survey, free):
        # A smile's mouth and its closed eyes often come as shapes too, and should not beat a true vowel or blink.
        keen = np.where(_pieces_of(survey, list(feelings)), 0.5, 1).astype(np.float32) * free
        parted = in_parts(rig, survey, feelings, np.flatnonzero(free).tolist())
        keen[[*feelings, *parted]] = 0
        blinks = _parts(survey, keen, np.array([each.control == "au43" for each in references()]))
        return _assigned(vowel_scores(survey, keen), VOWELS) | parted | blinks
    return dosed(survey, found, np.flatnonzero(free).tolist())


def _parts(survey: Survey, keen: Floats, wanted: NDArray[np.bool_]) -> dict[int, str]:
    """`keen` is how much each shape counts, and `wanted` says which references may be given."""
    known, likeness = references(), survey.likeness * wanted
    names = [each.name for each in known]
    possible = likeness > [each.least for each in known]
    possible &= likeness > likeness.max(axis=1, keepdims=True) - [each.leeway for each in known]
    # Of two shapes that are as like a reference, the better is the one that is less like anything else.
    second, first = np.sort(likeness, axis=1)[:, -2:].T[..., None]
    lead = likeness - np.where(likeness == first, second, first)
    worth = (
        possible * keen[:, None] * (likeness + _LEAD * lead) ** 4 * np.array([each.worth for each in known], np.float32)
    )
    travels = np.array([each.travel for each in survey.movements])
    for place in (place for place, each in enumerate(known) if each.control == "au43"):
        # Lids that droop, or follow the eyes down, look just like a blink but do not go as far.
        clear = likeness[:, place] >= 0.85 * likeness[:, place].max()
        worth[:, place] *= np.minimum(travels / travels[clear].max(initial=travels.min()), 1) ** 2
    # The tables take a pair before one shape for both sides, so only what serves the whole face better may stay.
    for place, both in enumerate(known):
        if both.of_a_pair:
            as_one, as_pair = worth.copy(), worth.copy()
            as_one[:, place - 2 : place] = as_pair[:, place] = 0
            worth = max(as_pair, as_one, key=_total)
    found = _assigned(worth, names)
    # Half a pair drives nothing, and a look without its opposite is a spare blink or stare.
    has = set(found.values())
    return {row: name for row, name in found.items() if all(_swapped(name, *each) in has for each in _OPPOSITES)}


def _swapped(name: str, one: str, other: str) -> str:
    return name.replace(one, other) if one in name else name.replace(other, one)


def _is_a_face(survey: Survey, found: dict[int, str]) -> bool:
    """Something or other resembles any shape. A face has clear blinks, clear shapes above and below, or many."""
    places = {each.name: place for place, each in enumerate(references())}
    if any(name in FEELINGS or name in PART_OF for name in found.values()):
        return True
    plain = ((row, places[name]) for row, name in found.items() if name in places)
    best = {references()[place].control: survey.likeness[row, place] for row, place in plain}
    above, below = (max(best.get(control, 0) for control in controls) for controls in _SIGNS_OF_A_FACE)
    clear = sum(likeness > 0.8 for control, likeness in best.items() if control)
    return bool(min(above, below) > 0.65 or best.get("au43", 0) > 0.85 or clear >= 4)


def _feelings(survey: Survey, free: NDArray[np.bool_]) -> dict[int, str]:
    """Nothing, unless at least two shapes clearly move more than one part of the face."""
    scores, whole = feeling_scores(survey)
    # The top of a bulging lid lies where a brow would, and its blink would pass for a frown.
    blinking = survey.likeness[:, [each.name for each in references()].index("eyesClosed")]
    blink = int(blinking.argmax())
    if blinking[blink] > max(_CLEAR_BLINK, survey.likeness[blink].max() - 1e-6) and whole[blink] < 0.5:
        whole[blink] = 0
    found = _assigned((scores - _LEAST_FEELING).clip(0) * (whole * free)[:, None], FEELINGS)
    smiles = [row for name in ("happy", "relaxed") for row in found if found[row] == name]
    sizes = [np.linalg.norm(survey.subject.pictures[row]) for row in smiles]
    if len(smiles) > 1 and sizes[1] > _BROADER * sizes[0]:
        found |= dict(zip(smiles, ("relaxed", "happy"), strict=True))
    return found if sum(whole[row] > 0.5 for row in found) >= 2 else {}


def _pieces_of(survey: Survey, wholes: list[int]) -> NDArray[np.bool_]:
    """The shapes with which one of these agrees wherever they move."""
    pictures = survey.subject.pictures
    squares = np.square(pictures).sum(axis=1)
    apart = [(np.square(pictures - pictures[row]).sum(axis=1) * squares).sum(axis=(1, 2)) for row in wholes]
    return np.asarray(np.min(apart, axis=0) < 0.2**2 * np.square(squares).sum(axis=(1, 2)))


def _total(worth: Floats) -> float:
    from scipy.optimize import linear_sum_assignment

    return float(worth[linear_sum_assignment(worth, maximize=True)].sum())


def _assigned(worth: Floats, names: Sequence[str]) -> dict[int, str]:
    from scipy.optimize import linear_sum_assignment

    pairs = zip(*linear_sum_assignment(worth, maximize=True), strict=True)
    return {int(row): names[column] for row, column in pairs if worth[row, column] > 0}
