"""The centre of the window: the cast, with Plutchik's name for what the face shows."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from emoticon_app.channels.names import EMOTIONS, PARTNER
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.emotion.plutchik import DYADS, FAINTEST_NAMED, name_mix
from emoticon_app.render.headless import NO_OPENGL
from emoticon_app.render.quality import QUALITIES
from emoticon_app.rig.staging import rig_poses_of
from emoticon_app.ui.widgets.face_view import FaceView, opengl_available
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.settings import window_settings
from emoticon_app.ui.widgets.theme import ALERT, COLOURS, DIM, TEXT
from emoticon_app.workspace.console import Console


def _excuse() -> QLabel:
    text = (
        f"The face cannot be drawn. {NO_OPENGL}\n\nPlaying, recording, streaming and exporting keyframes still work."
        " Help > Copy diagnostics says what this computer offers."
    )
    return QLabel(text, wordWrap=True, margin=40, textInteractionFlags=Qt.TextInteractionFlag.TextSelectableByMouse)


class FacePanel(Panel):
    quality_chosen = Signal()

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console
        self.view = FaceView([actor.morpher for actor in console.cast.actors]) if opengl_available() else None
        self.caption = QLabel(textFormat=Qt.TextFormat.RichText, margin=12, alignment=Qt.AlignmentFlag.AlignTop)
        self.caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.caption.setFixedSize(240, 150)
        self._row, layout = QHBoxLayout(self), QGridLayout()
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        self._row.addLayout(layout, 3)
        self._foot = QVBoxLayout()
        layout.addWidget(self.view or _excuse(), 0, 0)
        layout.addWidget(self.caption, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        layout.addLayout(self._foot, 0, 0)
        self._foot.addStretch()
        stored = str(window_settings().value("quality"))
        self.choose_quality(stored if stored in QUALITIES else None)
        self.follow(self._show, console.moved)
        self.set_in_view(True)

    def lay_over_foot(self, widget: QWidget, *, at_the_right: bool = False) -> None:
        """Below those before it. Show mode's alarms cover the top."""
        self._foot.addWidget(widget, 0, Qt.AlignmentFlag.AlignRight if at_the_right else Qt.AlignmentFlag(0))

    def put_beside(self, widget: QWidget) -> None:
        """While it is visible, it has two fifths of the width."""
        self._row.addWidget(widget, 2)

    def choose_quality(self, name: str | None) -> None:
        self.quality = name
        window_settings().setValue("quality", name or "automatic")
        if self.view:
            self.view.set_quality(name)
        self.quality_chosen.emit()

    def _show(self) -> None:
        console, cast = self._console, self._console.cast
        poses, role, snapshot = console.poses, console.role, console.snapshot
        if self.view:
            self.view.show_rigs([actor.morpher for actor in cast.actors])
            if (
                waiting := [tuple(each.morpher for each in actors) for actors in cast.possible]
            ) != self.view.wings.waiting:
                self.view.wings.waiting = waiting
                self.view.redraw()
            self.view.show_poses(rig_poses_of(poses, [each.mapping for each in cast.characters], cast.view), cast.view)
        strengths = poses[role].emotions.tolist()
        name = "sleepiness" if poses[role].sleepy > max(*strengths, FAINTEST_NAMED) else name_mix(strengths)
        lines = [f'<span style="font-size:22px; color:{TEXT if name != "neutral" else DIM}">{name}</span>']
        strongest = sorted(zip(strengths, EMOTIONS, strict=True), reverse=True)[:3]
        lines += [
            f'<span style="color:{COLOURS[each]}">{each}</span>'
            for strength, each in strongest
            if strength >= FAINTEST_NAMED and each != name
        ]
        if name in DYADS and snapshot.value(PARTNER * role + "fuse") < 0.5:
            lines.append(f'<span style="color:{DIM}">as a sum: raise fuse</span>')
        if len(poses) > 1:
            lines.insert(0, f'<span style="color:{DIM}">playing the {("lead", "partner")[role]}</span>')
        if snapshot.countdown:
            lines = [f'<span style="font-size:72px; color:{ALERT}">{math.ceil(snapshot.countdown / TICK_RATE)}</span>']
        self.caption.setText("<br>".join(lines))
