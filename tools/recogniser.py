"""What face-api's expression recogniser sees in poses. Needs ../shared/tools/judge."""

import json
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from emoticon_app.facs.pose import UNIT_INDEX, Pose
from emoticon_app.files import bundled
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import rig_pose_of

_SIDE, _DETECTED = 256, 24
# From the detector's box to the one that the recogniser is given: from the brows to the chin.
_WIDER, _TALLER, _LOWER = 1.05, 0.95, 0.1


def _judge(pictures: Sequence[Image.Image], *flags: str) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png") for number in range(len(pictures))]
        for picture, path in zip(pictures, paths, strict=True):
            picture.save(path, compress_level=1)
        command = ["bash", str(bundled("../shared/tools/judge")), *flags, *map(str, paths)]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in lines.splitlines()]


def _faces(poses: Sequence[Pose], pictures: Sequence[Image.Image]) -> list[Image.Image]:
    """Finding a face takes twenty times as long as naming it, so a few are found and the rest follow the head."""
    bearings = np.array([[1, *pose.head, pose.lean, pose.units[UNIT_INDEX["au26"], 0]] for pose in poses])
    some = np.random.default_rng(0).permutation(len(poses))[:_DETECTED]
    found = zip(some, _judge([pictures[place] for place in some]), strict=True)
    boxes = {place: each["box"] for place, each in found if each["face_found"]}
    fit = np.linalg.lstsq(bearings[list(boxes)], np.array(list(boxes.values()), float))[0]
    faces = []
    for picture, (left, top, width, height) in zip(pictures, bearings @ fit, strict=True):
        x, y, across, down = left + width / 2, top + height * (0.5 + _LOWER), width * _WIDER / 2, height * _TALLER / 2
        faces.append(picture.crop((x - across, y - down, x + across, y + down)))
    return faces


def judged(poses: Sequence[Pose], rigs: Sequence[str]) -> list[Mapping[str, float]]:
    """The probability of each emotion in each pose, shown on the rigs in turn."""
    seen: list[Mapping[str, float]] = [{}] * len(poses)
    for first, character in enumerate(map(open_character, rigs)):
        its_poses = poses[first :: len(rigs)]
        with Studio([character.rig], (_SIDE, _SIDE), None) as studio:
            pictures = [studio.picture([rig_pose_of(pose, character.mapping)]) for pose in its_poses]
        seen[first :: len(rigs)] = [each["probs"] for each in _judge(_faces(its_poses, pictures), "--whole")]
    return seen
