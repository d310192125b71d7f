"""Every word of Plutchik's, to pick by name."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from emoticon_app.emotion.plutchik import DYADS, WORDS


class WordList(QComboBox):
    def __init__(self, parent: QWidget, play: Callable[[str], None]) -> None:
        super().__init__(parent, placeholderText="Word", maxVisibleItems=20)
        self._play = play
        for word in sorted(WORDS):
            self.addItem(f"{word}: {' + '.join(DYADS[word])}" if word in DYADS else word, word)
        self.setToolTip("Shows a word's own face, such as pride or shame.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(64, 20)
        self.view().setMinimumWidth(290)
        self.activated.connect(self._pick)

    def _pick(self, place: int) -> None:
        self._play(self.itemData(place))
        self.setCurrentIndex(-1)
        self.clearFocus()
