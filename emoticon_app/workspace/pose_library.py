"""The user's saved poses, with pictures of them on the character that the controls are on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image
from psygnal import Signal

from emoticon_app.channels.layout import LEAD, STANDARD
from emoticon_app.channels.regions import REGIONS
from emoticon_app.channels.sides import mirrored
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.shape_pictures import posed_close_ups
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.retarget import rig_pose_of
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.table_files import write_table
from emoticon_app.tables import read_table, validated
from emoticon_app.workspace.base.file_states import content_of, put_content
from emoticon_app.workspace.base.history import Change
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.posing.stored_pose import LONGEST_NAME, StoredPose, is_in, new_path, pose_paths

_FAINTEST = 0.002


class PoseLibrary:
    changed = Signal()

    def __init__(self, services: Services, console: Console) -> None:
        self._history, self._jobs, self._user = services.history, services.jobs, services.user
        self._console, self._poser = console, console.poser
        self.poses: dict[Path, StoredPose] = {}
        self._pictures: dict[str, Image.Image | None] = {}  # by a pose's values; None while drawn, or without OpenGL
        self._drawn_on: Character | None = None

    def reload(self) -> None:
        found = {}
        for path in pose_paths():
            try:
                found[path] = read_table(StoredPose, path)
            except EmoticonError as error:
                self._user.alarmed.emit(f"{error}. That pose is left out.")
        self.poses = dict(sorted(found.items(), key=lambda each: each[1].name.casefold()))
        self.changed.emit()

    def save(self, part: str) -> Path:
        """The pose at the playhead, with its tweaks."""
        levels = self._poser.levels
        values = {name: levels[name] for name in REGIONS[part]} if part in REGIONS else levels.channels
        kept = {name: round(value, 4) for name, value in values.items() if is_in(part, name) and abs(value) > _FAINTEST}
        name = self._ask_name("")
        if path := self._named(name):
            self._user.ask.choice(f"There is a pose called {name} already.", "Replace it")
        path = path or new_path(name)
        self._change("Save a pose", path, validated(StoredPose, {"name": name, "part": part, "values": kept}))
        return path

    def rename(self, path: Path) -> None:
        pose = self.poses[path]
        if self._named(name := self._ask_name(pose.name)) not in (None, path):
            raise EmoticonError(f"There is a pose called {name} already.")
        self._change("Rename a pose", path, pose.changed(name=name))

    def delete(self, path: Path) -> None:
        self._change("Delete a pose", path, None)

    def blender(self, path: Path, *, mirror: bool = False) -> Callable[[float], None]:
        """It is told how far to go, from the pose that is there now to this one. All of it is one step to undo."""
        pose, poser = self.poses[path], self._poser
        levels, regional = poser.levels, pose.part in REGIONS
        names = [name for name in {**levels.channels, **pose.values} if is_in(pose.part, name)]
        goals = dict.fromkeys(() if regional else names, 0.0)
        for name in names:
            other, sign = mirrored(name) if mirror else (name, 1)
            goals[other] = sign * pose.value_of(name)
        start = {name: levels[name] if regional else levels.channels.get(name, 0) for name in goals}
        put = poser.set_levels if regional else poser.set_channels
        poser.let_go()
        return lambda amount: put({name: start[name] + amount * (goals[name] - start[name]) for name in goals})

    def picture_of(self, path: Path) -> Image.Image | None:
        return self._pictures.get(_look(self.poses[path]))

    def draw(self) -> None:
        """Those that have no picture yet, in a job. `changed` says when they have come."""
        character, recipe = self._console.character, self._console.recipe
        if character is not self._drawn_on:
            self._drawn_on, self._pictures = character, {}
        pictures = self._pictures
        wanted = {_look(pose): pose for pose in self.poses.values() if _look(pose) not in pictures}

        def work(progress: Progress) -> list[Image.Image]:
            try:
                return posed_close_ups(character, [_on(character, each, recipe) for each in wanted.values()], progress)
            except EmoticonError:
                return []  # the names alone can still be chosen from

        def commit(drawn: list[Image.Image]) -> None:
            pictures.update(zip(wanted, drawn, strict=False))
            self.changed.emit()

        if wanted:
            pictures.update(dict.fromkeys(wanted))
            self._jobs.start("", work, commit)

    def _ask_name(self, usual: str) -> str:
        if not 1 <= len(name := self._user.ask.text("The pose's name", usual)) <= LONGEST_NAME:
            raise EmoticonError(f"A pose's name has from 1 to {LONGEST_NAME} characters.")
        return name

    def _named(self, name: str) -> Path | None:
        return next((path for path, pose in self.poses.items() if pose.name.casefold() == name.casefold()), None)

    def _change(self, title: str, path: Path, pose: StoredPose | None) -> None:
        before = content_of(path)
        write_table(pose, path) if pose else put_content(path, None)
        self._history.record(title, Change(path, partial(self._restore, path), before, content_of(path)))
        self._user.tell(f"{title}. Ctrl+Z undoes it.")
        self.reload()

    def _restore(self, path: Path, content: bytes | None) -> None:
        put_content(path, content)
        self.reload()


def _look(pose: StoredPose) -> str:
    return repr(pose.values)


def _on(character: Character, pose: StoredPose, recipe: Recipe) -> RigPose:
    layout = STANDARD.including(pose.values)
    row = layout.rest.copy()
    for name, value in pose.values.items():
        row[layout[name]] = value
    return rig_pose_of(evaluate(row[LEAD], recipe, layout), character.mapping)
