import pickle
import tracemalloc

import numpy as np

from emoticon_app.channels.layout import STANDARD
from emoticon_app.channels.table import table_names
from emoticon_app.formats.native.journal import Opening
from emoticon_app.formats.native.take_schema import StoredRecipe
from emoticon_app.live.recovery.recording import Recording
from emoticon_app.takes.chunks import chunk_of_rows, joined

CHANNELS = table_names()


def rows_moving(columns, seed=0):
    rows = np.tile(STANDARD.rest, (12, 1, 1))
    rows.reshape(12, -1)[:, columns] = np.random.default_rng(seed).uniform(0.1, 0.9, (12, len(columns)))
    return rows


def test_stretches_of_different_channels_join_with_the_others_at_rest():
    parts = [rows_moving(np.random.default_rng(seed).choice(len(CHANNELS), 5 * seed), seed) for seed in range(6)]
    layer = joined([chunk_of_rows(rows) for rows in parts], also=["master"])
    assert "master" in layer.curves
    for name, played, rest in zip(CHANNELS, np.concatenate(parts).reshape(72, -1).T, STANDARD.rest.flat, strict=True):
        assert ((layer.samples(name) if name in layer.curves else rest) == played).all()


def test_a_long_recording_keeps_every_tick_in_little_more_memory_than_its_values(tmp_path, recipe):
    parts = [rows_moving(range(20), seed) for seed in range(3000)]
    sent = [pickle.dumps(chunk_of_rows(rows)) for rows in parts]
    recording = Recording(Opening(recipe=StoredRecipe.of(recipe), start=7), tmp_path / "a.journal")
    tracemalloc.start()
    for message in sent:
        recording.add(pickle.loads(message))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    (layer,), recent = recording.as_take(None).layers, recording.recent()
    assert held < 1.2 * sum(curve.values.nbytes for curve in layer.curves.values())
    assert (layer.samples(CHANNELS[3]) == np.concatenate([rows[:, 0, 3] for rows in parts])).all()
    assert recent.end == layer.end == 7 + 12 * len(parts)
    assert (recent.samples(CHANNELS[3]) == layer.samples(CHANNELS[3])[-recent.length :]).all()
