"""The centre of the window: the cast, with Plutchik's name for what the face shows."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.emotion.plutchik import FAINTEST_NAMED, name_mix
from emoticon_app.facs.pose import Pose
from emoticon_app.formats.character import Character
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.offline.actor import Actor
from emoticon_app.render.headless import NO_OPENGL
from emoticon_app.render.quality import QUALITIES
from emoticon_app.rig.staging import View, figures_of
from emoticon_app.ui.dialogs import window_settings
from emoticon_app.ui.face_view import FaceView, opengl_available
from emoticon_app.ui.theme import ALERT, COLOURS, DIM, TEXT


class FacePanel(QWidget):
    def __init__(self, actors: Sequence[Actor]) -> None:
        super().__init__()
        self.actors = list(actors)
        self.view = FaceView([actor.morpher for actor in actors]) if opengl_available() else None
        self.caption = QLabel(textFormat=Qt.TextFormat.RichText, margin=12, alignment=Qt.AlignmentFlag.AlignTop)
        self.caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.caption.setFixedSize(240, 150)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        excuse = f"The face cannot be drawn. {NO_OPENGL}\n\nPlaying, recording and exporting keyframes still work."
        layout.addWidget(self.view or QLabel(excuse, wordWrap=True, margin=40), 0, 0)
        layout.addWidget(self.caption, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        stored = str(window_settings().value("quality"))
        self.choose_quality(stored if stored in QUALITIES else None)

    @property
    def characters(self) -> list[Character]:
        return [actor.character for actor in self.actors]

    def choose_quality(self, name: str | None) -> None:
        self.quality = name
        window_settings().setValue("quality", name or "automatic")
        if self.view:
            self.view.set_quality(name)

    def show_actors(self, actors: Sequence[Actor]) -> None:
        self.actors = list(actors)
        if self.view:
            self.view.show_rigs([actor.morpher for actor in actors])

    def show_poses(self, poses: Sequence[Pose], view: View, snapshot: Snapshot, role: int) -> None:
        if self.view:
            self.view.show_figures(figures_of(poses, [character.mapping for character in self.characters], view), view)
        strengths = poses[role].emotions.tolist()
        name = "sleepiness" if poses[role].sleepy > max(*strengths, FAINTEST_NAMED) else name_mix(strengths)
        lines = [f'<span style="font-size:22px; color:{TEXT if name != "neutral" else DIM}">{name}</span>']
        strongest = sorted(zip(strengths, EMOTIONS, strict=True), reverse=True)[:3]
        lines += [
            f'<span style="color:{COLOURS[each]}">{each}</span>'
            for strength, each in strongest
            if strength >= FAINTEST_NAMED and each != name
        ]
        if len(poses) > 1:
            lines.insert(0, f'<span style="color:{DIM}">playing the {("lead", "partner")[role]}</span>')
        if snapshot.countdown:
            lines = [f'<span style="font-size:72px; color:{ALERT}">{math.ceil(snapshot.countdown / TICK_RATE)}</span>']
        self.caption.setText("<br>".join(lines))
