"""The track of words and phonemes, under the mouse and the keyboard."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QMenu

from emoticon_app.speech.plain_terms import GROUPS, LETTERS, TITLES
from emoticon_app.takes.words import PAUSE, grip_of
from emoticon_app.ui.timeline.ruler import paint_playhead
from emoticon_app.ui.timeline.timeline import Timeline
from emoticon_app.ui.timeline.tracks.word_rows import Hit, WordRows
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import WELL
from emoticon_app.workspace.word_editor import WordEditor

Button, Key = Qt.MouseButton, Qt.Key
_LEAST_DRAG_PIXELS = 3


class WordTrack(Panel):
    """It has no height while the take has no words."""

    def __init__(self, model: WordEditor, timeline: Timeline) -> None:
        super().__init__()
        self._model, self._timeline, self._view = model, timeline, timeline.view
        self.rows: WordRows | None = None
        self._picture: QPixmap | None = None
        self._playhead = 0
        self._drag: Callable[[float], object] | None = None  # told how many pixels it has gone
        self._click: Callable[[], object] | None = None  # if the button comes up without a drag
        self._pressed_x = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Words and phonemes")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        self.setFixedHeight(0)
        self.follow(self._show, model.changed, self._view.moved)
        self.follow(self._show_playhead, model.console.moved, self._view.moved)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.set_in_view(event.type() == QEvent.Type.Show)
        elif isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease and (deed := self._deed(event)):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                guarded(self, deed)()
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.size() * self.devicePixelRatio()
        if self._picture is None or self._picture.size() != size:
            self._picture = QPixmap(size)
            self._picture.setDevicePixelRatio(self.devicePixelRatio())
            self._picture.fill(QColor(WELL))
            if self.rows:
                with QPainter(self._picture) as painter:
                    self.rows.paint(painter, self._model.chosen)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            paint_playhead(painter, self._playhead, self.height(), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, rows = event.position(), self.rows
        self._pressed_x, self._drag, self._click = at.x(), None, None
        if event.button() == Button.MiddleButton:
            self._drag = self._pan
        elif rows and event.button() == Button.RightButton:
            self._click = partial(self._offer, rows, at.x())
        elif rows and (hit := rows.hit(at)):
            self._model.choose(None if hit.word or hit.first == hit.last else hit.first)
            self._drag, self._click = self._mover(rows, hit), partial(self._go_to, rows, hit)
        else:
            self._model.choose(None)
            self._model.editor.seek(max(self._timeline.keys.snapped(self._view.tick_at(at.x())), 0))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        gone = event.position().x() - self._pressed_x
        if not self._drag:
            self._hover(event.position())
        elif abs(gone) >= _LEAST_DRAG_PIXELS or not self._click:
            self._click = None
            guarded(self, partial(self._drag, gone))()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        click, self._click, self._drag = self._click, None, None
        if click:
            guarded(self, click)()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.rows and self._model.chosen is not None and event.button() == Button.LeftButton:
            self._click = partial(self._offer, self.rows, event.position().x())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._timeline.wheelEvent(event)

    def _show(self) -> None:
        layer = self._model.layer
        self.rows = WordRows(layer.words, layer.start, self._view) if layer and layer.words else None
        self.setFixedHeight(self.rows.height if self.rows else 0)
        self._picture = None
        self.update()

    def _show_playhead(self) -> None:
        x = self._view.x_of(float(self._model.console.snapshot.position))
        before, self._playhead = self._playhead, round(min(max(x, -3), self._view.width + 3))
        if self.rows and before != self._playhead:
            for each in (before, self._playhead):
                self.update(QRect(each - 1, 0, 3, self.height()))

    def _hover(self, at: QPointF) -> None:
        rows = self.rows
        hit = rows and rows.hit(at)
        self.setCursor(Qt.CursorShape.SplitHCursor if hit and hit.first == hit.last else Qt.CursorShape.ArrowCursor)
        tip = ""
        if rows and hit and hit.first < hit.last:
            words = rows.words
            tip = words.text(hit.first) if hit.word else f"{TITLES[words.name(hit.first)]}. Right-click to change it"
        self.setToolTip(tip and f"<nobr>{html.escape(tip)}</nobr>")

    def _pan(self, pixels: float) -> None:
        self._view.pan(pixels)
        self._pressed_x += pixels

    def _mover(self, rows: WordRows, hit: Hit) -> Callable[[float], None]:
        """A boundary snaps to frames. A whole word or phoneme moves by whole frames."""
        edge = hit.first == hit.last
        title = "Move a boundary" if edge else "Move a word" if hit.word else "Move a phoneme"
        move = self._model.mover(grip_of(rows.words, hit.first, hit.last, whole_words=hit.word), title)
        tick, snapped = rows.tick_of(hit.first) * edge, self._timeline.keys.snapped
        return lambda pixels: move(snapped(tick + pixels / self._view.scale) - tick if pixels else 0)

    def _go_to(self, rows: WordRows, hit: Hit) -> None:
        """To a word's start, or to the middle of a phoneme, where its shape is fullest."""
        tick = (rows.tick_of(hit.first) + rows.tick_of(hit.first if hit.word else hit.last)) / 2
        self._model.editor.seek(self._timeline.keys.snapped(tick))

    def _deed(self, event: QKeyEvent) -> Callable[[], object] | None:
        model, rows, place = self._model, self.rows, self._model.chosen
        if self._drag and event.key() == Key.Key_Escape:
            return partial(self._call_off, self._drag)
        if not rows or place is None or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return None
        deeds: dict[int, Callable[[], object]] = {
            Key.Key_Left: partial(self._step, rows, max(place - 1, 0)),
            Key.Key_Right: partial(self._step, rows, min(place + 1, len(rows.words) - 1)),
            Key.Key_Return: partial(self._offer, rows, (rows.x_of(place) + rows.x_of(place + 1)) / 2),
            Key.Key_Delete: partial(model.remove, place),
            Key.Key_Backspace: partial(model.remove, place),
        }
        return deeds.get(event.key())

    def _call_off(self, drag: Callable[[float], object]) -> None:
        self._drag = self._click = None
        drag(0)

    def _step(self, rows: WordRows, place: int) -> None:
        self._model.choose(place)
        self._view.follow(rows.tick_of(place))
        self._go_to(rows, Hit(place, place + 1, word=False))

    def _offer(self, rows: WordRows, x: float) -> None:
        model, tick, menu = self._model, self._view.tick_at(x), QMenu(self)
        model.choose(place := rows.words.place_at(tick - rows.start))

        def add(to: QMenu, title: str, deed: Callable[[], object]) -> QAction:
            # The take may change while the menu is open, which ends the choice.
            return to.addAction(title, guarded(self, lambda: model.chosen == place and deed()))

        def add_phoneme(to: QMenu, name: str) -> None:
            action = add(to, TITLES[name], partial(model.change, place, name))
            action.setCheckable(True)
            action.setChecked(name == rows.words.name(place))

        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(f"Change {TITLES[rows.words.name(place)]} to").setEnabled(False)
        for title, names in GROUPS.items():
            group = menu.addMenu(f"{title}: {' '.join(map(LETTERS.__getitem__, names))}")
            for name in names:
                add_phoneme(group, name)
        add_phoneme(menu, PAUSE)
        menu.addSeparator()
        add(menu, "&Split here", partial(model.split, place, tick))
        add(menu, "&Remove", partial(model.remove, place))
        menu.popup(self.mapToGlobal(QPointF(x, -menu.sizeHint().height()).toPoint()))
