"""GO, the list, and the buttons that change it."""

from functools import cached_property, partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QVBoxLayout

from emoticon_app.channels.targets import CUE_ID
from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.performance.cue_words import character_title, title_of
from emoticon_app.ui.panels.cues.choosing import choose_for_cue
from emoticon_app.ui.panels.cues.cue_list import CueList
from emoticon_app.ui.panels.cues.settings import CueSettings
from emoticon_app.ui.panels.cues.standby import Standby
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import button, note, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import ALERT
from emoticon_app.workspace.show.cues import Cues


class CuePanel(Panel):
    inspecting_changed = Signal(bool)

    def __init__(self, cues: Cues, actions: Actions) -> None:
        super().__init__()
        self._cues, self._actions = cues, actions
        self.standby, self.list, self.trouble = Standby(cues, actions), CueList(cues), note()
        self.trouble.setStyleSheet(f"color: {ALERT}")
        self.trouble.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.trouble.setMaximumHeight(34)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._pop_up)
        self.add = button("Add", cues.add, "Keeps the face as it is now as a new cue, after the highlighted one")
        self.edit = button("Edit", self._tell_inspecting, "Shows all that the highlighted cue does")
        self.edit.setCheckable(True)
        self.list.doubleClicked.connect(lambda: self.edit.setChecked(True))
        self.edit.toggled.connect(self._tell_inspecting)
        self.delete, self.more = button("Delete", cues.delete), QToolButton()
        self.more.setText("More…")
        self.more.clicked.connect(lambda: self._menu().popup(self.more.mapToGlobal(self.more.rect().bottomLeft())))
        bar, layout = row_of_widgets(self.add, self.edit, self.delete, self.more, spacing=3), QVBoxLayout(self)
        bar.addStretch()
        for name in ("cue.previous", "random"):
            bar.addWidget(actions.button(name))
        layout.setContentsMargins(6, 6, 6, 4)
        layout.setSpacing(4)
        for widget in (self.standby, self.list, self.trouble):
            layout.addWidget(widget)
        layout.addLayout(bar)
        self.follow(self._show, cues.changed, cues.fired, cues.chose, cues.checked)
        self.follow(self.standby.show_timing, cues.timed)

    @cached_property
    def settings(self) -> CueSettings:
        return CueSettings(self._cues.show, self)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._tell_inspecting()

    def _tell_inspecting(self) -> None:
        self.inspecting_changed.emit(self.in_view and self.edit.isChecked())

    def _show(self) -> None:
        cues = self._cues
        self.standby.show_cue()
        self.list.refresh()
        self.edit.setEnabled(bool(cues.all) or self.edit.isChecked())
        self.delete.setEnabled(bool(cues.find(cues.chosen_id)))
        # The highlighted cue's own trouble first.
        failing = sorted((cue for cue in cues.all if cue.id in cues.problems), key=lambda cue: cue.id != cues.chosen_id)
        lines = [*cues.warnings, *(f"{title_of(cue)}: {cues.problems[cue.id]}" for cue in failing[:1])]
        self.trouble.setText("\n".join(lines) + f" (and {len(failing) - 1} more)" * (len(failing) > 1))
        self.trouble.setVisible(bool(lines))

    def _menu(self) -> QMenu:
        menu, cues = QMenu(self), self._cues
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for kind in ("take", "sound"):
            menu.addAction(f"Add a {kind}…", guarded(self, partial(self._add_file, kind)))
        gestures, characters = menu.addMenu("Add a gesture"), menu.addMenu("Add a change of character")
        for name, title in cues.gestures.items():
            gestures.addAction(title.replace("&", "&&"), guarded(self, partial(cues.add_other, title, gesture=name)))
        for rig in bundled_rigs():
            title = character_title(rig)
            characters.addAction(title, guarded(self, partial(cues.add_other, title, character=rig)))
        characters.addAction("Choose a rig…", guarded(self, partial(self._add_file, "character")))
        menu.addAction("Add a stop for takes and sounds", guarded(self, partial(cues.add_other, "Stop", stops=True)))
        menu.addAction("Add an empty cue", guarded(self, partial(cues.add_other, "New cue")))
        menu.addSeparator()
        menu.addAction("Sound output, delay and GO guard…", lambda: self.settings.look_and_show())
        return menu

    def _add_file(self, kind: str) -> None:
        self._cues.add_files([choose_for_cue(self, kind)])

    def _pop_up(self, at: QPoint) -> None:
        if cue := self.list.cue_at(at):
            cues, place = self._cues, self._cues.all.index(cue)
            self._actions.pop_up(
                self.list.viewport(),
                at,
                [CUE_ID + cue.id],
                ("Fire it now", partial(cues.fire, cue.id)),
                ("Update it from the face", partial(cues.update, cue.id)),
                ("Move it up", partial(cues.move_before, cue.id, max(place - 1, 0))),
                ("Move it down", partial(cues.move_before, cue.id, place + 2)),
            )
