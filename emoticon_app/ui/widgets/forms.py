"""Form fields that read and write a setting through two functions."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QWidget,
)

from emoticon_app.errors import EmoticonError
from emoticon_app.ui.widgets.errors import guarded, show_error
from emoticon_app.ui.widgets.theme import DIM

W = TypeVar("W", bound=QWidget)
Getter = Callable[[], Any]
Setter = Callable[[Any], object]


def note(text: str = "") -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setStyleSheet(f"color: {DIM}")
    return label


def button(title: str, command: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(title)
    made.setToolTip(tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(guarded(made, command))
    return made


def row_of_widgets(*widgets: QWidget, spacing: int = 4) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


class _WheelGuard(QObject):
    """Scrolling past a field must not change it."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if passing := event.type() == QEvent.Type.Wheel:
            event.ignore()
        return passing


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setVerticalSpacing(4)
        self.fields: dict[str, Any] = {}
        self._showers: list[tuple[QWidget, Callable[[], object]]] = []

    def refresh(self) -> None:
        for widget, show in self._showers:
            with QSignalBlocker(widget):
                show()

    def check(self, label: str, get: Getter, put: Setter) -> QCheckBox:
        box = QCheckBox(label)
        return self._bound(label, box, box.toggled, lambda: put(box.isChecked()), lambda: box.setChecked(get()))

    def choice(self, label: str, options: Callable[[], Mapping[Any, str]], get: Getter, put: Setter) -> QComboBox:
        box = QComboBox(
            minimumContentsLength=8, sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        shown: dict[Any, str] = {}

        def show() -> None:
            if (now := dict(options())) != shown:
                shown.clear()
                shown.update(now)
                box.clear()
                box.addItems(list(now.values()))
            box.setCurrentIndex(list(shown).index(get()) if get() in shown else -1)

        return self._bound(label, box, box.currentIndexChanged, lambda: put(list(shown)[box.currentIndex()]), show)

    def number(
        self, label: str, limits: tuple[float, float, float], get: Getter, put: Setter, unit: str = ""
    ) -> QDoubleSpinBox:
        """`limits` are the least, the most and the step."""
        box = QDoubleSpinBox(decimals=2 * (limits[2] < 1), suffix=unit, singleStep=limits[2])
        box.setKeyboardTracking(False)
        box.setRange(*limits[:2])
        return self._bound(label, box, box.valueChanged, lambda: put(box.value()), lambda: box.setValue(get()))

    def text(self, label: str, hint: str, get: Getter, put: Setter) -> QLineEdit:
        """A text that is refused comes back once, to be corrected. Left as it is, it gives way to the setting."""
        edit, refused = QLineEdit(placeholderText=hint), list[str]()

        def offer_again(typed: str, instead_of: object) -> None:
            if not edit.isVisible() or get() != instead_of:
                return
            refused.append(typed)
            edit.setFocus()
            edit.selectAll()
            edit.insert(typed)

        def changed() -> None:
            typed = edit.text()
            fresh = edit.isModified() and typed not in refused
            edit.setModified(False)
            refused.clear()
            try:
                if fresh:
                    put(typed.strip() or None)
            except EmoticonError as error:
                setting = get()
                show_error(edit, str(error)).finished.connect(lambda: offer_again(typed, setting))

        def show() -> None:
            if not edit.isModified():
                edit.setText(get() or "")

        edit.returnPressed.connect(edit.clearFocus)
        return self._bound(label, edit, edit.editingFinished, changed, show)

    def join(self, label: str, *labels: str) -> None:
        """Moves fields onto one row."""
        widgets = [self.fields[each] for each in labels]
        for widget in widgets:
            own_label = self.labelForField(widget)
            self.takeRow(widget)
            if own_label:
                own_label.hide()
                own_label.deleteLater()
        self.addRow(label, row_of_widgets(*widgets))

    def _bound(self, label: str, widget: W, signal: Any, write: Callable[[], object], show: Callable[[], object]) -> W:
        def changed() -> None:
            guarded(widget, write)()
            self.refresh()

        widget.setAccessibleName(label)
        widget.installEventFilter(_WheelGuard(widget))
        self.addRow("" if isinstance(widget, QCheckBox) else label, widget)
        self.fields[label] = widget
        self._showers.append((widget, show))
        show()
        signal.connect(lambda *_: changed())
        return widget


def titled(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def sound_devices(found: Iterable[str], chosen: str | None) -> dict[str | None, str]:
    """The chosen one stays, though it is unplugged, or hidden because the engine holds it."""
    return {None: "The system's own", **{name: name for name in (*found, chosen) if name}}
