"""What this computer remembers about exports: which files its user named, and where Blender is."""

import hashlib
import os
import secrets
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.files import plain_text, settings_folder
from emoticon_app.formats.rigs.fbx_writer import find_blender
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.table_files import read_setting, write_table
from emoticon_app.tables import Versioned, validated
from emoticon_app.takes.export_settings import ExportSettings

_MOST_REMEMBERED = 5000


class _Memory(Versioned):
    blender: str | None = None
    named: tuple[str, ...] = ()


def settings_for(path: Path, options: ExportOptions, before: ExportSettings | None) -> ExportSettings:
    """For a path that the user has just named. `remember_named` then lets it be written again."""
    whole = plain_text(str(path.parent.resolve() / path.name))
    ticket = before.ticket if before and before.path == whole and was_named_here(before) else secrets.token_hex(16)
    rigs = {role: rig and plain_text(rig) for role, rig in (("rig", options.rig), ("partner", options.partner))}
    more = {"path": whole, "ticket": ticket, "fps": options.fps and str(options.fps)}
    return validated(ExportSettings, asdict(options) | rigs | more)


def options_of(settings: ExportSettings) -> ExportOptions:
    fps = parse_rate(settings.fps) if settings.fps else None
    return ExportOptions(**settings.model_dump(exclude={"path", "ticket", "fps"}), fps=fps)


def was_named_here(settings: ExportSettings) -> bool:
    """A take from someone else may name any file, even one that this user named for another take."""
    return _fingerprint(settings) in _memory().named


def remember_named(settings: Iterable[ExportSettings]) -> None:
    memory = _memory()
    if new := [each for each in map(_fingerprint, settings) if each not in memory.named]:
        write_table(memory.changed(named=(*memory.named[-_MOST_REMEMBERED:], *new)), _path())


def blender() -> Path:
    return find_blender(_memory().blender)


def remember_blender(program: Path) -> None:
    write_table(_memory().changed(blender=plain_text(str(program))), _path())


def _fingerprint(settings: ExportSettings) -> str:
    return hashlib.sha256(ascii((settings.ticket, os.path.normcase(settings.path))).encode()).hexdigest()


def _path() -> Path:
    return settings_folder() / "exports.toml"


def _memory() -> _Memory:
    return (read_setting(_Memory, _path()) if _path().exists() else None) or _Memory()
