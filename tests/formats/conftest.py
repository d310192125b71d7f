import pytest

from tests.support.importing import importer


@pytest.fixture
def imported(tmp_path, recipe, caplog):
    """Imports a file of this content, and holds that one warning at most is given."""
    return importer(tmp_path, recipe, caplog)
