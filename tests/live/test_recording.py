import pickle
import tracemalloc

import numpy as np

from emoticon_app.channels.names import CHANNELS, REST
from emoticon_app.formats.journal import Opening
from emoticon_app.formats.take_file import StoredRecipe
from emoticon_app.live.recording import Recording
from emoticon_app.takes.stretch import joined, stretch_of_rows


def rows_moving(columns, seed=0):
    rows = np.tile(REST, (12, 1))
    rows[:, columns] = np.random.default_rng(seed).uniform(0.1, 0.9, (12, len(columns)))
    return rows


def test_stretches_of_different_channels_join_with_the_others_at_rest():
    parts = [rows_moving(np.random.default_rng(seed).choice(len(CHANNELS), 5 * seed), seed) for seed in range(6)]
    layer = joined([stretch_of_rows(rows) for rows in parts], also=["master"])
    assert "master" in layer.curves
    for name, played, rest in zip(CHANNELS, np.concatenate(parts).T, REST, strict=True):
        assert (layer.curves.get(name, rest) == played).all()


def test_a_long_recording_keeps_every_tick_in_little_more_memory_than_its_values(tmp_path, recipe):
    parts = [rows_moving(range(20), seed) for seed in range(3000)]
    sent = [pickle.dumps(stretch_of_rows(rows)) for rows in parts]
    recording = Recording(Opening(recipe=StoredRecipe.of(recipe), start=7), tmp_path / "a.journal")
    tracemalloc.start()
    for message in sent:
        recording.add(pickle.loads(message))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    (layer,), recent = recording.as_take(None).layers, recording.recent()
    assert held < 1.2 * sum(curve.nbytes for curve in layer.curves.values())
    assert (layer.curves[CHANNELS[3]] == np.concatenate([rows[:, 3] for rows in parts])).all()
    assert recent.end == layer.end == 7 + 12 * len(parts)
    assert (recent.curves[CHANNELS[3]] == layer.curves[CHANNELS[3]][-recent.length :]).all()
