"""A cue's shot, light, backdrop and blackout, for the cue inspector."""

from functools import partial
from typing import Any

from emoticon_app.channels.events import STAGE_PARTS, StagePart
from emoticon_app.ui.widgets.forms import Form
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.show.cues import Cues
from emoticon_app.workspace.stage.stage_manager import StageManager

_BLACKOUTS = {None: "Stays", True: "To black", False: "Up from black"}


class StageCueFields(Panel):
    def __init__(self, cues: Cues, staging: StageManager, cue_id: str) -> None:
        super().__init__()
        self._cues, self._staging, self._cue_id = cues, staging, cue_id
        self.form = form = Form()
        for part in STAGE_PARTS:
            title = part.capitalize()
            form.choice(title, partial(self._options, part), partial(self._chosen, part), partial(self._put, part))
        form.choice("Blackout", lambda: _BLACKOUTS, partial(self._get, "blackout"), partial(self._put, "blackout"))
        form.setContentsMargins(0, 0, 0, 0)
        self.setLayout(form)
        self.follow(form.refresh, cues.changed)
        self.set_in_view(True)

    def _get(self, field: str) -> Any:
        return getattr(self._cues.find(self._cue_id), field, None)

    def _put(self, field: str, value: Any) -> None:
        self._cues.edit(self._cue_id, **{field: value})

    def _chosen(self, part: StagePart) -> str | None:
        return (self._staging.stage.find(part, name) or name) if (name := self._get(part)) else None

    def _options(self, part: StagePart) -> dict[str | None, str]:
        options: dict[str | None, str] = {None: "Stays"}
        options.update(self._staging.stage.names(part).items())
        options.setdefault(self._chosen(part), f"Missing {part}")
        return options
