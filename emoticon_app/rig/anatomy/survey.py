"""From a rig as its file has it to one that faces the front, with its joints and its portrait."""

from dataclasses import replace

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import clearly_moved, expressions_of, find_face
from emoticon_app.rig.anatomy.framing import find_portrait, reframed
from emoticon_app.rig.anatomy.joints import find_skeleton
from emoticon_app.rig.anatomy.orientation import find_turn, turned
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.corrections import Corrections
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.structure.model import Rig


def facing_front(rig: Rig, mapping: RigMapping, usual: Floats, said: Corrections) -> Rig:
    """`usual` is the turn that the format's own convention asks for."""
    return turned(rig, find_turn(rig, mapping, expressions_of(rig, mapping), usual, said))


def with_joints(rig: Rig, mapping: RigMapping, said: Corrections) -> Rig:
    face = find_face(rig, mapping, clearly_moved(rig, expressions_of(rig, mapping)))
    pieces = Pieces.of(rig, face)
    rig = replace(rig, skeleton=find_skeleton(rig, mapping, face, pieces, said.head))
    eyes = None if face.eyes is None else face.middle
    return reframed(replace(rig, eyes=eyes, found_framing=find_portrait(rig, face, pieces)), said)
