import os
import sys

import pytest


def need(available, remedy):
    """Skips for want of a part of the system, except in CI, where everything must run."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)


def need_screenshots():
    if sys.platform == "darwin":
        pytest.skip("macOS lets a program see the screen only once a person has allowed it")
