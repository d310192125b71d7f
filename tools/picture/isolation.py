"""A network of its own, with nothing in it but this process and its children. NDI and OBS call out otherwise."""

import json
import os
import subprocess
import sys
from pathlib import Path

# An empty /run hides D-Bus, through which NDI would have the system's Avahi announce it.
_ENTER = 'mount -t tmpfs none /run && ip link set lo up && exec "$@"'
_UNSHARE = ("unshare", "--map-root-user", "--net", "--mount")


def isolated(*python_arguments: str) -> list[str]:
    return [*_UNSHARE, "sh", "-c", _ENTER, "-", sys.executable, *python_arguments]


def is_isolated() -> bool:
    links = subprocess.run(["ip", "-brief", "link", "show", "up"], capture_output=True, text=True, check=True).stdout
    return [line.split()[0] for line in links.splitlines()] == ["lo"] and not any(Path("/run").iterdir())


def find_ndi_here() -> None:
    """Without Avahi, NDI must be told where to ask, before its library loads."""
    Path("/run/ndi-config.v1.json").write_text(json.dumps({"ndi": {"networks": {"ips": "127.0.0.1"}}}))
    os.environ["NDI_CONFIG_DIR"] = "/run"
