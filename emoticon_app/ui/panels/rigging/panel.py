"""The Rig panel: its pages, and saving what they edit."""

from PySide6.QtWidgets import QStackedLayout, QTabBar, QVBoxLayout

from emoticon_app.ui.panels.rigging.head import HeadPage
from emoticon_app.ui.panels.rigging.shapes import ShapesPage
from emoticon_app.ui.panels.rigging.walkthrough import WalkthroughPage
from emoticon_app.ui.widgets.forms import button, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.character.mapping import MappingEditor
from emoticon_app.workspace.character.walkthrough import Walkthrough


class RigPanel(Panel):
    def __init__(self, editor: MappingEditor, walk: Walkthrough) -> None:
        super().__init__()
        self.by_eye, self.shapes, self.head = WalkthroughPage(walk), ShapesPage(editor), HeadPage(editor)
        self._pages = {"What is missing": self.by_eye, "Each shape": self.shapes, "Head and framing": self.head}
        self.tabs, self._stack = QTabBar(drawBase=False, expanding=False), QStackedLayout()
        for title, page in self._pages.items():
            self.tabs.addTab(title)
            self._stack.addWidget(page)
        self.tabs.currentChanged.connect(lambda _: self.set_in_view(self.in_view))
        self.save_button = button("Save the mapping", editor.save)
        layout, top = QVBoxLayout(self), row_of_widgets(self.tabs, self.save_button)
        top.setStretch(0, 1)
        layout.setContentsMargins(4, 4, 4, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addLayout(self._stack)
        self.follow(lambda: self.save_button.setEnabled(editor.unsaved), editor.changed)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._stack.setCurrentIndex(self.tabs.currentIndex())
        for page in self._pages.values():
            page.set_in_view(in_view and page is self._stack.currentWidget())
