"""Quick rating: one key for each face teaches PVL a user's own character and taste."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QDialog, QPushButton, QVBoxLayout

from emoticon_app.channels.names import EMOTIONS, row_of
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.files import replacing
from emoticon_app.formats.rated_sets import bundled_ratings_path, load_pool, own_ratings_path, read_variant_ratings
from emoticon_app.formats.ratings_csv import write_ratings
from emoticon_app.offline.sampling import variant_channels
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.ui.dialogs import choose_file, guarded
from emoticon_app.ui.forms import note, row_of_widgets
from emoticon_app.variety.pool import pool_of
from emoticon_app.variety.ratings import INTENSITIES, NONE, Ratings

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_KINDS, _CREDIT = "Ratings (*.csv)", "Rated by its user."


class Rating:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._random = window, np.random.default_rng()
        self.preview: Pose | None = None

    def rate(self, emotion: str) -> None:
        window, axes, path = self._window, self._axes(emotion), own_ratings_path(self._window.character.name, emotion)
        ratings = read_variant_ratings(path, axes) if path.exists() else Ratings(axes, np.zeros((0, len(axes))), ())
        point = np.zeros(len(axes), np.float32)
        dialog, advice = QDialog(window), note()

        def show_next() -> None:
            point[:] = self._random.uniform(-1, 1, len(axes))
            values = {emotion: self._random.uniform(0.6, 1), "variety": 1} | variant_channels(emotion, point)
            self.preview = evaluate(row_of(values), window.recipe)
            window.redraw()
            try:
                pool_of(ratings, emotion)
                advice.setText(f"{len(ratings.labels)} rated. Your set is in use; about a hundred make a good one.")
            except EmoticonError as error:
                advice.setText(f"{len(ratings.labels)} rated. The bundled set plays until yours can: {error}.")

        def rated(label: str) -> None:
            nonlocal ratings
            write_ratings(more := ratings.with_rating(point.astype(float), label), path, _CREDIT)
            ratings = more
            show_next()

        buttons = [
            QPushButton(f"{key}: {f'not {emotion}' if label == NONE else label}")
            for key, label in enumerate(INTENSITIES)
        ]
        for key, (each, label) in enumerate(zip(buttons, INTENSITIES, strict=True)):
            each.setShortcut(str(key))
            each.clicked.connect(guarded(dialog, partial(rated, label)))
        dialog.setWindowTitle(f"How much {emotion} does the face show? Esc ends.")
        layout = QVBoxLayout(dialog)
        layout.addLayout(row_of_widgets(*buttons))
        layout.addWidget(advice)
        show_next()
        dialog.move(window.geometry().right() - 520, window.geometry().center().y())
        dialog.exec()
        dialog.deleteLater()
        self.preview = None
        window.owner.make_pools()
        window.redraw()

    def import_set(self, emotion: str) -> None:
        """Adds to what the user has rated."""
        source, axes = choose_file(self._window, f"Import ratings of {emotion}", _KINDS), self._axes(emotion)
        ratings, path = read_variant_ratings(source, axes), own_ratings_path(self._window.character.name, emotion)
        if path.exists():
            own = read_variant_ratings(path, axes)
            known = {tuple(point) for point in own.points.round(4).tolist()}
            for point, label in zip(ratings.points, ratings.labels, strict=True):
                own = own if tuple(point.round(4).tolist()) in known else own.with_rating(point, label)
            ratings = own
        write_ratings(ratings, path, "Imported by its user.")
        self._window.owner.make_pools()
        load_pool(path, emotion, axes)
        self._window.status.tell(f"{emotion} now has {len(ratings.labels)} ratings of yours")

    def export_set(self, emotion: str) -> None:
        own = own_ratings_path(self._window.character.name, emotion)
        with replacing(choose_file(self._window, "Export ratings", _KINDS, f"{emotion}.csv")) as file:
            file.write((own if own.exists() else bundled_ratings_path(emotion)).read_bytes())

    def _axes(self, emotion: str) -> tuple[str, ...]:
        if not (axes := tuple(self._window.recipe.table.feelings[FEELINGS[EMOTIONS.index(emotion)]].variants)):
            raise EmoticonError(f"This character's expression table gives {emotion} no variants.")
        return axes
