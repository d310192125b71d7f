"""A learned partner as JSON: a version, and plain arrays."""

import json
from pathlib import Path

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_size
from emoticon_app.partner.network import SHAPES, Network
from emoticon_app.saving import replacing
from emoticon_app.tables import MOST_TABLE_BYTES, Versioned, validated

MODEL_SUFFIX = ".emopartner"
_LARGEST_WEIGHT = 1e4


class _StoredModel(Versioned):
    arrays: dict[str, list[float]]


def write_model(network: Network, path: Path) -> None:
    stored = _StoredModel(arrays={name: getattr(network, name).ravel().tolist() for name in SHAPES})
    with replacing(path) as file:
        file.write(stored.model_dump_json().encode())


def read_model(path: Path) -> Network:
    with blaming(path):
        check_size(path, MOST_TABLE_BYTES)
        try:
            arrays = validated(_StoredModel, json.loads(path.read_bytes())).arrays
            if any(abs(value) > _LARGEST_WEIGHT for values in arrays.values() for value in values):
                raise ValueError("a weight is too large")
            return Network(
                **{name: np.array(arrays[name], np.float32).reshape(shape) for name, shape in SHAPES.items()}
            )
        except (ValueError, KeyError, RecursionError) as error:
            raise EmoticonError(f"damaged, or not a partner's model ({error})") from error
