"""The show's cue list. Cues are known by their ids, and the chosen one is the one on standby."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from psygnal import Signal

from emoticon_app.channels.events import FireCue, StandBy
from emoticon_app.channels.layout import LEAD
from emoticon_app.channels.names import own_name
from emoticon_app.emotion.plutchik import name_mix
from emoticon_app.errors import EmoticonError
from emoticon_app.files import plain_text
from emoticon_app.formats.media.audio import SOUND_SUFFIXES
from emoticon_app.formats.native.take_file import TAKE_SUFFIX
from emoticon_app.formats.rigs.character import RIG_SUFFIXES
from emoticon_app.live.cue_media import problems_of
from emoticon_app.live.cue_staging import staging_in_words, staging_problems
from emoticon_app.live.guests import missing_cast
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.performance.cue_numbers import number_at
from emoticon_app.performance.cue_words import summary_of, title_of
from emoticon_app.performance.cues import LEFT_TO_THE_HAND, Cue, mix_of
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.cast import Cast
from emoticon_app.workspace.show.cue_media import CueMedia
from emoticon_app.workspace.show.open_show import OpenShow

_KINDS = {TAKE_SUFFIX: "take"} | dict.fromkeys(SOUND_SUFFIXES, "sound") | dict.fromkeys(RIG_SUFFIXES, "character")
_ANSWER_SECONDS = 0.5  # for the engine to stand by the cue that was chosen
_MOST_NAMED = 5


class Cues:
    added = Signal()
    fired = Signal()  # or another stands by
    chose = Signal()
    timed = Signal()  # the guard on GO, or the countdown of a wait
    checked = Signal()  # `problems`, `warnings` or `preparing` may have changed

    def __init__(self, services: Services, show: OpenShow, cast: Cast) -> None:
        self._engine, self._user, self.show, self._cast = services.engine, services.user, show, cast
        self.changed, self.media = show.changed, CueMedia(services, show, cast)
        self.chosen_id = self.current_id = self.standby_id = ""
        self.now = Snapshot()
        self.problems: dict[str, str] = {}  # by cue id: why it will not work
        self.warnings: list[str] = []  # about the show's own cast
        self._told: set[str] = set()
        self._chosen_until = 0.0
        self._gestures = self._engine.setup.gestures
        self.media.changed.connect(self._check)

    @property
    def all(self) -> tuple[Cue, ...]:
        return self.show.now.cues

    @property
    def chosen(self) -> Cue:
        if cue := self.find(self.chosen_id):
            return cue
        raise EmoticonError("Choose a cue first.")

    @property
    def current(self) -> Cue | None:
        return self.find(self.current_id)

    @property
    def standby(self) -> Cue | None:
        return self.find(self.standby_id)

    @property
    def preparing(self) -> bool:
        """Until it ends, `problems` may lack some."""
        return self.media.preparing

    @property
    def verdict(self) -> str:
        """What will not work, if anything."""
        return ". ".join([*self.warnings, *self._problems_in_words()])

    @property
    def gestures(self) -> dict[str, str]:
        """Their titles, by name."""
        return {name: table.title or name for name, table in self._engine.setup.gestures.items()}

    def find(self, cue_id: str) -> Cue | None:
        return next((cue for cue in self.all if cue.id == cue_id), None)

    def summary(self, cue: Cue) -> str:
        return summary_of(cue, staging_in_words(cue, self.show.now.stage))

    def follow(self, now: Snapshot) -> None:
        self._cast.follow(now.character)
        self.media.poll()
        if self._gestures is not self._engine.setup.gestures:
            self._check()
        before, self.now = self.now, now
        if now.standby_id == self.chosen_id or now.cue_id != self.current_id:
            self._chosen_until = 0.0
        if (now.cue_id, now.standby_id) != (self.current_id, self.standby_id):
            self.current_id, self.standby_id = now.cue_id, now.standby_id
            self.fired.emit()
        if now.standby_id != self.chosen_id and time.monotonic() > self._chosen_until:
            self.chosen_id = now.standby_id
            self.chose.emit()
        if any(getattr(now, name) != getattr(before, name) for name in ("go_guarded", "go_refusals", "next_start")):
            self.timed.emit()

    def stand_by(self, cue_id: str) -> None:
        self._engine.send(StandBy(cue_id, by_id=True))
        self.chosen_id, self._chosen_until = cue_id, time.monotonic() + _ANSWER_SECONDS
        self.chose.emit()

    def fire(self, cue_id: str) -> None:
        self._engine.send(FireCue(cue_id, by_id=True))

    def add(self) -> None:
        """The face as it is now."""
        face = evaluate(self._engine.snapshot().channels[LEAD], self._engine.setup.recipe)
        self._insert([Cue(name=name_mix(face.emotions.tolist()), mix=_without_hands(self._mix()), sets="face")])

    def add_other(self, name: str, **fields: Any) -> None:
        """One that leaves the face alone."""
        self._insert([_leaving_the_face(name, **fields)])

    def add_files(self, paths: Sequence[Path], place: int | None = None) -> None:
        for path in paths:
            if path.suffix.lower() not in _KINDS:
                raise EmoticonError(f"{path.name}: a cue plays a take ({TAKE_SUFFIX}), a sound or a rig")
        made = [_leaving_the_face(path.stem, **{_KINDS[path.suffix.lower()]: str(path.resolve())}) for path in paths]
        self._insert(made, place)

    def edit(self, cue_id: str, **changes: Any) -> None:
        cue = self._required(cue_id)
        edited = cue.changed(**changes)
        if edited.sets == "face" != cue.sets:
            edited = edited.changed(mix=_without_hands(edited.mix))
        for other in self.all if edited.number not in ("", cue.number) else ():
            if other is not cue and other.number.casefold() == edited.number.casefold():
                raise EmoticonError(f"{title_of(other)} has that number already.")
        self._use("Change cue", [edited if each is cue else each for each in self.all])

    def update(self, cue_id: str) -> None:
        """Takes the levels from the face as it is now. A cue for some channels keeps to those."""
        cue, mix, now = self._required(cue_id), self._mix(), self._engine.snapshot()
        if cue.sets == "named" and cue.mix:
            mix = {name: round(float(now.layout.value(now.posed, name)), 3) for name in cue.mix}
        self.edit(cue.id, mix=_without_hands(mix) if cue.sets == "face" else mix)

    def move_before(self, cue_id: str, place: int) -> None:
        """It keeps its number."""
        before, after = ([cue for cue in part if cue.id != cue_id] for part in (self.all[:place], self.all[place:]))
        self._use("Move cue", [*before, *(cue for cue in self.all if cue.id == cue_id), *after])
        self.stand_by(cue_id)

    def delete(self) -> None:
        chosen = self.chosen
        self._use("Delete cue", [cue for cue in self.all if cue is not chosen])

    def _required(self, cue_id: str) -> Cue:
        if cue := self.find(cue_id):
            return cue
        raise EmoticonError("That cue has been deleted.")

    def _insert(self, made: Sequence[Cue], place: int | None = None) -> None:
        """Without a place, after the chosen cue."""
        cues = list(self.all)
        if place is None:
            place = next((at for at, cue in enumerate(cues, 1) if cue.id == self.chosen_id), len(cues))
        for at, cue in enumerate(made, place):
            cues.insert(at, cue.changed(number=number_at(cues, at)))
        self._use("Add cue", cues)
        self.stand_by(made[-1].id)
        self.added.emit()

    def _check(self) -> None:
        self._gestures = self._engine.setup.gestures
        self.problems = staging_problems(self.show.now, problems_of(self.all, self.media.failures, self._gestures))
        self.warnings = missing_cast(self.show.now)
        if not self.preparing:
            told, self._told = self._told, {*self.problems.values(), *self.warnings}
            if self._told - told:
                self._user.alarmed.emit(self.verdict)
        self.checked.emit()

    def _problems_in_words(self) -> list[str]:
        failing = [cue for cue in self.all if cue.id in self.problems]
        if len(failing) <= 1:
            return [f"{title_of(cue)} will not work: {self.problems[cue.id]}" for cue in failing]
        named = ", ".join(cue.number or cue.name for cue in failing[:_MOST_NAMED]) + "…" * (len(failing) > _MOST_NAMED)
        return [f"{len(failing)} cues will not work: {named}. The Cues panel says why"]

    def _mix(self) -> dict[str, float]:
        snapshot = self._engine.snapshot()
        return mix_of(snapshot.posed, snapshot.layout)

    def _use(self, title: str, cues: Sequence[Cue]) -> None:
        self.show.change(title, cues=cues)


def _leaving_the_face(name: str, **fields: Any) -> Cue:
    return Cue(name=plain_text(name)[:200], sets="named").changed(**fields)


def _without_hands(mix: dict[str, float]) -> dict[str, float]:
    return {name: value for name, value in mix.items() if own_name(name) not in LEFT_TO_THE_HAND}
