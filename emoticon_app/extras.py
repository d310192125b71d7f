"""How to get an optional part, for the way that EmotiCon was installed."""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

from emoticon_app.errors import EmoticonError

_MODULES = {
    "face": "mediapipe", "fbx": "ufbx", "ktx2": "opengl_basisu", "ndi": "cyndilib", "pvl": "sklearn",
    "speech": "pocketsphinx", "usd": "pxr",
}  # fmt: skip


def missing_extra(what: str, extra: str) -> EmoticonError:
    if getattr(sys, "frozen", False):
        return EmoticonError(
            f"{what} needs a part of EmotiCon (`{extra}`) that is missing or does not load;"
            " unpack the app again, and keep its folder together"
        )
    needs = f"{what} needs the `{extra}` extra"
    if not (origin := _origin()):
        return EmoticonError(f"{needs}; in EmotiCon's folder, run `uv sync --inexact --extra {extra}`")
    # uv removes every extra that is not named again.
    wanted = [name for name, module in _MODULES.items() if name == extra or module in sys.modules or find_spec(module)]
    python, package = "{}.{}".format(*sys.version_info), f"emoticon-app[{','.join(wanted)}] @ {origin}"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return EmoticonError(f'{needs}; run `uv tool install --python {python} "{package}"`')
    return EmoticonError(f'{needs}; run `uv pip install --python "{sys.executable}" "{package}"`')


def _origin() -> str:
    """The wheel, folder or repository that it came from; nothing if it runs from a checkout."""
    from importlib.metadata import distributions  # slow to import

    texts = (each.read_text("direct_url.json") for each in distributions(name="emoticon-app"))
    stated = json.loads(next(texts, None) or "{}")
    return "" if stated.get("dir_info", {}).get("editable") else "git+" * ("vcs_info" in stated) + stated.get("url", "")
