"""The gestures on the pads: playing them, putting them on a take, and keeping the user's own."""

from functools import partial

from psygnal import Signal

from emoticon_app.channels.events import PlayGesture, ReleaseGesture
from emoticon_app.channels.targets import GESTURE
from emoticon_app.errors import EmoticonError
from emoticon_app.gestures.firing import Gesture
from emoticon_app.gestures.keeping import gesture_of
from emoticon_app.gestures.table import SHORTCUTS, GestureTable, load_gestures, name_for, own_path, own_paths
from emoticon_app.performance.placed_gestures import gesture_clip, with_gesture
from emoticon_app.table_files import write_table
from emoticon_app.workspace.base.file_states import content_of, put_content
from emoticon_app.workspace.base.history import Change
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.takes.editor import Editor


class Gestures:
    changed = Signal()

    def __init__(self, services: Services, editor: Editor, console: Console) -> None:
        self._engine, self._history, self._user = services.engine, services.history, services.user
        self._editor, self.console = editor, console
        self._last: str | None = None
        self._playing: tuple[str, ...] = ()
        console.moved.connect(self._note_last)

    @property
    def tables(self) -> dict[str, GestureTable]:
        return self._engine.setup.gestures

    @property
    def shortcuts(self) -> dict[str, str]:
        """From a key to its gesture. Of two that want one key, the user's has it."""
        return {table.shortcut: name for name, table in self.tables.items() if table.shortcut}

    def title_of(self, name: str) -> str:
        return self.tables[name].title or name

    def is_own(self, name: str) -> bool:
        return name in own_paths()

    def is_playing(self, name: str) -> bool:
        return bool(self.console.snapshot.focused_level(GESTURE + name))

    def press(self, name: str, holder: str) -> None:
        self._last = name
        self.console.play(PlayGesture(name, holder=holder))
        if self.console.snapshot.shows_take and not self.console.snapshot.mode.records:
            self._user.tell(f"{self.title_of(name)} plays over the take. T puts it at the playhead.")

    def release(self, holder: str) -> None:
        self.console.play(ReleaseGesture(holder))

    def place(self, name: str | None = None) -> None:
        """At the playhead. Without a name, the one that was played last."""
        if (name := name or self._last) is None or name not in self.tables:
            raise EmoticonError("Play a gesture first, on the pads above the timeline.")
        self._editor.takes.check_stopped("put a gesture on the take")
        tick = self._editor.here if self._editor.takes.take else 0
        take, gesture = self._editor.start_take().take, Gesture(name, self.tables[name])
        clip = gesture_clip(take, gesture, tick, None, partner=bool(self.console.role))
        self._editor.apply(f"Add {clip.name}", with_gesture(take, clip, tick))
        self._editor.selection.choose_clip(clip.id)

    def keep(self) -> None:
        """The marked range, or else the whole take."""
        entry, partner = self._editor.takes.required(), bool(self.console.role)
        table = gesture_of(entry.take, self._editor.span, "", partner=partner)
        name = name_for(title := self._user.ask.text("The gesture's name", ""))
        if name in self.tables or self.is_own(name):
            self._user.ask.choice(f"There is a gesture called {name} already.", "Replace it")
        taken = self.shortcuts
        shortcut = next((key for key in (*taken, *SHORTCUTS) if taken.get(key, name) == name), "")
        before = content_of(own_path(name))
        write_table(table.changed(title=title, shortcut=shortcut), own_path(name))
        self._record("Keep a gesture", name, before)
        self._user.tell(f"{title} is on the last pad" + f", and on {shortcut}" * bool(shortcut))

    def delete(self, name: str) -> None:
        before, title = content_of(own_path(name)), self.title_of(name)
        self._write(name, None)
        self._record("Delete a gesture", name, before)
        self._user.tell(f"{title} is deleted. Takes keep what they have of it. Ctrl+Z undoes it.")

    def reload(self) -> None:
        self._engine.change_setup(gestures=load_gestures())
        self.changed.emit()

    def _note_last(self) -> None:
        """Controllers play them too."""
        before, self._playing = self._playing, self.console.snapshot.gestures
        if new := [target for target in self._playing if target not in before]:
            self._last = new[-1].rpartition(".")[2]

    def _record(self, title: str, name: str, before: bytes | None) -> None:
        after = content_of(own_path(name))
        self._history.record(title, Change(GESTURE + name, partial(self._write, name), before, after))
        self.reload()

    def _write(self, name: str, content: bytes | None) -> None:
        put_content(own_path(name), content)
        self.reload()
