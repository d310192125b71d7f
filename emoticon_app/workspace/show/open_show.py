"""The show that is open. Every change takes effect at once, is saved at once, and can be undone."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.files import stamp_of
from emoticon_app.live.setup import called_for_by, pools_for
from emoticon_app.live.show import Show, connections, read_show, with_connections, working_path, write_show
from emoticon_app.saving import keep_a_copy
from emoticon_app.workspace.base.history import Change
from emoticon_app.workspace.base.jobs import Job
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.trust import ask_to_trust, is_trusted, trust


class OpenShow:
    changed = Signal()
    opened = Signal()  # another show

    def __init__(self, services: Services, path: Path | None) -> None:
        self._services, self._engine = services, services.engine
        self._pools: Job | None = None
        self._keep_in(path)
        # The file's own connections, while they are not allowed. Each stays in the file until the user sets another.
        self._withheld = _untrusted(read_show(path), path) if path and path.exists() else {}

    @property
    def now(self) -> Show:
        return self._engine.setup.show

    def change(self, title: str | None, **changes: Any) -> None:
        """Without a title, it follows from something else that the user did, and is no step to undo."""
        before, after = self.now, self.now.changed(**changes)
        if after == before:
            return
        self._use(after)
        self._withheld = {name: value for name, value in self._withheld.items() if name not in connections(after)}
        if title:
            states = ({name: getattr(show, name) for name in changes} for show in (before, after))
            self._services.history.record(title, Change(self, self._restore, *states))
        self._write()

    def open(self, show: Show, path: Path) -> None:
        withheld = _untrusted(show, path)
        self._use(with_connections(show, {}) if withheld else show, afresh=True)
        self._withheld = withheld
        self._services.history.forget(self)
        self._keep_in(path)
        self.changed.emit()
        self.opened.emit()

    @property
    def stamp(self) -> tuple[int, int, int] | None:
        """Of its file, as it was last read or written here."""
        return self._stamp

    def resume(self, show: Show, path: Path | None, stamp: tuple[int, int, int] | None) -> None:
        """As it ran before a crash. If its file has changed since `stamp`, the next change keeps a copy of that."""
        self._use(show, afresh=True)
        self._services.history.forget(self)
        self.path, self._stamp, self._withheld = path, stamp, {}
        with suppress(EmoticonError):  # the show goes on without its file
            self._withheld = _untrusted(read_show(path), path) if path else {}
        self.changed.emit()

    def offer_connections(self) -> None:
        """For the show that the window was started with. What the command line set comes first."""
        if self.path and self._withheld and ask_to_trust(self._services.user, read_show(self.path), self.path):
            allowed, self._withheld = self._as_stored(), {}
            self._use(allowed)

    def save_as(self, path: Path) -> None:
        write_show(self.now, path)
        trust(self.now, path)
        self._keep_in(path)
        self._withheld = {}
        self.changed.emit()

    def read_tables(self) -> None:
        self._use(self.now, afresh=True)

    def make_pools(self) -> None:
        """In the background; the engine gets them when they are ready."""
        show, recipe = self.now, self._engine.setup.recipe
        if self._pools:
            self._pools.cancel()
        self._pools = self._services.jobs.start(
            "", lambda _: pools_for(show, recipe), lambda pools: self._engine.change_setup(pools=pools)
        )

    def _keep_in(self, path: Path | None) -> None:
        self.path = path and path.absolute()
        self._stamp = stamp_of(path or working_path())

    def _use(self, show: Show, *, afresh: bool = False) -> None:
        before = self._engine.setup
        recast = afresh or (show.rig, show.partner) != (before.show.rig, before.show.partner)
        self._engine.change_setup(**called_for_by(show) if recast else {"show": show})
        if recast and (show.rigs, self._engine.setup.recipe) != (before.show.rigs, before.recipe):
            self.make_pools()
        self.changed.emit()

    def _restore(self, fields: Mapping[str, Any]) -> None:
        self._use(self.now.changed(**fields))
        with self._services.user.reporting():
            self._write()

    def _write(self) -> None:
        path = self.path or working_path()
        if stamp_of(path) not in (self._stamp, None) and (kept := keep_a_copy(path)):
            self._services.user.alarmed.emit(
                f"Another window or program changed {path.name}. Its version is now {kept}."
            )
        write_show(self._as_stored(), path)
        self._stamp = stamp_of(path)
        if self.path and not self._withheld:
            trust(self.now, path)

    def _as_stored(self) -> Show:
        return with_connections(self.now, self._withheld | connections(self.now)) if self._withheld else self.now


def _untrusted(show: Show, path: Path) -> dict[str, Any]:
    return {} if is_trusted(show, path) else connections(show)
