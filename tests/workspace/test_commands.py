import random
import socket
import subprocess
import sys
import zipfile

import pytest
from pythonosc.osc_message_builder import OscMessageBuilder

from emoticon_app.channels.targets import check_target
from emoticon_app.errors import EmoticonError
from emoticon_app.inputs.bindings import Binding
from emoticon_app.workspace.base.history import Change
from emoticon_app.workspace.character.expressions import ExpressionEditor
from emoticon_app.workspace.character.mapping import MappingEditor
from emoticon_app.workspace.commands.table import COMMANDS, SECTIONS
from tests.support.faces import rising_take
from tests.support.network import free_port


def test_no_two_commands_share_a_name_or_a_key_and_every_target_can_be_bound():
    commands = [command for section in SECTIONS for command in section.commands]
    keys = [command.key.lower() for command in commands if command.key]
    assert len(commands) == len(COMMANDS) and len(keys) == len(set(keys)) > 30
    targets = [command.target for command in commands if command.target]
    assert [*map(check_target, targets)] == targets


def test_the_workspace_imports_no_qt():
    script = """
import importlib, pkgutil, sys, emoticon_app.workspace as package
for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
    importlib.import_module(module.name)
assert "emoticon_app.workspace.commands.table" in sys.modules and "PySide6" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_remote_command_never_asks_or_interrupts(animator, workspace, recipe):
    offered = [name for name, command in COMMANDS.items() if command.remote]
    for name in offered:
        workspace.command_wanted.emit(name)
    entry = animator.add(rising_take(recipe))
    for name in (*offered, "marker", "marker", "take.close"):
        workspace.command_wanted.emit(name)
    assert not (animator.prompts.asked or animator.failures) and entry in animator.takes.entries
    assert entry.take.markers and "not offered" in animator.alarms[-1]


def test_osc_undoes(animator, workspace, entry):
    port = free_port()
    workspace.show.change(None, outputs=workspace.show.now.outputs.changed(osc_in=f"127.0.0.1:{port}"))
    animator.do("take.star")
    message = OscMessageBuilder("/emoticon/command/undo").build().dgram
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        animator.until(lambda: udp.sendto(message, ("127.0.0.1", port)) and entry.saved)


@pytest.mark.parametrize("seed", range(2))
def test_one_history_undoes_and_redoes_everything(animator, workspace, recipe, seed):
    choose, cues, devices = random.Random(seed), workspace.cues, workspace.devices
    entries = [animator.add(rising_take(recipe, name), name) for name in ("joy", "fear")]
    mapping, expressions = MappingEditor(workspace.console), ExpressionEditor(workspace.console)

    def bind():
        binding = Binding(message="note", number=choose.randrange(128), target="joy")
        devices.change("Learn", devices.controls.with_binding("Pads", binding))

    def with_a_cue(edit):
        animator.do("cue.add")
        cues.chosen_id = choose.choice(cues.all).id
        edit()

    def state():
        animator.finish_jobs()
        takes = [(each.name, each.take) for each in entries]
        return takes, workspace.show.now, mapping.character.name, mapping.character.own, expressions.table

    edits = [
        lambda: animator.do("scale", choose.random()),
        lambda: animator.do("take.star"),
        lambda: animator.do("key.fit"),
        lambda: animator.do("take.rename", f"take {choose.random()}"),
        lambda: animator.takes.choose(choose.choice(entries)),
        lambda: with_a_cue(cues.delete),
        lambda: with_a_cue(lambda: cues.move_before(cues.chosen_id, 0)),
        bind,
    ]
    drafts = [lambda: mapping.set_gain(choose.random()), lambda: expressions.set_unit("au9", None, choose.random())]
    first = state()
    # Another rig settles the drafts, so they come after it.
    for some in ([*edits, lambda: animator.do("rig.kofi")], edits + drafts):
        for edit in choose.sample(some * 2, 2 * len(some)):
            edit()
    last = state()
    assert all(before != after for before, after in zip(first, last, strict=True))
    for step, expected in ((workspace.history.undo, first), (workspace.history.redo, last)):
        while step():
            pass
        assert state() == expected


def test_a_step_that_is_refused_halfway_changes_nothing(history):
    seen = []

    def refuse(_):
        raise EmoticonError("not now")

    with history.together("Both"):
        history.record("", Change("one", refuse, 0, 1))
        history.record("", Change("two", seen.append, "before", "after"))
    with pytest.raises(EmoticonError):
        history.undo()
    assert seen[-1] == "after" and history.redo() is None


def test_the_blender_addon_is_saved_from_the_menu(animator, tmp_path):
    animator.do("addon.blender", tmp_path / "a.zip")
    assert "blender_manifest.toml" in zipfile.ZipFile(tmp_path / "a.zip").namelist()
