"""Where the staging stands on one tick."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from emoticon_app.performance.staging.moods import USUAL_MOOD
from emoticon_app.performance.staging.settings import USUAL_BACKDROP, USUAL_SHOT, Framing

Shares = tuple[tuple[str, float], ...]  # they add up to 1


class StageState(NamedTuple):
    # What was asked for last, by id.
    shot: str = USUAL_SHOT
    light: str = USUAL_MOOD
    backdrop: str = USUAL_BACKDROP
    blackout: bool = False
    # What is seen, on the way there.
    framing: Framing = Framing()
    lights: Shares = ((USUAL_MOOD, 1.0),)
    backdrops: Shares = ((USUAL_BACKDROP, 1.0),)
    darkness: float = 0.0

    @property
    def targets(self) -> tuple[str, ...]:
        """Those whose pads are lit."""
        blackout = ("blackout", "blackout.on") if self.blackout else ("blackout.off",)
        return f"shot.{self.shot}", f"light.{self.light}", f"backdrop.{self.backdrop}", *blackout

    def stored(self) -> dict[str, Any]:
        """Plain data for `Setup.start_staging`. A change that is under way starts again at its end."""
        return {"shot": self.shot, "light": self.light, "backdrop": self.backdrop, "blackout": self.blackout}


@lru_cache(1)
def packed_state(state: StageState) -> bytes:
    return json.dumps(state, ensure_ascii=False).encode()


@lru_cache(1)
def unpacked_state(data: bytes) -> StageState:
    shot, light, backdrop, blackout, framing, *shares, darkness = json.loads(data)
    lights, backdrops = (tuple(map(tuple, each)) for each in shares)
    return StageState(shot, light, backdrop, blackout, Framing(*framing), lights, backdrops, darkness)
