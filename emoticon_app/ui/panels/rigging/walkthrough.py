"""The unit that is wanted beside the likeliest shapes of the rig, and below them the guesses."""

import re
import textwrap
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from emoticon_app.channels.names import UNITS
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.face_tile import FaceTile
from emoticon_app.ui.widgets.forms import button, note, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.character.walkthrough import OFFERS, Offer, Walkthrough, title_of

_LARGE, _SMALL = 90, 62


def _without_mesh(shape: str) -> str:
    """`blendShape1.Joy` is too long for a caption. `Key.003` and `smile.Left` stay whole."""
    return re.sub(r"^[^.]+\.(?!(?i:l|r|left|right)$)(?=\D)", "", shape)


class WalkthroughPage(Panel):
    def __init__(self, walk: Walkthrough) -> None:
        super().__init__()
        self._walk = walk
        self._offers: list[Offer] = []
        self.question = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.coverage = note()
        self.more = button("More", walk.show_more, "The next likeliest shapes")
        self.none = button("None of these", walk.choose_none)
        self.again = button("Ask again", walk.ask_again, "About what was skipped")
        self.wanted, self.tiles = FaceTile(_LARGE), [FaceTile(_LARGE) for _ in range(OFFERS)]
        self.wanted.setEnabled(False)
        for place, tile in enumerate(self.tiles):
            tile.clicked.connect(guarded(self, partial(self._choose, place)))
            tile.pointed_at.connect(partial(self._point_at, place))
        self.guess_tiles: dict[str, FaceTile] = {}
        self._guesses, self._guess_note, self._strip = QWidget(), note(), QHBoxLayout()
        self.keep = button("Keep them all", walk.confirm_guesses, "They are right, and need no more warning")
        self._lay_out()
        self.follow(self._show, walk.changed)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._walk.try_on(None)

    def _lay_out(self) -> None:
        heading, faces = row_of_widgets(self.question, self.more, self.none, self.again), row_of_widgets(self.wanted)
        heading.setStretch(0, 1)
        faces.addSpacing(8)
        for tile in self.tiles:
            faces.addWidget(tile)
        faces.addStretch()
        strip, scroller = QWidget(), QScrollArea(widgetResizable=True)
        strip.setLayout(self._strip)
        self._strip.addStretch()
        scroller.setWidget(strip)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFixedHeight(FaceTile(_SMALL).height() + scroller.horizontalScrollBar().sizeHint().height())
        below, layout = QVBoxLayout(self._guesses), QVBoxLayout(self)
        below.addLayout(guess_heading := row_of_widgets(self._guess_note, self.keep))
        guess_heading.setStretch(0, 1)
        below.addWidget(scroller)
        layout.addLayout(heading)
        layout.addLayout(faces)
        layout.addWidget(self._guesses)
        layout.addStretch()
        layout.addWidget(self.coverage)
        for each, margin in ((self._strip, 0), (below, 0), (layout, 4)):
            each.setContentsMargins(margin, margin, margin, 0)
            each.setSpacing(3)

    def _show(self) -> None:
        walk = self._walk
        walk.prepare()
        control, self._offers = walk.control, walk.offers
        self.question.setText(self._question())
        self.wanted.setVisible(bool(control))
        if control:
            self.wanted.show_face(walk.example(control), (title_of(control), control * (control in UNITS)), "wanted")
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(self._offers))
        for tile, offer in zip(self.tiles, self._offers, strict=False):
            tile.show_face(walk.picture(offer.shapes), tuple(map(_without_mesh, offer.shapes)), self._badge(offer))
        self.more.setVisible(walk.has_more)
        self.none.setVisible(bool(self._offers))
        self.again.setVisible(not control and bool(walk.skipped))
        shares = ", ".join(f"{emotion} {share:.0%}" for emotion, share in walk.coverage.items())
        self.coverage.setText(f"It can make: {shares}.")
        self._show_guesses()

    def _badge(self, offer: Offer) -> str:
        if offer.guess:
            return "guess" if self._walk.control in self._walk.guesses else "yours"
        job = self._walk.job_of(offer)
        return job and textwrap.shorten(f"now {title_of(job).lower()}", 16, placeholder="…")

    def _question(self) -> str:
        walk, control = self._walk, self._walk.control
        if control and not self._offers:
            return f"{title_of(control)}: looking through the shapes…"
        if control:
            left = "" if control in walk.answers else f" ({len(walk.ahead)} to go)"
            return f"{title_of(control)}: which is it?{left}"
        if not walk.missing:
            return "Nothing is missing."
        lacking = ", ".join(title_of(each).lower() for each in walk.missing)
        return f"{'Skipped' if walk.skipped else 'Every shape is in use. There is none for'}: {lacking}."

    def _show_guesses(self) -> None:
        walk, answers = self._walk, self._walk.answers
        for control in self.guess_tiles.keys() - answers.keys():
            tile = self.guess_tiles.pop(control)
            self._strip.removeWidget(tile)
            tile.hide()
            tile.deleteLater()
        for place, (control, shapes) in enumerate(answers.items()):
            if control not in self.guess_tiles:
                tile = self.guess_tiles[control] = FaceTile(_SMALL)
                tile.setCheckable(True)
                tile.clicked.connect(guarded(self, partial(walk.doubt, control)))
                tile.pointed_at.connect(partial(self._point_at_guess, control))
                self._strip.insertWidget(place, tile)
            tile = self.guess_tiles[control]
            caption = tuple(textwrap.wrap(title_of(control), 11))
            tile.show_face(walk.picture(shapes), caption, "?" * (control in walk.guesses))
            tile.setChecked(control == walk.control)
        whose = "Guessed from how they move" if walk.guesses else "Kept or chosen by you"
        self._guess_note.setText(f"{whose}. Click one that is wrong.")
        self.keep.setVisible(bool(walk.guesses))
        self._guesses.setVisible(bool(answers))

    def _choose(self, place: int) -> None:
        self._walk.choose(self._offers[place])

    def _point_at(self, place: int, inside: bool) -> None:
        self._walk.try_on(self._offers[place].shapes if inside and place < len(self._offers) else None)

    def _point_at_guess(self, control: str, inside: bool) -> None:
        self._walk.try_on(self._walk.answers.get(control) if inside else None)
