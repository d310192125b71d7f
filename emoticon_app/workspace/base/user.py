"""How the workspace tells the user something, and asks. The window answers with dialogs, and a test from a script."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import NoReturn, Protocol

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.exporting.options import ExportOptions


class CancelledError(Exception):
    pass


class Prompts(Protocol):
    """Each raises CancelledError if the user backs out."""

    def number(self, question: str, usual: float, least: float, most: float, *, whole: bool = False) -> float: ...
    def text(self, question: str, usual: str) -> str: ...
    def choice(self, question: str, *answers: str) -> str: ...
    def file(self, title: str, kinds: str, save_as: str | None = None) -> Path: ...
    def folder(self, title: str) -> Path: ...
    def export_options(
        self, usual: ExportOptions, span: tuple[int, int] | None, duet: bool, rate: Fraction
    ) -> ExportOptions: ...
    def takes_to_export(
        self, usual: ExportOptions, takes: Sequence[tuple[str, bool]], duet: bool, lead: Character
    ) -> tuple[ExportOptions, list[int]]: ...


class NobodyThere:
    def _cancel(self, *_: object, **__: object) -> NoReturn:
        raise CancelledError

    number = text = choice = file = folder = export_options = takes_to_export = _cancel


class User:
    told = Signal(str)  # passing news
    alarmed = Signal(str)  # stays in view, but never interrupts a show
    failed = Signal(str)  # what the user asked for did not work

    def __init__(self) -> None:
        self._prompts: Prompts = NobodyThere()
        self._away = False
        self.performing = False  # in show mode, nothing is asked and every failure is an alarm

    @property
    def ask(self) -> Prompts:
        return NobodyThere() if self._away or self.performing else self._prompts

    @ask.setter
    def ask(self, prompts: Prompts) -> None:
        self._prompts = prompts

    def tell(self, text: str) -> None:
        self.told.emit(text)

    def wants_to_save(self, what: str) -> bool:
        return self.ask.choice(f"Save {what}?", "Save", "Discard") == "Save"

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except EmoticonError as error:
            (self.alarmed if self._away or self.performing else self.failed).emit(str(error))
        except CancelledError:
            pass

    @contextmanager
    def away(self) -> Iterator[None]:
        """For what a controller or the engine sets off: no dialog may take the keyboard."""
        before, self._away = self._away, True
        try:
            with self.reporting():
                yield
        finally:
            self._away = before
