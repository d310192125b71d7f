"""One still face, from words and channel values."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import SIGNS, Floats
from emoticon_app.channels.table import check_channel, check_value
from emoticon_app.emotion.plutchik import WORDS
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.facs.pose import Pose
from emoticon_app.formats.media.pictures import save_picture
from emoticon_app.rig.structure.model import Rig, RigPose


def parse_terms(terms: Iterable[str]) -> dict[str, float]:
    """Terms such as `rage` and `joy=0.5`. Of two for one channel, the later wins."""
    values: dict[str, float] = {}
    for term in terms:
        name, equals, text = (part.strip() for part in term.partition("="))
        if not equals:
            if (name := name.lower()) not in WORDS:
                raise EmoticonError(
                    f"{term!r} is neither CHANNEL=VALUE nor one of Plutchik's words{suggestion(name, WORDS)}"
                )
            values |= WORDS[name]
            continue
        try:
            values[check_channel(name)] = check_value(name, float(text.replace(",", ".")))
        except ValueError:
            raise EmoticonError(f"{term!r} needs a number after the equals sign") from None
    return values


def bearing_of(pose: Pose) -> dict[str, dict[str, float]]:
    """The head, and the eyes within it, in degrees; and the signs."""

    def named(names: Iterable[str], values: Floats) -> dict[str, float]:
        return dict(zip(names, (values.astype(float).round(4) + 0.0).tolist(), strict=True))

    return {
        "head": named(("yaw", "pitch", "roll", "lean"), np.degrees(np.append(pose.head, pose.lean))),
        "gaze": named("xy", np.degrees(pose.gaze)),
        "signs": named(SIGNS, pose.signs),
    }


def write_picture(rig: Rig, rig_pose: RigPose, size: tuple[int, int], path: Path) -> None:
    from emoticon_app.render.headless import Studio  # `pose --json` works without OpenGL

    with Studio([rig], size) as studio:
        save_picture(studio.picture([rig_pose]), path)
