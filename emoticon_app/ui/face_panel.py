"""The centre of the window: the face, with Plutchik's name for what it shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.emotion.plutchik import FAINTEST_NAMED, name_mix
from emoticon_app.facs.pose import Pose
from emoticon_app.offline.actor import Actor
from emoticon_app.render.headless import NO_OPENGL
from emoticon_app.render.quality import QUALITIES
from emoticon_app.rig.retarget import retarget
from emoticon_app.ui.dialogs import window_settings
from emoticon_app.ui.face_view import FaceView, opengl_available
from emoticon_app.ui.theme import COLOURS, DIM, TEXT


class FacePanel(QWidget):
    def __init__(self, actor: Actor) -> None:
        super().__init__()
        self.character = actor.character
        self.view = FaceView(actor.morpher) if opengl_available() else None
        self.caption = QLabel(textFormat=Qt.TextFormat.RichText, margin=12, alignment=Qt.AlignmentFlag.AlignTop)
        self.caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.caption.setFixedSize(240, 130)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        excuse = f"The face cannot be drawn. {NO_OPENGL}\n\nPlaying, recording and exporting keyframes still work."
        layout.addWidget(self.view or QLabel(excuse, wordWrap=True, margin=40), 0, 0)
        layout.addWidget(self.caption, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        stored = str(window_settings().value("quality"))
        self.choose_quality(stored if stored in QUALITIES else None)

    def choose_quality(self, name: str | None) -> None:
        self.quality = name
        window_settings().setValue("quality", name or "automatic")
        if self.view:
            self.view.set_quality(name)

    def show_actor(self, actor: Actor) -> None:
        self.character = actor.character
        if self.view:
            self.view.show_rig(actor.morpher)

    def show_pose(self, pose: Pose) -> None:
        if self.view:
            self.view.show_weights(retarget(pose, self.character.mapping))
        strengths = pose.emotions.tolist()
        name = "sleepiness" if pose.sleepy > max(*strengths, FAINTEST_NAMED) else name_mix(strengths)
        strongest = sorted(zip(strengths, EMOTIONS, strict=True), reverse=True)[:3]
        parts = "".join(
            f'<br><span style="color:{COLOURS[emotion]}">{emotion}</span>'
            for strength, emotion in strongest
            if strength >= FAINTEST_NAMED
        )
        self.caption.setText(
            f'<span style="font-size:22px; color:{TEXT if name != "neutral" else DIM}">{name}</span>{parts}'
        )
