"""Small files to import, and what came of them."""

import logging
from dataclasses import dataclass

import numpy as np
import pytest

from emoticon_app.offline.importing import import_take


@dataclass
class Imported:
    curves: dict
    seconds: float
    warning: str

    def at(self, channel, seconds):
        return float(self.curves[channel][round(seconds * 120)])

    def peak(self, channel):
        """When, and how high."""
        return float(np.argmax(self.curves[channel])) / 120, float(self.curves[channel].max())


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def near(*values):
    return pytest.approx(values if len(values) > 1 else values[0], abs=0.011)


def importer(folder, recipe, caplog):
    def imported(content, name="a.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        caplog.clear()
        layer = import_take(folder / name, recipe).layers[0]
        warnings = [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]
        assert len(warnings) <= 1, warnings
        curves = {channel: layer.samples(channel) for channel in layer.curves}
        return Imported(curves, (layer.length - 1) / 120, "".join(warnings))

    return imported
