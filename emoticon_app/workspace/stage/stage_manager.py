"""The show's shots and backdrops, what the audience sees of them, and where the performer's own preview looks."""

import math
from pathlib import Path
from typing import Any

from psygnal import Signal

from emoticon_app.channels.events import STAGE_PARTS, Action, Restage, StagePart
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.backdrop_file import PICTURES, fault_in_picture
from emoticon_app.live.cue_staging import cued_backdrops, uses_moods
from emoticon_app.live.show import Stage
from emoticon_app.performance.cues import new_cue_id
from emoticon_app.performance.staging.settings import Framing, Look, Named, word_for
from emoticon_app.performance.staging.state import StageState
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.open_show import OpenShow

_ROUNDING = 2e-3  # of a shot that is saved


class StageManager:
    moved = Signal()  # the audience's picture, or the preview's camera
    taken = Signal()  # another shot, light or backdrop is on, or the blackout has changed

    def __init__(self, services: Services, show: OpenShow) -> None:
        self._engine, self._user, self._show = services.engine, services.user, show
        self.changed = show.changed
        self.state = StageState()
        self._own: Framing | None = None
        show.opened.connect(self._open)

    @property
    def stage(self) -> Stage:
        return self._show.now.stage

    @property
    def has_moods(self) -> bool:
        return uses_moods(self._show.now)

    @property
    def cued_backdrops(self) -> frozenset[str]:
        return cued_backdrops(self._show.now)

    @property
    def preview(self) -> Framing:
        return self._own or self.state.framing

    @property
    def on_shot(self) -> bool:
        """Whether the preview follows the audience's camera."""
        return self._own is None

    def follow(self, now: StageState) -> None:
        before, self.state = self.state, now
        if now != before:
            if self._own and math.dist(self._own, now.framing) < _ROUNDING:
                self._own = None
            self.moved.emit()
        if now.stored() != before.stored():
            self.taken.emit()

    def look_from(self, framing: Framing | None) -> None:
        """Moves the preview alone. None returns it to the audience's shot, which it then follows."""
        self._own = None if framing and math.dist(framing, self.state.framing) < 1e-6 else framing
        self.moved.emit()

    def view_shot(self, shot_id: str) -> None:
        self.look_from(self.stage.all_shots[shot_id].framing)

    def alarm(self, text: str) -> None:
        self._user.alarmed.emit(text)

    def take(self, part: StagePart, name: str, seconds: float | None = None) -> None:
        self._engine.send(Restage(part, name, seconds))

    def change(self, title: str = "Change the stage", **changes: Any) -> None:
        self._show.change(title, stage=self.stage.changed(**changes))

    def keep_as_opening(self) -> None:
        self.change("Set how the show opens", opening=self._engine.snapshot().staging.stored())
        self._user.tell("The show will open with this shot, light and backdrop" + ", in black" * self.state.blackout)

    def save_shot(self) -> str:
        """The preview's framing. Returns its id."""
        return self._add("shot", "Shot", **self._framed())

    def update_shot(self, shot_id: str) -> None:
        self.edit("shot", shot_id, **self._framed())

    def add_colour(self, colour: str) -> str:
        return self._add("backdrop", "Colour", colour=colour)

    def add_picture(self) -> str:
        path = self.choose_picture()
        return self._add("backdrop", path.stem[:36].strip() or "Picture", image=str(path))

    def choose_picture(self) -> Path:
        path = self._user.ask.file("Backdrop", PICTURES).absolute()
        if fault := fault_in_picture(str(path)):
            raise EmoticonError(fault)
        return path

    def is_own(self, part: StagePart, key: str) -> bool:
        """The bundled ones cannot be changed."""
        return any(each.id == key for each in self._own_ones(part))

    def edit(self, part: StagePart, key: str, **changes: Any) -> None:
        self._check_own(part, key)
        if "name" in changes and self.stage.find(part, changes["name"]) not in (None, key):
            raise EmoticonError(f"Another {part} is called {changes['name']} already.")
        edited = [each.changed(**changes) if each.id == key else each for each in self._own_ones(part)]
        self.change(f"Change a {part}", **{f"{part}s": edited})

    def rename(self, part: StagePart, key: str) -> None:
        self._check_own(part, key)
        self.edit(part, key, name=self._user.ask.text(f"The {part}'s name", self.stage.names(part)[key]))

    def delete(self, part: StagePart, key: str) -> None:
        self._check_own(part, key)
        stage = self.stage
        cued = sum(stage.find(part, getattr(cue, part) or "") == key for cue in self._show.now.cues)
        opens = stage.find(part, getattr(stage.opening, part)) == key
        changes = {
            f"{part}s": [each for each in self._own_ones(part) if each.id != key],
            "opening": stage.opening.changed(**{part: getattr(Look(), part)} if opens else {}),
        }
        self._show.change(f"Delete a {part}", stage=stage.changed(**changes))
        if cued:
            cues = "A cue calls" if cued == 1 else f"{cued} cues call"
            self.alarm(f"{cues} for the deleted {part} {stage.names(part)[key]}. Undo brings it back.")

    def _own_ones(self, part: StagePart) -> tuple[Named, ...]:
        return {"shot": self.stage.shots, "backdrop": self.stage.backdrops, "light": ()}[part]

    def _check_own(self, part: StagePart, key: str) -> None:
        if not self.is_own(part, key):
            raise EmoticonError(f"Choose a {part} of your own first.")

    def _add(self, part: StagePart, name: str, **fields: Any) -> str:
        taken = set(map(word_for, self.stage.names(part).values()))
        numbered = [f"{name} {number}" for number in range(1, len(taken) + 2)]
        names = [name, *numbered[1:]] if "image" in fields else numbered
        made = {"name": next((each for each in names if word_for(each) not in taken), name), "id": new_cue_id()}
        self._show.change(
            f"Add a {part}", stage=self.stage.changed(**{f"{part}s": [*self._own_ones(part), made | fields]})
        )
        return made["id"]

    def _framed(self) -> dict[str, float]:
        framing = self.preview._replace(yaw=math.remainder(self.preview.yaw, 360))
        return {name: round(value, 3) for name, value in framing._asdict().items()}

    def _open(self) -> None:
        """A blackout holds from one show to the next."""
        for part in STAGE_PARTS:
            self.take(part, getattr(self.stage.opening, part), 0)
        if self.stage.opening.blackout:
            self._engine.send(Action("blackout.on"))
