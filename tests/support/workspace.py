"""Works a real workspace through its commands, and answers its questions from a script."""

import multiprocessing
import os
import threading
from functools import partial
from types import SimpleNamespace

import numpy as np

from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.live import link
from emoticon_app.live.link import _engine_main
from emoticon_app.takes.mix import sample
from emoticon_app.workspace.base.user import CancelledError
from emoticon_app.workspace.commands.table import COMMANDS, accept_remote_commands
from emoticon_app.workspace.takes.open_take import OpenTake
from tests.support.commands import wait_for

CANCEL = object()


def _engine_in(environment, *arguments):
    os.environ.clear()
    os.environ.update(environment)
    _engine_main(*arguments)


def start_engines_quickly(monkeypatch):
    """Each is still a process of its own, but forked from one that has done the imports."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["emoticon_app.live.engine.instrument", __name__, "pytest"])
        monkeypatch.setattr(link, "multiprocessing", SimpleNamespace(get_context=lambda _: context))
        monkeypatch.setattr(link, "_engine_main", partial(_engine_in, dict(os.environ)))


class ScriptedPrompts:
    """An answer that is a function is called, for what happens while the question is open."""

    def __init__(self):
        self.answers, self.asked = [], []

    def _answer(self, question, *_, **__):
        self.asked.append(question)
        assert self.answers, f"nobody expected to be asked {question!r}"
        answer = self.answers.pop(0)
        if answer is CANCEL:
            raise CancelledError
        return answer() if callable(answer) else answer

    number = text = choice = file = folder = export_options = takes_to_export = _answer


class Gate:
    """Holds slow work back until the test lets it through."""

    def __init__(self):
        self._open = threading.Event()
        self.open = self._open.set

    def before(self, work):
        def held(*arguments, **options):
            assert self._open.wait(20)
            return work(*arguments, **options)

        return held


class Animator:
    def __init__(self, workspace):
        self.workspace, self.prompts = workspace, ScriptedPrompts()
        self.takes, self.editor, self.engine = workspace.takes, workspace.editor, workspace.engine
        self.alarms, self.failures = [], []
        workspace.user.ask = self.prompts
        workspace.user.alarmed.connect(self.alarms.append)
        workspace.user.failed.connect(self.failures.append)
        accept_remote_commands(workspace)

    @property
    def now(self):
        return self.engine.snapshot()

    def until(self, condition):
        return wait_for(condition, self.workspace.poll)

    def finish_jobs(self):
        self.until(lambda: not self.workspace.jobs.running)

    def start(self, name, *answers):
        self.prompts.answers[:] = answers
        with self.workspace.user.reporting():
            COMMANDS[name].perform(self.workspace)
        assert not self.prompts.answers, f"{COMMANDS[name].plain_title} asked less than expected: {self.failures}"

    def do(self, name, *answers):
        self.start(name, *answers)
        self.finish_jobs()
        assert not self.failures

    def refusal(self, name, *answers):
        self.start(name, *answers)
        self.finish_jobs()
        return self.failures.pop()

    def add(self, take, name="joy"):
        self.workspace.bring_in(entry := OpenTake(name, take, saved=True))
        return entry

    def seek(self, tick):
        self.editor.seek(tick)
        self.until(lambda: self.now.position == tick and self.now.shows_take)

    def reaches(self, channel, value, within=0.005):
        self.until(lambda: abs(self.now.value(channel) - value) <= within)

    def move_fader(self, channel, value):
        self.engine.send(SetDesk(channel, value))
        self.reaches(channel, value)

    def roll(self, how="record"):
        self.engine.send(Action(how))
        self.until(lambda: self.takes.recording and self.takes.recording.chunks)

    def record(self, channel, value, how="record"):
        self.roll(how)
        self.move_fader(channel, value)
        self.workspace.finish_recording()
        self.until(lambda: not self.takes.rolling)
        return self.takes.current


def value_at(entry, channel, tick):
    return float(sample(entry.take.audible, np.array([tick]), [channel])[0, 0])
