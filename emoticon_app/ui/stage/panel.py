"""The Staging panel: shots, moods, backdrops, the blackout, and the stage window."""

from functools import partial
from typing import Any

from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QColorDialog, QGridLayout, QPushButton, QVBoxLayout

from emoticon_app.channels.events import STAGE_PARTS
from emoticon_app.ui.stage.look_list import LookList
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.file_dialog import run_dialog
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets, titled
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.stage.stage_manager import StageManager

_SECONDS = (0, 600, 0.1)
_SAVING = "Keeps your view as a new shot. Drag on the face to orbit, scroll to zoom, and Shift+drag to pan"


class StagingPanel(Panel):
    def __init__(self, staging: StageManager, actions: Actions) -> None:
        super().__init__()
        self._staging = staging
        self.lists = {part: LookList(part, staging, actions) for part in STAGE_PARTS}
        self.buttons: dict[str, QPushButton] = {}
        self.form = Form()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 6, 4)
        layout.setSpacing(4)
        layout.addLayout(self._columns(actions), 1)
        self._add_stage_rows(actions)
        layout.addLayout(self.form)
        for each in self.lists.values():
            each.currentRowChanged.connect(self._show_chosen)
        self.follow(self._show, staging.changed, staging.taken)

    def _columns(self, actions: Actions) -> QGridLayout:
        staging, (shots, lights, backdrops) = self._staging, self.lists.values()
        rows: list[list[list[tuple[str, str, Any, str]]]] = [
            [
                [("shot.take", "Take", shots.take, "Moves the audience's camera there"),
                 ("shot.cut", "Cut", partial(shots.take, 0), "At once"),
                 ("shot.view", "View", lambda: staging.view_shot(shots.needed()), "In your preview alone")],
                [("shot.save", "Save", lambda: shots.choose(staging.save_shot()), _SAVING),
                 ("shot.update", "Update", lambda: staging.update_shot(shots.chosen), "Gives this shot your view"),
                 ("shot.rename", "Rename", shots.rename, ""),
                 ("shot.delete", "Delete", shots.delete, "")],
            ],
            [[("light.take", "Take", lights.take, "Fades to this mood")]],
            [
                [("backdrop.take", "Take", backdrops.take, "Crossfades to this backdrop"),
                 ("backdrop.rename", "Rename", backdrops.rename, ""),
                 ("backdrop.delete", "Delete", backdrops.delete, "")],
                [("colour", "Add colour…", lambda: backdrops.choose(staging.add_colour(self._colour())), ""),
                 ("picture", "Add picture…", lambda: backdrops.choose(staging.add_picture()), "")],
            ],
        ]  # fmt: skip
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        self.setStyleSheet("QPushButton { padding: 3px 4px; }")
        for column, (title, looks) in enumerate(zip(("Shots", "Light", "Backdrops"), self.lists.values(), strict=True)):
            grid.addWidget(note(title), 0, column)
            grid.addWidget(looks, 1, column)
            for row, specs in enumerate(rows[column], 2):
                made = {name: button(text, run, tip) for name, text, run, tip in specs}
                self.buttons |= made
                grid.addLayout(row_of_widgets(*made.values(), spacing=2), row, column)
        self.buttons["blackout"] = blackout = button("Blackout", actions["blackout"].trigger, "Or back (Ctrl+B)")
        blackout.setCheckable(True)
        actions.offer(blackout, ["blackout", "blackout.on", "blackout.off"])
        grid.addWidget(blackout, 3, 1)
        grid.setRowStretch(1, 1)
        return grid

    def _add_stage_rows(self, actions: Actions) -> None:
        staging, form, shots = self._staging, self.form, self.lists["shot"]
        move = form.number(
            "Move", _SECONDS, self._move, lambda time: staging.edit("shot", shots.chosen, move=time), " s"
        )
        move.setPrefix("This shot: ")
        move.setToolTip("How long the camera takes to get to the chosen shot. 0 cuts.")
        fade = form.number("Fade", _SECONDS, lambda: staging.stage.fade, lambda time: staging.change(fade=time), " s")
        fade.setPrefix("The rest: ")
        fade.setToolTip("For lights, backdrops, the blackout, and shots with no time of their own")
        tip = "The show will open with the shot, light, backdrop and blackout that are on now"
        self.buttons["opening"] = form.fields["Opening"] = button("Keep as opening", staging.keep_as_opening, tip)
        form.addRow(self.buttons["opening"])
        form.join("Times", "Move", "Fade", "Opening")
        plain = "For the backdrop Plain"
        form.addRow(
            "Stage window",
            row_of_widgets(
                button("Open", actions["stage.open"].trigger, "A clean picture for a projector or OBS"),
                button("Close", actions["stage.close"].trigger),
                button("Colour…", lambda: staging.change(colour=self._colour(), image=None, transparent=False), plain),
                button("Image…", lambda: staging.change(image=str(staging.choose_picture())), plain),
            ),
        )
        screens = lambda: {None: "This one"} | titled(screen.name() for screen in QGuiApplication.screens())  # noqa: E731
        form.choice("Screen", screens, lambda: staging.stage.screen, lambda name: staging.change(screen=name))
        form.check("Full screen", lambda: staging.stage.full_screen, lambda on: staging.change(full_screen=on))
        form.check("Transparent", lambda: staging.stage.transparent, lambda on: staging.change(transparent=on))
        form.join("On", "Screen", "Full screen", "Transparent")

    def _move(self) -> float:
        stage = self._staging.stage
        shot = stage.all_shots.get(self.lists["shot"].chosen)
        return stage.fade if shot is None or shot.move is None else shot.move

    def _colour(self) -> str:
        run_dialog(dialog := QColorDialog(QColor(self._staging.stage.colour), self))
        return dialog.selectedColor().name()

    def _show(self) -> None:
        for each in self.lists.values():
            each.refresh()
        self.buttons["blackout"].setChecked(self._staging.state.blackout)
        self._show_chosen()

    def _show_chosen(self) -> None:
        own = {part: self._staging.is_own(part, each.chosen) for part, each in self.lists.items()}
        for name in ("shot.update", "shot.rename", "shot.delete", "backdrop.rename", "backdrop.delete"):
            self.buttons[name].setEnabled(own["shot" if name.startswith("shot") else "backdrop"])
        self.form.fields["Move"].setEnabled(own["shot"])
        self.form.refresh()
