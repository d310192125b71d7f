"""Real Blender, from the `bpy` module that ../shared installs, behind a program that starts as Blender does."""

import os
import subprocess
from pathlib import Path

_STARTER = """#!{python}
import runpy, sys
runpy.run_path(sys.argv[sys.argv.index("--python") + 1], run_name="__main__")
"""


def bpy_python(shared, any_glb):
    venv = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "emoticon-checks/bpy")
    if not (venv / "installed").exists():
        subprocess.run(["bash", shared / "tools/check-blender", any_glb, "0"], check=True, capture_output=True)
    return venv / "bin/python"


def write_program(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


def blender_program(python, folder):
    return write_program(folder / "blender", _STARTER.format(python=python))
