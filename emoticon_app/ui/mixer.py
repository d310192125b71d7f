"""The eight emotion faders and the master."""

from PySide6.QtWidgets import QGridLayout, QWidget

from emoticon_app.channels.events import Emit
from emoticon_app.channels.names import EMOTIONS, INDEX, Floats
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.ui.fader import Fader


class Mixer(QWidget):
    def __init__(self, emit: Emit) -> None:
        super().__init__()
        self.faders = {emotion: Fader(emotion, str(key), emit) for key, emotion in enumerate(EMOTIONS, 1)}
        self.faders["master"] = Fader("master", "", emit)
        layout = QGridLayout(self)
        layout.setContentsMargins(6, 2, 6, 6)
        layout.setSpacing(3)
        for column, fader in enumerate(self.faders.values()):
            layout.addWidget(fader, 0, column)

    def show_state(self, snapshot: Snapshot, emotions: Floats) -> None:
        levels = [*emotions.tolist(), float(snapshot.channels[INDEX["master"]])]
        for (channel, fader), level in zip(self.faders.items(), levels, strict=True):
            fader.show_state(float(snapshot.desk[INDEX[channel]]), level, float(snapshot.ghosts[INDEX[channel]]))
