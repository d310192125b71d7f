"""Finds a rig's own head, neck, jaw and eyes by what they carry. A name decides between bones that could be."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.bone_names import role_of
from emoticon_app.rig.anatomy.face import Face
from emoticon_app.rig.anatomy.neck import snug_zone
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.structure.armature import Armature, Mask

EYE_JOINTS = ("eye.left", "eye.right")


class BoneFinder:
    def __init__(self, armature: Armature, face: Face, pieces: Pieces, zone: Floats) -> None:
        self._armature, self._face, self._pieces = armature, face, pieces
        self._origins = face.localised(armature.origins)
        self._roles = np.array([role_of(name) or "" for name in armature.names])
        x, y, z = face.local.T
        regions = {
            "all": np.ones(len(x), bool),
            "face": face.moving,
            "zone": zone > 0.5,
            "snug": snug_zone(face, zone),
            "skull": (zone > 0.9) & (z > -0.24) & (y > 0.03) & ~face.moving,
            "shoulders": (zone == 0) & (y < -0.12) & (np.abs(x) > 0.1),
            "chin": face.moving & (y < -0.088) & (y > -0.13) & (np.abs(x) < 0.025) & (z > -0.04),
            "upper": (y > -0.03) & (zone > 0.5),
            "left": x > 0,
        }
        self._carried = dict(zip(regions, armature.carried(*regions.values()), strict=True))
        self._totals = {name: max(int(region.sum()), 1) for name, region in regions.items()}

    def head(self, chosen: str | None) -> int | None:
        armature, face_share = self._armature, self._share("face")
        if chosen in armature.names:
            return max((at for at, name in enumerate(armature.names) if name == chosen), key=face_share.__getitem__)
        if "head" in armature.declared:
            return armature.declared["head"]
        near = np.abs(self._origins - (0, -0.06, -0.08)).max(axis=1) < 0.16
        no_body = self._share("shoulders") < 0.5
        # A group is a head only if it holds all of one; a bone may be one even if the rest hang elsewhere.
        whole = self._share("zone") > 0.995
        named = (self._roles == "head") & (face_share > 0.4) & (armature.is_bone | (whole & near & no_body))
        if (named & armature.is_bone).any():
            named &= armature.is_bone
        if not named.any():
            has_more = self._share("all") < 0.999
            could_be = armature.is_bone & (face_share > 0.6) & no_body & (has_more | near)
            named = could_be & (near | (self._face.eyes is None) | ~(could_be & near).any())
        # Of those that carry about as much of the head as any does, the last in the chain.
        score = np.where(named, face_share + self._share("skull"), -1)
        return next((at for at in reversed(armature.top_down) if named[at] and score[at] > score.max() - 0.12), None)

    def neck(self, head: int) -> int | None:
        line = self._armature.line(head)[1:]
        if (declared := self._armature.declared.get("neck")) in line:
            return declared
        lowest = None
        for node in line:
            if self._roles[node] != "neck" and lowest is not None:
                break
            lowest = node if self._roles[node] == "neck" else None
        if lowest is not None:
            return lowest
        under = [at for at in line[:3] if self._armature.is_bone[at] and self._origins[at, 1] > -0.24]
        under = [at for at in under if self._armature.parents[at] >= 0 and self._share("all")[at] < 0.999]
        # Some necks carry the shoulders, but then nothing lower can be a neck.
        return next((at for at in reversed(under) if self._share("shoulders")[at] < 0.05), under[0] if under else None)

    def jaw(self, head: int) -> int | None:
        below = self._below(head)
        if (declared := self._armature.declared.get("jaw")) is not None and below[declared]:
            return declared
        carries = self._carried["all"]
        lower = below & (self._carried["upper"] <= 0.15 * carries)
        balanced = np.abs(self._carried["left"] - carries / 2) <= 0.2 * carries
        hinged = balanced & (self._share("chin") > 0.35) & (self._origins[:, 2] < -0.02) & self._armature.is_bone
        return self._largest(lower & (self._roles == "jaw"), lower & hinged)

    def eye(self, head: int, side: int) -> int | None:
        armature, face = self._armature, self._face
        if (declared := armature.declared.get(EYE_JOINTS[side])) is not None and declared not in armature.line(head):
            return declared
        on_its_side = self._origins[:, 0] * (1, -1)[side] > 0.004
        named = (self._roles == "eye") & on_its_side
        if face.eyes is None:
            return self._largest(named & self._below(head))
        lids, pieces = face.localised(face.eyes[side]), self._pieces
        at_the_eye = (np.abs(face.local - lids) < (0.033, 0.04, 0.08)).all(axis=1)
        centred = np.abs((pieces.low + pieces.high) / 2 - lids)[:, :2].max(axis=1) < 0.016
        # Lids are part of the skin, and lashes lie above or below, so only an eyeball is a piece centred there.
        eyeball = (centred & ~pieces.any(~at_the_eye))[pieces.of_vertex]
        there, ball = armature.carried(at_the_eye, eyeball)
        carries = self._carried["all"]
        behind = on_its_side & (np.abs(self._origins - lids) < (0.03, 0.03, 0.1)).all(axis=1)
        alone = behind & (there >= 0.9 * carries) & (carries > 0)
        unnamed = alone & armature.is_bone & (ball >= 0.8 * carries) & (ball >= 0.25 * eyeball.sum())
        return self._largest(named & alone, unnamed, named & behind & (carries == 0) & ~eyeball.any())

    def strays(self, head: int, neck: int | None) -> tuple[list[int], list[int]]:
        """Nodes that hold part of the head without hanging from it, and shoulders that hang from the neck."""
        armature, carries = self._armature, self._carried["all"]
        aside = (armature.inherited({head: 0}) < 0) & (carries > 0)
        aside[armature.line(head)] = False
        # Someone chose where a bone hangs, so it takes more to overrule that.
        inside = np.where(armature.is_bone, self._carried["snug"], self._carried["zone"])
        in_the_head = aside & (inside > 0.9 * carries)
        arms = aside & (self._carried["shoulders"] > 0.3 * carries) & (False if neck is None else self._below(neck))
        heads, shoulders = (
            np.flatnonzero(each & ~np.append(each, False)[armature.parents]) for each in (in_the_head, arms)
        )
        return heads.tolist(), shoulders.tolist()

    def _share(self, region: str) -> Floats:
        return np.asarray(self._carried[region] / self._totals[region])

    def _below(self, node: int) -> Mask:
        below = self._armature.inherited({node: 0}) == 0
        below[node] = False
        return np.asarray(below)

    def _largest(self, *choices: Mask) -> int | None:
        """Of the first choice that has any: the one that carries most, and the highest of equals."""
        carries = self._carried["all"].round(3)
        for chosen in choices:
            if chosen.any():
                return max((at for at in self._armature.top_down if chosen[at]), key=carries.__getitem__)
        return None
