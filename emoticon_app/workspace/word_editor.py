"""The words under the waveform: whose they are, the chosen phoneme, and edits that the mouth follows."""

from collections.abc import Callable

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.speech.plain_terms import TITLES
from emoticon_app.speech.rewording import reworded
from emoticon_app.takes import words as edits
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Layer
from emoticon_app.takes.words import Grip, Words
from emoticon_app.workspace.base.history import History
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.takes.editor import Editor


class WordEditor:
    changed = Signal()

    def __init__(self, editor: Editor, console: Console, history: History) -> None:
        self.editor, self.console, self._history = editor, console, history
        self._chosen: tuple[Words, int] | None = None
        editor.selection.changed.connect(self._announce)
        console.switched.connect(self._announce)

    @property
    def layer(self) -> Layer | None:
        """The chosen layer if it has words, or else the one that the character is heard to speak."""
        if not (take := self.editor.takes.take):
            return None
        chosen, audible, partner = self.editor.selection.layer, take.audible, bool(self.console.role)
        ranked = [
            ((layer is chosen, layer.words.partner == partner, layer in audible, place), layer)
            for place, layer in enumerate(take.layers)
            if layer.words
        ]
        return max(ranked)[1] if ranked else None

    @property
    def chosen(self) -> int | None:
        """The place of a phoneme. Any edit from elsewhere ends the choice, since places may have changed."""
        layer = self.layer
        return self._chosen[1] if self._chosen and layer and layer.words is self._chosen[0] else None

    def choose(self, place: int | None) -> None:
        self._chosen = None if place is None else (self._spoken()[1], place)
        self.changed.emit()

    def mover(self, grip: Grip, title: str) -> Callable[[float], None]:
        """For a drag, which is one step to undo. It is told how far it has gone, in ticks; 0 takes it back."""
        (layer, words), entry, chosen = self._spoken(), self.editor.takes.required(), self.chosen
        shown, gone = layer, 0.0

        def move(ticks: float) -> None:
            nonlocal shown, gone
            # An undo, a finished job or another take may come in while the button is down.
            if ticks != gone and entry is self.editor.takes.current and shown in entry.take.layers:
                now = reworded(layer, edits.moved(words, grip, ticks), grip.before, grip.after)
                if now is not layer:
                    self._apply(title, now, chosen, continuing=shown is not layer)
                elif shown is not layer:
                    self._history.retract(title)
                    self.choose(chosen)
                shown, gone = now, ticks

        return move

    def change(self, place: int, name: str) -> None:
        layer, words = self._spoken()
        if name != words.name(place):
            changed = reworded(layer, edits.changed(words, place, name), place, place + 1)
            self._apply(f"Change to {TITLES[name]}", changed, place)

    def split(self, place: int, tick: float) -> None:
        """At a tick of the take."""
        layer, words = self._spoken()
        halved = reworded(layer, edits.split(words, place, tick - layer.start), place, place + 1)
        self._apply(f"Split {TITLES[words.name(place)]}", halved, place + 1)

    def remove(self, place: int) -> None:
        layer, words = self._spoken()
        without = reworded(layer, edits.removed(words, place), place - 1, place + 2)
        self._apply(f"Remove {TITLES[words.name(place)]}", without, None)

    def _spoken(self) -> tuple[Layer, Words]:
        if (layer := self.layer) and layer.words:
            return layer, layer.words
        raise EmoticonError("This take has no words. Lip-sync its sound first.")

    def _apply(self, title: str, layer: Layer, chosen: int | None, *, continuing: bool = False) -> None:
        self._chosen = (layer.words, chosen) if layer.words and chosen is not None else None
        self.editor.apply(title, with_layer(self.editor.take, layer), continuing=continuing)

    def _announce(self) -> None:
        self.changed.emit()
