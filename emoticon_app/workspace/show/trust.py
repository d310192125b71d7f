"""Which shows may open the network and the microphone: those saved here, and those that the user has allowed."""

import hashlib
import os
from pathlib import Path

from emoticon_app.files import settings_folder
from emoticon_app.live.show import Show, connections, connections_in_words
from emoticon_app.table_files import read_setting, write_table
from emoticon_app.tables import Versioned
from emoticon_app.workspace.base.user import CancelledError, User

_MOST_REMEMBERED = 1000


class _Trusted(Versioned):
    shows: tuple[str, ...] = ()


def is_trusted(show: Show, path: Path) -> bool:
    return not connections(show) or _fingerprint(show, path) in _trusted()


def trust(show: Show, path: Path) -> None:
    if not is_trusted(show, path):
        write_table(_Trusted(shows=(*_trusted()[-_MOST_REMEMBERED:], _fingerprint(show, path))), _list_path())


def ask_to_trust(user: User, show: Show, path: Path) -> bool:
    if is_trusted(show, path):
        return True
    wanted = "".join(f"\n  • {each}" for each in connections_in_words(show))
    question = f"{path.name} was not saved here, and wants to open:\n{wanted}\n\nAllow it only if you know who made it."
    try:
        allowed = user.ask.choice(question, "Leave them off", "Allow") == "Allow"
    except CancelledError:
        return False
    if allowed:
        trust(show, path)
    return allowed


def _fingerprint(show: Show, path: Path) -> str:
    """Another file, or other addresses in the same file, are asked about afresh."""
    return hashlib.sha256(os.fsencode(path.resolve()) + ascii(connections(show)).encode()).hexdigest()


def _list_path() -> Path:
    return settings_folder() / "trusted-shows.toml"


def _trusted() -> tuple[str, ...]:
    known = read_setting(_Trusted, _list_path()) if _list_path().exists() else None
    return known.shows if known else ()
