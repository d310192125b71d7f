"""The edits to a user's mapping that say "these shapes make this control"."""

from collections.abc import Collection, Mapping

import numpy as np

from emoticon_app.channels.names import SIDES
from emoticon_app.rig.mapping import OwnMapping, RigMapping, ShapeBinding
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS, SIDED_CONTROLS, place_of

# One shape opens the jaw for both units, as ARKit's does.
_ALSO = {"au27": {"au26": 0.45}}


def binding_of(shape: str, mapping: RigMapping, own: OwnMapping) -> ShapeBinding:
    """The user's own, or else what the tables found, in the same terms."""
    if shape in own.shapes:
        return own.shapes[shape]
    found, gains = mapping.gains[..., mapping.names.index(shape)], dict[str, float]()
    for row in np.flatnonzero(found.any(axis=1)):
        left, right = found[row].astype(float).round(3).tolist()
        sided = {f"{CONTROLS[row]}.{side}": gain for side, gain in zip(SIDES, (left, right), strict=True) if gain}
        gains |= sided if left != right and sided.keys() <= set(SIDED_CONTROLS) else {CONTROLS[row]: left + right}
    return ShapeBinding(gains={control: min(max(gain, -10), 10) for control, gain in gains.items()}, as_found=True)


def main_control(shape: str, mapping: RigMapping) -> str:
    """What a shape is for, as against what it stands in for. Of equals, a unit comes before a viseme."""
    gains = np.abs(mapping.gains[..., mapping.names.index(shape)]).sum(axis=1)
    return CONTROLS[int(np.argmax(np.minimum(gains, 1) * mapping.likeness))]


def confirmed(shapes: Collection[str], mapping: RigMapping, own: OwnMapping) -> OwnMapping:
    """They go on moving as they do, but on the user's word."""
    return own.changed(shapes=own.shapes | {shape: binding_of(shape, mapping, own) for shape in shapes})


def rebound(
    control: str, chosen: Mapping[str, str], guesses: Collection[str], mapping: RigMapping, own: OwnMapping
) -> OwnMapping:
    """`chosen` gives each shape its side of the control, or "" for both. They take over from all that made it before.

    A wrong guess loses everything that came with it. With none chosen, only the guesses go.
    """
    sides = [any(each in (side, "") for each in chosen.values()) or not chosen for side in SIDES]
    taken = {control: 1.0} | _ALSO.get(control, {})
    rows = [CONTROL_INDEX[each] for each in taken]

    def replaced(sided_control: str) -> bool:
        row, shares = place_of(sided_control)
        return row in rows and bool(shares[sides].any())

    edits: dict[str, ShapeBinding] = {}
    driving = np.count_nonzero(mapping.gains[rows][:, sides], axis=(0, 1))
    for shape, drives in zip(mapping.names, driving, strict=True):
        if not (drives or shape in chosen):
            continue
        before, guessed = binding_of(shape, mapping, own), shape in guesses
        guessed_for_this = guessed and main_control(shape, mapping) == control
        gains = {name: gain for name, gain in before.gains.items() if not replaced(name)}
        if shape in chosen:
            side = f".{chosen[shape]}" if chosen[shape] else ""
            # A guess on the wrong side is as wrong as any other.
            right = guessed_for_this and control + side in before.gains
            kept = {} if guessed and not right else gains
            added = {name + side: gain for name, gain in taken.items()}
            edits[shape] = before.changed(gains=kept | added, as_found=False)
        elif guessed_for_this:
            edits[shape] = ShapeBinding()
        elif chosen:
            edits[shape] = before.changed(gains=gains)
    return own.changed(shapes=own.shapes | edits)
