"""Quick rating: one key for each face teaches PVL a user's own character and taste."""

from pathlib import Path

import numpy as np

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.native.rated_sets import (
    bundled_sets,
    load_pool,
    own_ratings_path,
    read_variant_ratings,
)
from emoticon_app.formats.native.ratings_csv import write_ratings
from emoticon_app.offline.sampling import variant_channels
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.saving import replacing
from emoticon_app.variety.pool import pool_of
from emoticon_app.variety.ratings import WAY, Ratings
from emoticon_app.variety.space import channels_of, features_of, scattered, way_columns
from emoticon_app.workspace.base.user import User
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.show.open_show import OpenShow

_KINDS = "Ratings (*.csv)"


class RatedSet:
    """The user's ratings of one emotion on one character."""

    def __init__(self, user: User, console: Console, show: OpenShow, emotion: str) -> None:
        self._user, self._console, self._show, self.emotion = user, console, show, emotion
        self._axes = features_of(console.recipe.table.feelings[FEELINGS[EMOTIONS.index(emotion)]])
        if not self._axes:
            raise EmoticonError(f"This character's expression table gives {emotion} no variants.")
        self._path: Path = own_ratings_path(console.character.name, emotion)
        self._ratings = Ratings(self._axes, np.zeros((0, len(self._axes))), ())
        if self._path.exists():
            self._ratings = self._widened(read_variant_ratings(self._path, self._axes))
        self._random = np.random.default_rng()

    @property
    def advice(self) -> str:
        rated = f"{len(self._ratings.labels)} rated."
        try:
            ways = pool_of(self._ratings.over(self._axes), self.emotion).ways
        except EmoticonError as error:
            return f"{rated} The bundled set plays until yours can: {error}."
        names = [name.removeprefix(WAY) for name in self._axes if name.startswith(WAY)]
        if lacking := [name for way, name in enumerate(names) if way not in ways]:
            return f"{rated} Your set is in use. Rate more to bring in: {', '.join(lacking)}."
        return f"{rated} Your set is in use; about a hundred make a good one."

    def show_next(self) -> None:
        ways = self._random.permutation(len(way_columns(self._axes))).tolist()
        self._shown = scattered(self._axes, ways, 1, self._random)
        worn = variant_channels(self.emotion, channels_of(self._axes, self._shown)[0])
        pose = pose_of({self.emotion: self._random.uniform(0.6, 1), "variety": 1} | worn, self._console.recipe)
        self._console.preview(self, lambda: pose)

    def rate(self, label: str) -> None:
        point = self._widened(Ratings(self._axes, self._shown, (label,))).points[0]
        self._keep(self._ratings.with_rating(point, label), "Rated by its user.")
        self.show_next()

    def finish(self) -> None:
        self._console.preview(self, None)
        self._show.make_pools()

    def import_more(self) -> None:
        path = self._user.ask.file(f"Import ratings of {self.emotion}", _KINDS)
        more = self._widened(read_variant_ratings(path, self._axes))
        ratings = self._ratings.over(more.features)
        known = {tuple(point) for point in ratings.points.round(4).tolist()}
        for point, label in zip(more.points, more.labels, strict=True):
            ratings = ratings if tuple(point.round(4).tolist()) in known else ratings.with_rating(point, label)
        self._keep(ratings, "Imported by its user.")
        self._show.make_pools()
        load_pool(self._path, self.emotion, self._axes)
        self._user.tell(f"{self.emotion} now has {len(ratings.labels)} ratings of yours")

    def export(self) -> None:
        with replacing(self._user.ask.file("Export ratings", _KINDS, f"{self.emotion}.csv")) as file:
            file.write((self._path if self._path.exists() else bundled_sets(self.emotion, self._axes)[0]).read_bytes())

    def _widened(self, ratings: Ratings) -> Ratings:
        """To this set's columns and its own, so that ratings of a way that the table lacks are kept."""
        return ratings.over(tuple(dict.fromkeys((*self._ratings.features, *ratings.features))))

    def _keep(self, ratings: Ratings, credit: str) -> None:
        write_ratings(ratings, self._path, credit)
        self._ratings = ratings
