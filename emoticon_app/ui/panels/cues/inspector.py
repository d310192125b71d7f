"""All that the chosen cue does."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from emoticon_app.channels.durations import seconds_in_words
from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.performance.cue_words import character_title, mix_in_words, parse_mix
from emoticon_app.performance.cues import STARTING_CHARACTER, Cue
from emoticon_app.ui.panels.cues.choosing import choose_for_cue
from emoticon_app.ui.widgets.forms import Form, button
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.show.cues import Cues

_SETS = {"all": "The whole face", "face": "The face but jaw and head", "named": "Only these channels"}
_FOLLOWS = {None: "Waits for GO", "start": "Starts with this one", "end": "Starts when this one ends"}
_SHARES = (5, 7, 5, 4)  # of the width, by column: the levels are the longest to type
_ANOTHER, _NO_CUE = object(), Cue(name="", sets="named")


class CueInspector(Panel):
    def __init__(self, cues: Cues, further: Callable[[str], QWidget] | None = None) -> None:
        """`further` makes one more column of rows, for a cue's id."""
        super().__init__()
        self._cues, self._cue_id, self._make_further = cues, "", further
        self._further: QWidget | None = None
        self._forms = (self._about(), self._face(), self._plays(), self._notes())
        self.fields = {label: field for form in self._forms for label, field in form.fields.items()}
        self._columns = QHBoxLayout()
        self._columns.setSpacing(14)
        for form, share in zip(self._forms[:-1], _SHARES, strict=False):
            self._columns.addLayout(form, share)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 2)
        layout.addLayout(self._columns)
        layout.addLayout(self._forms[-1])
        layout.addStretch()
        self._retry = QTimer(self, singleShot=True, interval=100)
        self._retry.timeout.connect(self._show)
        self.follow(self._show, cues.changed, cues.chose, cues.checked)

    @property
    def _cue(self) -> Cue:
        return self._cues.find(self._cue_id) or _NO_CUE

    def _about(self) -> Form:
        form = Form()
        form.text("Number", "", lambda: self._cue.number, lambda text: self._edit(number=text or "")).setFixedWidth(52)
        form.text("Name", "", lambda: self._cue.name, lambda text: self._edit(name=text or ""))
        form.join("Cue", "Number", "Name")
        form.text(
            "Wait",
            "such as 1.5, 500ms or 0:02",
            lambda: seconds_in_words(self._cue.wait) * bool(self._cue.wait),
            lambda text: self._edit(wait=text or 0),
        ).setToolTip("From GO until the cue starts")
        self._choice(form, "Next cue", "follow", lambda: _FOLLOWS)
        return form

    def _notes(self) -> Form:
        form = Form()
        form.text("Notes", "shown beside GO", lambda: self._cue.notes, lambda text: self._edit(notes=text or ""))
        return form

    def _face(self) -> Form:
        form = Form()
        self._choice(form, "Sets", "sets", lambda: _SETS)
        form.text(
            "Levels",
            "such as joy 80%",
            lambda: mix_in_words(self._cue.mix),
            lambda text: self._edit(mix=parse_mix(text or "")),
        )
        form.fields["Update"] = button(
            "Update", lambda: self._cues.update(self._cue_id), "Takes the levels from the face as it is now"
        )
        form.addRow("", form.fields["Update"])
        form.join("To", "Levels", "Update")
        form.text(
            "Fade",
            "natural",
            lambda: None if self._cue.fade is None else seconds_in_words(self._cue.fade),
            lambda text: self._edit(fade=text),
        ).setToolTip("Of the face, of a take as it comes and goes, and of what the cue stops")
        self._choice(form, "Character", "character", self._characters)
        return form

    def _plays(self) -> Form:
        form = Form()
        self._choice(form, "Gesture", "gesture", self._gestures)
        for kind in ("take", "sound"):
            self._choice(form, kind.capitalize(), kind, partial(self._files, kind))
        form.number(
            "Loudness", (0, 200, 5), lambda: 100 * self._cue.volume, lambda share: self._edit(volume=share / 100), "%"
        )
        form.check("Stop the others", lambda: self._cue.stops, lambda on: self._edit(stops=on)).setToolTip(
            "Fades out the takes and sounds of earlier cues"
        )
        form.join("Volume", "Loudness", "Stop the others")
        return form

    def _choice(self, form: Form, label: str, field: str, options: Callable[[], Mapping[Any, str]]) -> None:
        def put(value: object) -> None:
            self._edit(**{field: str(choose_for_cue(self, field)) if value is _ANOTHER else value})

        form.choice(label, options, lambda: getattr(self._cue, field), put)

    def _gestures(self) -> dict[Any, str]:
        own = self._cue.gesture
        return {None: "None", **({own: f"{own} (missing)"} if own else {}), **self._cues.gestures}

    def _files(self, kind: str) -> dict[object, str]:
        own = getattr(self._cue, kind)
        return {None: "None", **({own: Path(own).name} if own else {}), _ANOTHER: "Choose a file…"}

    def _characters(self) -> dict[Any, str]:
        rigs = {rig: character_title(rig) for rig in (*bundled_rigs(), *self._cues.show.now.guests)}
        return {None: "Stays", STARTING_CHARACTER: "The starting character", **rigs, _ANOTHER: "Choose a rig…"}

    def _edit(self, **changes: Any) -> None:
        self._cues.edit(self._cue_id, **changes)

    def _show(self) -> None:
        if self._cue_id != self._cues.chosen_id:
            self._retry.start() if self._in_use() else self._turn_to(self._cues.chosen_id)
        self.setEnabled(self._cue is not _NO_CUE)
        for form in self._forms:
            form.refresh()
        for field in self.fields.values():
            if isinstance(field, QLineEdit) and not field.hasFocus():
                field.setCursorPosition(0)

    def _in_use(self) -> bool:
        """A GO from a pad must not change the cue under what is being typed or chosen."""
        focused = QApplication.focusWidget()
        typing = isinstance(focused, QLineEdit | QAbstractSpinBox) and self.isAncestorOf(focused)
        # A refused text is back in its field before the window has the focus again.
        typing |= any(isinstance(field, QLineEdit) and field.isModified() for field in self.fields.values())
        asking = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        return self._cue is not _NO_CUE and bool(typing or asking)

    def _turn_to(self, cue_id: str) -> None:
        self._cue_id = cue_id
        if self._further:
            self._further.hide()
            self._further.deleteLater()
        self._further = self._make_further(cue_id) if self._make_further and cue_id else None
        if self._further:
            self._columns.addWidget(self._further, _SHARES[-1])
