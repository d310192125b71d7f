"""Rigs by name, without opening them."""

from emoticon_app.files import bundled

DEFAULT_RIG, PUPPET = "ada", "tansy"


def bundled_rigs() -> list[str]:
    return sorted(path.stem for path in bundled("rigs").glob("*.glb"))


def bundled_people() -> list[str]:
    """Those that a recogniser of human faces can judge."""
    return [name for name in bundled_rigs() if name != PUPPET]


def is_bundled(name: str) -> bool:
    return name.lower() in bundled_rigs()
