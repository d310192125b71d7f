import os

import pytest


def need(available, remedy):
    """Skips for want of a part of the system, except in CI, where everything must run."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)
