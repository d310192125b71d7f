"""The streams, and OSC input."""

from typing import Any

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout

from emoticon_app.ui.panels.picture_rows import PictureRows
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.forms import Form, note
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.picture.output import PictureOutput
from emoticon_app.workspace.show.open_show import OpenShow

_VMC_NAMES = {
    "jawOpen": "ARKit: jawOpen",
    "JawOpen": "ARKit: JawOpen",
    "vrm0": "VRM 0.x presets",
    "vrm1": "VRM 1.0 presets",
}
_SUBJECT_TIP = "Its name in Unreal. For Blender's blender_livelinkface add-on, use 6 plain letters (bytes) at most."
_STREAMS = {
    "livelink": ("Live Link Face to", "off; 127.0.0.1 for Unreal on this computer"),
    "subject": ("Subject", ""),
    "partner_subject": ("Partner's subject", ""),
    "vmc": ("VMC to", "off; 127.0.0.1:39539"),
    "partner_vmc": ("Partner's VMC to", "off"),
    "osc_in": ("OSC input on", "off; 9000, or 0.0.0.0:9000 for other computers"),
    "osc_out": ("OSC output to", "off; a tablet's HOST:PORT"),
}


class OutputPanel(Panel):
    def __init__(self, show: OpenShow, picture: PictureOutput, actions: Actions) -> None:
        super().__init__()
        self._show = show
        self.form = form = Form()
        self.picture = PictureRows(form, show, picture)
        self.follow(self.picture.refresh, picture.changed)
        for name, (label, hint) in _STREAMS.items():
            self._add_stream(name, label, hint)
        for label in ("Subject", "Partner's subject"):
            form.fields[label].setToolTip(_SUBJECT_TIP)
        form.join("Subjects", "Subject", "Partner's subject")
        form.choice(
            "VMC names",
            lambda: _VMC_NAMES,
            lambda: self._show.now.outputs.vmc_names,
            lambda names: self._output(vmc_names=names),
        )
        form.check("Bones", lambda: self._show.now.outputs.vmc_bones, lambda on: self._output(vmc_bones=on)).setToolTip(
            "VMC also turns the neck, head and eyes. Open the receiver's own VRM here, so that its bones fit."
        )
        form.join("VMC sends", "VMC names", "Bones")
        form.fields["VMC names"].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(note("Changes take effect at once. A saved show keeps the streams for the next start."))
        layout.addStretch()
        self.follow(form.refresh, show.changed)

    def _add_stream(self, name: str, label: str, hint: str) -> None:
        self.form.text(
            label, hint, lambda: getattr(self._show.now.outputs, name), lambda text: self._output(**{name: text})
        )

    def _output(self, **changes: Any) -> None:
        self._show.change("Change the outputs", outputs=self._show.now.outputs.changed(**changes))
