"""The second character: who it is, and learning how it reacts."""

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, data_folder
from emoticon_app.formats.native.partner_model import MODEL_SUFFIX, write_model
from emoticon_app.offline.duets import duet_of
from emoticon_app.partner.learning import Verdict, learn
from emoticon_app.partner.network import Network
from emoticon_app.partner.settings import BY_MODEL
from emoticon_app.saving import unused_name
from emoticon_app.takes.take import plays_partner
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.cast import RIGS, Cast
from emoticon_app.workspace.takes.take_list import TakeList

_HOW = "To teach it: record the lead, switch the controls, overdub the partner (Shift+R), and do so for a few takes."


class PartnerEditor:
    changed = Signal()

    def __init__(self, services: Services, cast: Cast, takes: TakeList) -> None:
        self._services, self.cast, self._takes = services, cast, takes
        self.verdict = _HOW
        services.engine.setup_changed.connect(self.changed)

    def open_rig(self) -> None:
        self.cast.change_partner(rig=str(self._services.user.ask.file("Open a rig", RIGS)))

    def open_model(self) -> None:
        path = self._services.user.ask.file("Open a model", f"Models (*{MODEL_SUFFIX})")
        self.cast.change_partner(reacts=BY_MODEL, model=str(path))

    def learn(self) -> None:
        takes = [entry.take for entry in self._takes.entries if plays_partner(entry.take.audible)]
        if not takes:
            raise EmoticonError(f"No open take is a duet. {_HOW}")
        self._services.jobs.start("Learning", lambda progress: learn([*map(duet_of, takes)], progress), self._learned)

    def _learned(self, result: tuple[Network, Verdict]) -> None:
        network, verdict = result
        self.verdict = str(verdict)
        if verdict.learned:
            with blaming(folder := data_folder() / "partners"):
                folder.mkdir(parents=True, exist_ok=True)
            write_model(network, path := unused_name(folder / f"partner{MODEL_SUFFIX}"))
            self.verdict += f" Saved as {path}."
            self.cast.change_partner(reacts=BY_MODEL, model=str(path))
        self.changed.emit()
