import numpy as np

from emoticon_app.channels.layout import STANDARD


def at(*channels):
    """An index of one channel, or of several, into a row or a stack of rows."""
    characters, columns = zip(*(STANDARD[name] for name in channels), strict=True)
    return (..., characters[0], columns[0]) if len(channels) == 1 else (..., list(characters), list(columns))


def assert_same_rows(actual, expected, within=1e-6):
    """`pytest.approx` takes seconds over a table."""
    assert actual.shape == expected.shape
    np.testing.assert_allclose(actual, expected, rtol=0, atol=within, equal_nan=False)
