"""Moves the camera, and fades the lights, the backdrops and the blackout. It counts in ticks."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from emoticon_app.channels.events import STAGE_PARTS, Action, Event, Restage, StagePart
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.easing import smoothstep
from emoticon_app.errors import EmoticonError
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.staging.settings import Framing, Look, Staging
from emoticon_app.performance.staging.state import Shares, StageState
from emoticon_app.tables import validated

_MOST_SHARES = 4


class _Fade:
    """Named values on their way to others, easing in and out. A name that is left out is 0."""

    def __init__(self, values: Mapping[str, float]) -> None:
        self.now = self._start = self._end = values
        self._ticks = self._done = 0

    @property
    def moving(self) -> bool:
        return self._done < self._ticks

    def aim(self, end: Mapping[str, float], seconds: float, start: Mapping[str, float] | None = None) -> None:
        self._start, self._end, self._done = start or self.now, end, 0
        self._ticks = 1 if self._start == end else max(to_ticks(seconds), 1)

    def advance(self) -> None:
        if self.moving:
            self._done += 1
            gone = self._done / self._ticks
            share, start, end = smoothstep(gone), self._start, self._end
            between = {name: start.get(name, 0) * (1 - share) + end.get(name, 0) * share for name in {**start, **end}}
            self.now = between if self.moving else end


def _values_of(framing: Framing) -> dict[str, float]:
    """The size of the view rather than the zoom, so that what the camera closes in on travels in a straight line."""
    return framing._asdict() | {"zoom": 1 / framing.zoom}


def _largest(shares: Mapping[str, float]) -> Shares:
    """A drum roll on the pads must not pile up pictures to draw."""
    kept = sorted(shares.items(), key=lambda each: -each[1])[:_MOST_SHARES]
    total = sum(share for _, share in kept)
    return tuple((name, share / total) for name, share in kept)


class Director:
    def __init__(self, staging: Staging, start: Mapping[str, Any] | None, complain: Callable[[str], object]) -> None:
        self._staging, self._complain = staging, complain
        self.state = usual = StageState()
        self._camera, self._dark = _Fade(_values_of(usual.framing)), _Fade({"dark": 0.0})
        self._shares = {"light": _Fade(dict(usual.lights)), "backdrop": _Fade(dict(usual.backdrops))}
        self._fades = (self._camera, self._dark, *self._shares.values())
        try:
            look = validated(Look, start) if start else staging.opening
        except EmoticonError as error:
            complain(f"The staging could not be brought back, so it is as the show opens: {error}")
            look = staging.opening
        for part in STAGE_PARTS:
            self._change(part, getattr(look, part), 0)
        self._black_out(look.blackout, 0)
        self.step((), ())

    @property
    def moving(self) -> bool:
        return any(fade.moving for fade in self._fades)

    def use(self, staging: Staging) -> None:
        """The camera follows a shot that is framed anew while it is on. One that is deleted holds until the next."""
        before, self._staging, shot = self._staging, staging, self.state.shot
        if (now := staging.all_shots.get(shot)) and now != before.all_shots.get(shot):
            self._change("shot", shot, staging.fade)

    def lengths(self, cues: Sequence[Cue]) -> dict[str, int]:
        """Ticks, by id, of the staging of those that state no fade and that another waits for."""
        lengths = {}
        for cue in cues:
            if cue.fade is None and cue.follow == "end":
                times = [self._seconds(part, name) for part in STAGE_PARTS if (name := getattr(cue, part))]
                lengths[cue.id] = to_ticks(max([*times, self._staging.fade * (cue.blackout is not None)]))
        return lengths

    def step(self, events: Sequence[Event], started: Sequence[Cue]) -> StageState:
        for cue in started:
            # The lights come up on a stage that is already set.
            unseen = cue.blackout is False and self.state.darkness == 1
            for part in STAGE_PARTS:
                if name := getattr(cue, part):
                    self._change(part, name, 0 if unseen else cue.fade)
            if cue.blackout is not None:
                self._black_out(cue.blackout, cue.fade)
        for event in events:
            match event:
                case Restage(part, name, seconds):
                    self._change(part, name, seconds)
                case Action("blackout"):
                    self._black_out(not self.state.blackout, None)
                case Action("blackout.on" | "blackout.off" as name) if (name == "blackout.on") != self.state.blackout:
                    self._black_out(not self.state.blackout, None)
        if self.moving:
            for fade in self._fades:
                fade.advance()
            self.state = self.state._replace(
                framing=Framing(**{**self._camera.now, "zoom": 1 / self._camera.now["zoom"]}),
                lights=_largest(self._shares["light"].now),
                backdrops=_largest(self._shares["backdrop"].now),
                darkness=self._dark.now["dark"],
            )
        return self.state

    def _seconds(self, part: StagePart, name: str) -> float:
        shot = self._staging.all_shots.get(self._staging.find(part, name) or "") if part == "shot" else None
        return self._staging.fade if shot is None or shot.move is None else shot.move

    def _change(self, part: StagePart, name: str, seconds: float | None) -> None:
        if (found := self._staging.find(part, name)) is None:
            self._complain(f"The show has no {part} {name!r}, so the {part} stays as it is.")
            return
        seconds = self._seconds(part, found) if seconds is None else seconds
        asked: dict[str, Any] = {part: found}
        self.state = self.state._replace(**asked)
        if part == "shot":
            end, now = _values_of(self._staging.all_shots[found].framing), self._camera.now
            turns = round((end["yaw"] - now["yaw"]) / 360)  # the shorter way round
            self._camera.aim(end, seconds, {**now, "yaw": now["yaw"] + 360 * turns})
        else:
            self._shares[part].aim({found: 1.0}, seconds)

    def _black_out(self, on: bool, seconds: float | None) -> None:
        self.state = self.state._replace(blackout=on)
        self._dark.aim({"dark": float(on)}, self._staging.fade if seconds is None else seconds)
